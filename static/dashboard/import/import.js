/** @import { Preview, Query } from "../types" */
import { post, Refusal } from "../api.js";
import { confirmChange } from "../corrections/confirm.js";
import { el, find, muted } from "../dom.js";
import { say } from "../words.js";
import { answersIn, askAbout, askWhichColumn } from "./choices.js";
import { describe, netChange } from "./report.js";

const largestFile = 32 << 20;

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * Tally takes one import at a time, so each dry run waits for the one before.
 * @param {File} file
 * @param {Query} query
 */
function dryRun(file, query) {
  const report = earlier.then(() => post("import", file, { ...query, dryRun: true }));
  earlier = Promise.allSettled([report]);
  return report;
}

/**
 * @param {File} file
 * @param {Query} decided
 * @param {HTMLElement} choices where to ask what is still to be decided
 * @returns {Promise<Preview>}
 */
async function preview(file, decided, choices) {
  if (file.size > largestFile) throw new Error(say.fileTooLarge);
  try {
    const report = await dryRun(file, decided);
    // With no other host ticked, the site's own rows are taken, if it has any.
    if (report.conflict?.hosts && report.pages > 0) return preview(file, { ...decided, hosts: "none" }, choices);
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
    preview: () => preview(file, { ...answersIn(choices), ...typed(), filename: file.name }, choices),
  });
  // Other columns or another name raise other questions. The column that was picked stays.
  options.oninput = () => {
    for (const question of choices.querySelectorAll("fieldset:not(:has([name=views], [name=pages]))"))
      question.remove();
  };
}

const picker = find("import-file", HTMLInputElement);
find("choose-file", HTMLButtonElement).onclick = () => picker.click();
picker.onchange = () => {
  const [file] = picker.files ?? [];
  picker.value = ""; // so that the same file can be chosen again
  if (file) importFile(file);
};
