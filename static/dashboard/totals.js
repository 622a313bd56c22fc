/** @import { Figures } from "./types" */
import { el } from "./dom.js";
import { allReactions, number } from "./format.js";

/**
 * One entry of a list of totals.
 * @param {string} name
 * @param {number} value
 * @param {string} detail
 */
export function total(name, value, detail = "") {
  return el("div", {}, el("dt", {}, name), el("dd", {}, el("b", {}, number(value)), el("small", {}, detail)));
}

/**
 * The totals that a site and a page both have.
 * @param {Figures} figures
 */
export function totals(figures) {
  const given = Object.entries(figures.reactions).filter(([, n]) => n > 0);
  return [
    total("Views", figures.views),
    total("Visitors", figures.uniques),
    total("Reactions", allReactions(figures), given.map(([kind, n]) => `${kind}\u00a0${number(n)}`).join(" · ")),
  ];
}
