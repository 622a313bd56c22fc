// The numbers to show: the newest that the server has given, with the reader's clicks on top.

import { load } from "./saved.js";

/** @type {Subject} */
export const site = { _name: "site" };

/**
 * Each number and the time at which it was true, by metric and the server's name for the page.
 * @type {Record<string, [count: number, asOf: number] | undefined>}
 */
const heard = {};

/**
 * Keeps an answer's numbers, except those for which a newer answer has overtaken it.
 * @param {Subject} subject
 * @param {Counts} counts
 * @param {number} asOf
 */
export const learn = (subject, counts, asOf) => {
  for (const metric in counts) {
    const key = `${metric} ${subject._name}`;
    if (asOf >= (heard[key]?.[1] ?? 0)) heard[key] = [counts[metric], asOf];
  }
};

/**
 * @param {Totals} answer
 * @param {number} asOf
 */
export const learnTotals = (answer, asOf) =>
  learn(
    site,
    {
      "site-views": answer.sitePv,
      "site-visitors": answer.siteUv,
      "today-views": answer.todayPv,
      "today-visitors": answer.todayUv,
    },
    asOf,
  );

/**
 * Returns the reader's reactions, as if the server had accepted every click.
 * @param {Saved} saved
 */
export const mine = (saved) => saved.wanted ?? saved.held;

/**
 * Returns a number on the same assumption, or -1 if the server has yet to give it.
 * @param {Subject | undefined} subject
 * @param {string} metric
 */
export const countOf = (subject, metric) => {
  const known = heard[`${metric} ${subject?._name}`];
  if (!known) return -1;
  const saved = load(subject?._savedAs ?? "");
  const others = saved.others?.[metric];
  // While a click is unanswered, there is no telling whether a read includes it.
  const isSavedBetter = saved.wanted || (saved.asOf ?? 0) >= known[1];
  return others !== undefined && isSavedBetter ? Math.max(0, others + (mine(saved)[metric] ?? 0)) : known[0];
};
