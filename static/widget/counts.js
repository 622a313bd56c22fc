// Reading numbers, and sending the writes that answer with them.

import { sendAndProve } from "../solver/load.js";
import { call, urlOf } from "./api.js";
import { emit } from "./browser.js";
import { round, update } from "./rounds.js";
import { rename } from "./saved.js";
import { learn, learnTotals, site } from "./state.js";

const maxPagesPerRead = 100;

/** A read may come from an instance's memory, and be this much older than a write that was sent with it. */
const readLag = 5000;

/**
 * What the last read said about reaction bars.
 * @type {Bar}
 */
export let bar = { kinds: [], labels: {}, messages: {} };

/**
 * @param {string[]} paths
 * @param {string[]} [slugs]
 * @param {string} [lang]
 */
export const read = (paths, slugs, lang) =>
  call("views", { paths, slugs, lang, include: ["uniques", "reactions", "paths", "kinds", "labels"] });

/**
 * @param {Page[]} pages
 * @param {string} language
 */
const readBatch = async (pages, language) => {
  const asOf = Date.now() - readLag;
  /** @param {string} field */
  const spellings = (field) => pages.filter((page) => page._field === field).map((page) => page._spelling);
  const answer = await read(spellings("path"), spellings("slug"), language);
  if (!answer?.kinds) return;
  bar = answer;
  learnTotals(answer, asOf);
  for (const page of pages) {
    const spelling = page._spelling;
    rename(page, answer.paths[spelling]);
    learn(
      page,
      { ...answer.reactions[spelling], views: answer.views[spelling], uniques: answer.uniques[spelling] },
      asOf,
    );
    page._isDue = true; // clicks may be left from a failure, or from the last visit
  }
  update();
  emit("counts", answer);
};

/**
 * Reads those that this round has not asked for yet, in as few requests as possible.
 * @param {(Subject | undefined)[]} subjects
 * @param {string} language
 */
export const readMissing = (subjects, language) => {
  const missing = [...new Set(subjects)].filter((subject) => subject && subject._round !== round);
  if (!missing[0]) return;
  for (const subject of /** @type {Subject[]} */ ([site, ...missing])) subject._round = round;
  const pages = /** @type {Page[]} */ (missing.filter((subject) => subject !== site));
  do readBatch(pages.splice(0, maxPagesPerRead), language);
  while (pages[0]);
};

/**
 * Sends a view or a reaction.
 * @template {"view" | "react"} Route
 * @param {Route} route
 * @param {Page} page
 * @param {object} fields
 */
export const write = async (route, page, fields) => {
  const answer = await sendAndProve((proof) => call(route, { [page._field]: page._spelling, ...fields, proof }), urlOf);
  if (answer?.path) rename(page, answer.path);
  return answer;
};
