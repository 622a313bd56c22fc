/** @import { FromTo, ImportReport, Preview, Skipped } from "../types" */
import { listing } from "../corrections/parts.js";
import { el } from "../dom.js";
import { number, sentence, signed, sum } from "../format.js";
import { say } from "../words.js";

/**
 * The site's figures that move, as in "Views +100 · like +4".
 * @param {ImportReport} report
 */
export function netChange({ views, visitors, reactions }) {
  const others = Object.entries({ [say.visitors]: visitors, ...reactions }).filter(([, n]) => n !== 0);
  return [`${say.views} ${signed(views)}`, ...others.map(([name, n]) => `${name} ${signed(n)}`)].join(" · ");
}

/** @param {ImportReport} report */
function changesOf({ changes, changedPages }) {
  /** @param {FromTo[]} parts */
  const added = (parts) => ({ from: sum(parts.map(({ from }) => from)), to: sum(parts.map(({ to }) => to)) });
  const columns = [
    { name: say.views, values: changes },
    { name: say.visitors, values: changes.map(({ visitors }) => visitors) },
    { name: say.reactions, values: changes.map(({ reactions }) => added(Object.values(reactions))) },
  ].filter(({ values }) => values.some(({ from, to }) => from !== to));
  /** @param {FromTo} change */
  const cell = ({ from, to }) => (from === to ? number(to) : `${number(from)} → ${number(to)}`);
  const rows = changes.map(({ path }, i) => [path, ...columns.map(({ values }) => cell(values[i]))]);
  return listing(say.changes, [say.page, ...columns.map(({ name }) => name)], rows, changedPages);
}

/** @param {Skipped} row */
function whySkipped({ code, line, file = "", column = "", value = "", where, reason }) {
  const words = say.skipReasons[/** @type {keyof typeof say.skipReasons} */ (code)];
  const why = code in say.skipReasons ? words(value, column) : reason;
  return [line ? say.atLine(file, line, why) : `${where}: ${why}`];
}

/** @param {ImportReport} report */
const notesOf = ({ notes, noteCodes }) =>
  noteCodes.map(({ code, value = "" }, i) => {
    const words = say.importNotes[/** @type {keyof typeof say.importNotes} */ (code)]?.(value) ?? sentence(notes[i]);
    return el("p", { className: code === "top_only" ? "problem warning" : "muted" }, words);
  });

/**
 * @param {ImportReport} report of a dry run
 * @returns {Preview}
 */
export function describe(report) {
  const read = say.readRows(report.rows, report.format, report.pages, report.newPages);
  const skipped = listing(say.skipped, [say.skipped], report.skipped.map(whySkipped), report.skippedRows);
  return {
    summary: `${read}\n${report.conflict ? say.chooseToGoOn : say.siteWouldChange(netChange(report))}`,
    body: [...notesOf(report), ...(report.conflict ? [] : changesOf(report)), ...skipped],
  };
}
