// What the dialogs of corrections are made of.

/** @import { Listed, Move } from "../types" */
import { el, scrollingTable } from "../dom.js";
import { number } from "../format.js";
import { say } from "../words.js";

/**
 * @param {string} name
 * @param {string} value
 */
export const pathInput = (name, value) =>
  el("input", { name, value, required: true, spellcheck: false, autocapitalize: "off", autofocus: !value });

/** @param {{path: string, title?: string}} page */
export const pageName = ({ path, title }) =>
  el("span", {}, ...(title ? [title, " ", el("span", { className: "path" }, path)] : [path]));

/**
 * A table of the first rows of many, or nothing if there are none.
 * @param {string} label
 * @param {string[]} headers
 * @param {(Node | string)[][]} rows
 * @param {number} total
 */
export function listing(label, headers, rows, total) {
  const rest = total > rows.length ? [headers.map((_, i) => (i ? "" : say.andMore(total - rows.length)))] : [];
  return rows.length > 0 ? [scrollingTable(label, headers, [...rows, ...rest])] : [];
}

/**
 * @param {string} label
 * @param {Listed[]} pages
 * @param {number} total
 */
export function listPages(label, pages, total) {
  const rows = pages.map((page) => [pageName(page), number(page.views)]);
  return listing(label, [say.page, say.views], rows, total);
}

/**
 * @param {Move[]} moves
 * @param {number} total
 */
export function listMoves(moves, total) {
  const rows = moves.map(({ from, to, views, joins }) => [`${from} → ${to}`, number(views), number(joins)]);
  return listing(say.pagesToMerge, [say.page, say.views, say.joins], rows, total);
}
