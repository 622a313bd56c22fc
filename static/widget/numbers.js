// Numbers in the page's own markup, and lists sorted by them.

import { all, attempt, languageOf, setText } from "./browser.js";
import { bar } from "./counts.js";
import { pageOf } from "./pages.js";
import { reactionScore } from "./rules.js";
import { countOf, site } from "./state.js";

const cards = "[data-views-path],[data-views-slug]";
const siteMetric = /^((site|today)-(views|visitors)|online)$/;

/** Elements that show a number, which must not outlive the page it belongs to. */
const shown = new WeakSet();

/**
 * Writes a number in the language and format that apply at an element.
 * @param {number} count
 * @param {Element} element
 * @param {Element} target
 */
export const writeNumber = (count, element, target) => {
  /** @param {string} [language] */
  const format = (language) =>
    count.toLocaleString(language, element.closest("[data-tally-format=compact]") ? { notation: "compact" } : {});
  setText(target, attempt(() => format(languageOf(element))) ?? format());
};

/**
 * Shows every number that is known, and returns what the elements are about.
 * @param {Page} [current]
 */
export const showNumbers = (current) =>
  all(`[data-tally],${cards}`).map((element) => {
    const metric = element.dataset.tally || "views";
    const subject = siteMetric.test(metric) ? site : pageOf(element, current);
    const count = countOf(subject, metric);
    if (count >= 0) {
      writeNumber(count, element, all("[data-views-value]", element)[0] ?? element);
      element.hidden = false;
      shown.add(element);
    } else if (shown.has(element)) {
      element.hidden = true;
    }
    return metric === "online" ? undefined : subject;
  });

/** Orders the cards of each sorted list. Ties, and children that are not cards, keep their places. */
export const sortLists = () => {
  for (const list of all("[data-tally-sort]")) {
    const scores = new Map();
    for (const row of list.children) {
      const card = row.matches(cards) ? row : all(cards, row)[0];
      if (!card) continue;
      const page = pageOf(card);
      /** @param {string} metric */
      const count = (metric) => Math.max(0, countOf(page, metric));
      scores.set(row, list.dataset.tallySort === "reactions" ? reactionScore(count, bar.kinds) : count("views"));
    }
    const sorted = [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a));
    const nodes = [...list.childNodes].map((node) => (scores.has(node) ? sorted.shift() : node));
    if (nodes.some((node, i) => node !== list.childNodes[i])) list.append(...nodes);
  }
};
