// The numbers that the server has given, and the reads that fetch them.

import { sendAndProve } from "../solver/load.js";
import { call, urlOf } from "./api.js";
import { emit } from "./browser.js";

const maxPagesPerRead = 100;

/** @type {Subject} */
export const site = { _counts: {} };

/** @type {Kind[]} */
export let kinds = [];

/** Each number is asked for once in a round, so a failure is not retried in a loop. */
export let round = 0;

export const nextRound = () => round++;

/** @param {Totals} answer */
export const keepTotals = (answer) => {
  site._counts["site-views"] = answer.sitePv;
  site._counts["site-visitors"] = answer.siteUv;
};

/**
 * @param {string[]} paths
 * @param {string[]} [slugs]
 */
export const read = (paths, slugs) => call("views", { paths, slugs, include: ["uniques", "reactions", "kinds"] });

/** @param {Page[]} pages */
const readBatch = async (pages) => {
  const startedAt = Date.now();
  /** @param {string} field */
  const names = (field) => pages.filter((page) => page._field === field).map((page) => page._name);
  const answer = await read(names("path"), names("slug"));
  if (!answer?.kinds) return;
  kinds = answer.kinds;
  keepTotals(answer);
  for (const page of pages) {
    const name = page._name;
    const counts = { ...answer.reactions[name], views: answer.views[name], uniques: answer.uniques[name] };
    // A write that was answered meanwhile has the newer numbers.
    page._counts = page._writtenAt < startedAt ? counts : { ...counts, ...page._counts };
  }
  emit("counts", answer);
};

/**
 * Reads those that this round has not asked for yet, in as few requests as possible.
 * @param {(Subject | undefined)[]} subjects
 */
export const readMissing = (subjects) => {
  const missing = [...new Set(subjects)].filter((subject) => subject && subject._round !== round);
  if (!missing[0]) return;
  for (const subject of /** @type {Subject[]} */ ([site, ...missing])) subject._round = round;
  const pages = /** @type {Page[]} */ (missing.filter((subject) => subject !== site));
  do readBatch(pages.splice(0, maxPagesPerRead));
  while (pages[0]);
};

/**
 * Sends a view or a reaction, and keeps the reactions that come back.
 * @template {"view" | "react"} Route
 * @param {Route} route
 * @param {Page} page
 * @param {object} fields
 */
export const write = async (route, page, fields) => {
  const answer = await sendAndProve((proof) => call(route, { [page._field]: page._name, ...fields, proof }), urlOf);
  if (answer) {
    page._counts = { ...page._counts, ...answer.reactions };
    page._writtenAt = Date.now();
  }
  return answer;
};
