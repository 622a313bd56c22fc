// What an import may need to know.

/** @import { ImportReport, Problem, Query } from "../types" */
import { ask } from "../corrections/questions.js";
import { say } from "../words.js";

/**
 * @param {HTMLElement} choices
 * @param {Problem} problem
 */
export function askWhichColumn(choices, { needs, columns = [] }) {
  /**
   * @param {string} parameter
   * @param {(column: string) => string} label
   * @returns {[string, Query][]}
   */
  const each = (parameter, label = (column) => column) =>
    columns.map((column, i) => [label(column || say.columnNumber(i + 1)), { [parameter]: i + 1 }]);
  if (needs === "views") {
    ask(choices, needs, say.whichViews, "radio", [
      ...each("viewsColumn"),
      [say.noViewsColumn, { viewsColumn: "none" }],
    ]);
  } else {
    ask(choices, "pages", say.whichPages, "radio", [
      ...each("pathColumn", say.asPaths),
      ...each("slugColumn", say.asSlugs),
    ]);
  }
}

/**
 * @param {HTMLElement} choices
 * @param {ImportReport} report
 */
export function askAbout(choices, { otherHosts, conflict: { overlaps = [], lowering, counted } = {} }) {
  if (otherHosts.length > 0) {
    /** @type {[string, Query][]} */
    const hosts = otherHosts.map(({ host, views }) => [`${host} · ${say.viewCount(views)}`, { hosts: host }]);
    ask(choices, "hosts", say.otherHosts, "checkbox", hosts, say.otherHostsHelp);
  }
  if (overlaps.length > 0) {
    /** @type {[string, Query][]} */
    const replacing = overlaps.map(({ name, pages }) => [say.withdraw(name, pages), { replace: name }]);
    ask(choices, "overlap", say.overlap, "radio", [[say.countBoth, { add: true }], ...replacing]);
  }
  if (counted) {
    ask(choices, "counted", say.countedAlready(counted.pages), "radio", [
      [say.addOnTop, { add: true }],
      [say.topUp, { topUp: true }],
    ]);
  }
  if (lowering) {
    ask(
      choices,
      "lower",
      say.wouldLower(lowering.pages),
      "checkbox",
      [[say.takeLower, { lower: true }]],
      say.lowerHelp,
    );
  }
}
