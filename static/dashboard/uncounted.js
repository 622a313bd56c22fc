/** @import { Answers, Reason } from "./types" */
import { addressOf } from "./address.js";
import { get } from "./api.js";
import { byId, el, redraw } from "./dom.js";
import { number } from "./format.js";
import { showLatest } from "./tasks.js";
import { say } from "./words.js";

/**
 * @param {Node} what
 * @param {number} times
 */
const line = (what, times) => el("li", {}, what, el("b", {}, number(times)));

/** @param {string} page */
const pageLink = (page) => el("a", { href: addressOf({ page }) }, page);

/** @param {Answers["uncounted"]} answer */
function show({ reasons, pages }) {
  const mostFirst = Object.entries(reasons).sort(([, a], [, b]) => b - a);
  byId("uncounted-reasons").replaceChildren(
    ...mostFirst.map(([reason, times]) =>
      line(el("span", {}, say.reasons[/** @type {Reason} */ (reason)] ?? reason), times),
    ),
  );
  redraw(
    byId("uncounted-pages"),
    pages.map(({ path, count }) => line(pageLink(path), count)),
  );
  byId("uncounted-none").hidden = mostFirst.length > 0;
  byId("ran-out").hidden = pages.length === 0;
}

const showUncounted = showLatest(byId("uncounted-problem"), show, () => {
  byId("uncounted-reasons").replaceChildren();
  byId("uncounted-none").hidden = byId("ran-out").hidden = true;
});

export const loadUncounted = () => showUncounted(get("uncounted"));
