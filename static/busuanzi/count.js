// Counting the view. The keys in localStorage are the widget's, so a page with both scripts has one visitor.

import { referringHost } from "../referrer.js";
import { sendAndProve } from "../solver/load.js";
import { all, fields } from "./tag.js";

const ignoreKey = "tally:ignore";

// A tag that a theme evaluates as text has no address of its own.
const source =
  /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src ||
  /** @type {HTMLScriptElement} */ (all("script[src*='/busuanzi.pure']")[0])?.src;

/** Goes with views until one has been answered. After a PJAX move, the document still names the same referrer. */
let referrer = referringHost();

/**
 * A theme lets the owner set only the script's address, so its query names the site, and each route gets that too.
 * @param {string} route
 */
const urlOf = (route) => new URL(route + new URL(source).search, source).href;

/**
 * A string body goes as text/plain, which needs no preflight.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} body
 * @returns {Promise<Answers[Route]>}
 */
const post = async (route, body) => {
  const response = await fetch(urlOf(route), {
    method: "POST",
    body: JSON.stringify(body),
    credentials: "omit",
    keepalive: true,
    signal: AbortSignal.timeout(8000),
  });
  if (!response.ok) throw response;
  return response.json();
};

/**
 * Counts a view, or only reads if the page or the reader is left out. It rejects on any failure.
 * @param {string} path
 * @returns {Promise<Figures>}
 */
export const count = async (path) => {
  let leftOut = all("[data-tally-skip]")[0];
  /** @type {string | undefined} */
  let visitor;
  try {
    if (location.hash === "#tally-ignore") localStorage[ignoreKey] = 1;
    if (location.hash === "#tally-count") delete localStorage[ignoreKey];
    leftOut ||= localStorage[ignoreKey];
    if (!leftOut) visitor = localStorage["tally:visitor"] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  } catch {} // An id that cannot be stored is not sent: it would make every reload a new visitor.

  const answer = await (leftOut
    ? post("views", { paths: [path], include: ["uniques"] })
    : sendAndProve((proof) => post("view", { path, visitor, referrer, proof }), urlOf));
  if (!leftOut) referrer = undefined;

  /** @type {Figures} */
  const figures = {};
  for (const name in fields) {
    /** @type {any} a number, except that a read lists a page's by its path */
    const figure = answer[fields[name]];
    figures[name] = figure[path] ?? figure;
  }
  return figures;
};
