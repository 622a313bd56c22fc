/** @import { Conflict, ImportReport, Query } from "./types" */
import { post } from "./api.js";
import { byId, el, find, muted, onSubmit, scrollingTable } from "./dom.js";
import { count, number, signed } from "./format.js";
import { changed } from "./site.js";
import { attempt, inWords, showLatest } from "./tasks.js";

const largestFile = 32 << 20;

const picker = find("import-file", HTMLInputElement);
const options = find("import-options", HTMLFormElement);
const choices = find("import-choices", HTMLFormElement);
const details = find("import-details", HTMLDetailsElement);
const importButton = find("import", HTMLButtonElement);
const problem = byId("import-problem");
const summary = byId("import-summary");

/** @type {File} */
let file;

/** @returns {Query} all that the owner has decided */
function decisions() {
  const { overlap, ...fields } = Object.fromEntries([...new FormData(options), ...new FormData(choices)]);
  return { ...fields, filename: file.name, ...(overlap === "" ? { add: true } : { replace: overlap?.toString() }) };
}

/**
 * @param {Partial<HTMLInputElement>} input
 * @param {string} text
 */
const choice = (input, text) => el("label", { className: "choice" }, el("input", input), text);

/**
 * Offers a choice once. It then stays, so that it can be changed after it has settled the conflict.
 * @param {string} name
 * @param {string} question
 * @param {HTMLElement[]} answers
 */
function offer(name, question, answers) {
  if (choices.elements.namedItem(name)) return;
  choices.append(el("fieldset", { className: "decision" }, el("legend", {}, question), ...answers));
}

/** @param {Conflict} conflict */
function offerChoices({ overlaps = [], lowering }) {
  if (overlaps.length > 0) {
    const radio = { type: "radio", name: "overlap" };
    offer(radio.name, "An earlier import covers some of the same pages", [
      choice({ ...radio, value: "" }, "Count both, because they cover different times"),
      ...overlaps.map(({ name, pages }) =>
        choice({ ...radio, value: name }, `Withdraw all of ${name} (${count(pages, "page")} in common)`),
      ),
    ]);
  }
  if (lowering) {
    offer("lower", `This would lower ${count(lowering.pages, "page")} imported under the same name`, [
      choice({ type: "checkbox", name: "lower", value: "true" }, "Take the lower numbers, and withdraw missing pages"),
      muted("If this is really another source, give it a name of its own below."),
    ]);
  }
}

/**
 * @param {string} label
 * @param {string[]} headers
 * @param {string[][]} rows the first of them
 * @param {number} total
 */
function listing(label, headers, rows, total) {
  if (rows.length === 0) return [];
  const extent = total > rows.length ? `the first ${rows.length} of ${number(total)}` : number(total);
  return [el("h3", {}, `${label} (${extent})`), scrollingTable(label, headers, rows)];
}

/** @param {{report: ImportReport, decided: Query}} dryRun */
function show({ report, decided }) {
  const read = `Nothing has changed yet. Read ${count(report.rows, "row")} (${report.format}) for ${count(report.pages, "page")}`;
  summary.textContent = report.conflict
    ? `${read}. Choose how to go on.`
    : `${read}, ${number(report.newPages)} of them new. Views would change by ${signed(report.views)}.`;
  const changes = report.changes.map(({ path, from, to }) => [path, number(from), number(to)]);
  const skipped = report.skipped.map(({ where, reason }) => [`${where}: ${reason}`]);
  byId("import-report").replaceChildren(
    ...report.notes.map(muted),
    ...listing("Changes", ["Page", "Views now", "After"], changes, report.changedPages),
    ...listing("Skipped rows", ["Place and reason"], skipped, report.skippedRows),
  );
  if (report.conflict) offerChoices(report.conflict);
  // Only what has been shown can be imported.
  importButton.disabled = Boolean(report.conflict) || JSON.stringify(decided) !== JSON.stringify(decisions());
  importButton.onclick = () =>
    attempt(importButton, problem, async () => {
      const done = await post("import", file, decided);
      changed(`Imported ${count(done.pages, "page")}. Views changed by ${signed(done.views)}.`);
    });
}

const showDryRun = showLatest(problem, show, (error) => {
  summary.textContent = "Nothing has changed.";
  byId("import-report").replaceChildren();
  details.open ||= /column/i.test(inWords(error));
});

/** @type {Promise<unknown>} Tally takes one import at a time, so each dry run waits for the one before. */
let earlier = Promise.resolve();

async function dryRun() {
  if (file.size > largestFile) throw new Error("This file is over 32 MB. Compress it, or run tally import.");
  const decided = decisions();
  const report = earlier.then(() => post("import", file, { ...decided, dryRun: true }));
  earlier = Promise.allSettled([report]);
  return { decided, report: await report };
}

function check() {
  importButton.disabled = true;
  summary.textContent = "Reading the file…";
  showDryRun(dryRun());
}

picker.onchange = () => {
  if (!picker.files?.length) return;
  file = picker.files[0];
  picker.value = ""; // so that the same file can be chosen again
  options.reset();
  details.open = false;
  for (const stale of [choices, problem, byId("import-report")]) stale.replaceChildren();
  byId("import-title").textContent = `Import ${file.name}`;
  find("import-dialog", HTMLDialogElement).showModal();
  check();
};

choices.onchange = check;
onSubmit(choices, check);
options.oninput = () => {
  importButton.disabled = true;
};
onSubmit(options, () => {
  choices.replaceChildren();
  check();
});
