/** @import { Preview, Query } from "../types" */
import { dryRun, post, Refusal } from "../api.js";
import { confirmChange } from "../corrections/confirm.js";
import { answersIn } from "../corrections/questions.js";
import { byId, el, muted } from "../dom.js";
import { filePicker, forUpload } from "../files.js";
import { say } from "../words.js";
import { askAbout, askWhichColumn } from "./choices.js";
import { describe, netChange } from "./report.js";

/**
 * @param {Blob} file
 * @param {Query} decided
 * @param {HTMLElement} choices where to ask what is still to be decided
 * @returns {Promise<Preview>}
 */
export async function previewImport(file, decided, choices) {
  try {
    const report = await dryRun("import", file, decided);
    // With no other host ticked, the site's own rows are taken, if it has any.
    if (report.conflict?.hosts && report.pages > 0) return previewImport(file, { ...decided, hosts: "none" }, choices);
    askAbout(choices, report);
    async function act() {
      const done = await post("import", file, { ...decided, plan: report.plan });
      return say.imported(done.pages, netChange(done));
    }
    return { ...describe(report), act: report.conflict ? undefined : act };
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.code === "which_column")) throw error;
    askWhichColumn(choices, error.problem);
    return { summary: say.chooseToGoOn };
  }
}

/** @param {File} file */
function importFile(file) {
  const upload = forUpload(file);
  const names = /** @type {const} */ (["pathColumn", "slugColumn", "viewsColumn", "visitorsColumn", "name"]);
  const inputs = names.map((name) => el("input", { name, spellcheck: false, autocapitalize: "off" }));
  const labels = names.map((name, i) => el("label", {}, say.importOptions[name], inputs[i]));
  const options = el(
    "details",
    {},
    el("summary", {}, say.columnsAndName),
    el("div", { className: "stack" }, muted(say.columnsHelp), el("div", { className: "fields" }, ...labels)),
  );
  const choices = el("div", { id: "import-choices", className: "stack" });
  const typed = () => Object.fromEntries(inputs.filter(({ value }) => value).map(({ name, value }) => [name, value]));

  choices.onchange = confirmChange({
    title: say.importTitle(file.name),
    effect: say.importEffect,
    fields: [options, choices],
    isFilledIn: true,
    verb: say.import,
    wide: true,
    preview: async () =>
      previewImport(await upload, { ...answersIn(choices), ...typed(), filename: file.name }, choices),
  });
  // Other columns or another name raise other questions. The column that was picked stays.
  options.oninput = () => {
    for (const question of choices.querySelectorAll("fieldset:not(:has([name=views], [name=pages]))"))
      question.remove();
  };
}

byId("choose-file").onclick = filePicker("import-file", importFile);
