// Counting the view. The keys in localStorage are the widget's, so a page with both scripts has one visitor.

import { sendAndProve } from "../solver/load.js";

// A tag that a theme evaluates as text has no address of its own.
const scripts = /** @type {(HTMLScriptElement | null)[]} */ ([
  document.currentScript,
  document.querySelector("script[src*='/busuanzi.pure']"),
]);
const source = scripts[0]?.src || scripts[1]?.src;

/** @param {string} route */
const urlOf = (route) => new URL(route, source).href;

// A theme lets the owner set only the script's address, so that is where a site is named.
const site = () => new URL(source ?? "").searchParams.get("site") ?? undefined;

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
    body: JSON.stringify({ site: site(), ...body }),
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
  let leftOut = document.querySelector("[data-tally-skip]");
  /** @type {string | undefined} */
  let visitor;
  try {
    if (location.hash === "#tally-ignore") localStorage["tally:ignore"] = 1;
    if (location.hash === "#tally-count") delete localStorage["tally:ignore"];
    leftOut ||= localStorage["tally:ignore"];
    if (!leftOut) visitor = localStorage["tally:visitor"] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  } catch {} // An id that cannot be stored is not sent: it would make every reload a new visitor.

  const { sitePv, siteUv, views, uniques } = await (leftOut
    ? post("views", { paths: [path], include: ["uniques"] })
    : sendAndProve((proof) => post("view", { path, visitor, proof }), urlOf));
  /** @param {number | Counts} figure a read gives it by page */
  const ofPage = (figure) => (typeof figure === "number" ? figure : figure[path]);
  return { site_pv: sitePv, site_uv: siteUv, page_pv: ofPage(views), page_uv: ofPage(uniques) };
};
