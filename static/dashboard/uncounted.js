/** @import { Answers, Reason } from "./types" */
import { get } from "./api.js";
import { byId, el } from "./dom.js";
import { number } from "./format.js";
import { openPage } from "./page.js";
import { attempt, showLatest } from "./tasks.js";

/** @type {Record<Reason, string>} */
const inPlainWords = {
  repeat: "The same reader again",
  bot: "Crawlers and other bots",
  preview: "Previews on localhost",
  challenge: "Could not prove to be a browser",
  allowance: "More than one address may add in a day",
  rate_limited: "Too fast from one address",
  foreign_origin: "Sent from a site that is not yours",
  key_required: "Sent by a server without your API key",
  blocked: "From an address that you blocked",
  too_many_pages: "New pages, while the site is full",
};

const problem = byId("uncounted-problem");

/**
 * @param {Node} what
 * @param {number} times
 */
const line = (what, times) => el("li", {}, what, el("b", {}, number(times)));

/** @param {string} path */
function pageLink(path) {
  const link = el("button", { className: "link", value: path }, path);
  link.onclick = () => attempt(link, problem, async () => openPage((await get("page", { path, days: 1 })).page));
  return link;
}

/** @param {Answers["uncounted"]} answer */
function show({ reasons, pages }) {
  const list = byId("uncounted-pages");
  const focused = [...list.querySelectorAll("button")].find((link) => link === document.activeElement);
  const mostFirst = Object.entries(reasons).sort(([, a], [, b]) => b - a);
  byId("uncounted-reasons").replaceChildren(
    ...mostFirst.map(([reason, times]) =>
      line(el("span", {}, inPlainWords[/** @type {Reason} */ (reason)] ?? reason), times),
    ),
  );
  list.replaceChildren(...pages.map(({ path, count }) => line(pageLink(path), count)));
  [...list.querySelectorAll("button")].find(({ value }) => value === focused?.value)?.focus({ preventScroll: true });
  byId("uncounted-none").hidden = mostFirst.length > 0;
  byId("ran-out").hidden = pages.length === 0;
}

const showUncounted = showLatest(problem, show, () => {
  byId("uncounted-reasons").replaceChildren();
  byId("uncounted-none").hidden = byId("ran-out").hidden = true;
});

export const loadUncounted = () => showUncounted(get("uncounted"));
