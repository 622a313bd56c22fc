// <tally-reactions> and <tally-top>. Each stays empty and unstyled until the server has answered.

import { call } from "./api.js";
import { all, create, settings } from "./browser.js";
import { kinds, round } from "./counts.js";
import { writeNumber } from "./numbers.js";
import { pageOf } from "./pages.js";
import css from "./reactions.css";
import { expectedCount, mine, react } from "./reactions.js";

/** @type {Record<string, string>} */
const icons = { like: "👍", dislike: "👎", love: "❤️", clap: "👏" };

/** @param {Element} element */
const shadowOf = (element) => element.shadowRoot ?? element.attachShadow({ mode: "open" });

/** @param {Kind} kind */
const createButton = ({ name }) => {
  const button = create(
    "button",
    "button",
    {},
    create("slot", "icon", { name: `icon-${name}`, ariaHidden: true }, icons[name] ?? ""),
    create("slot", "label", { name: `label-${name}` }, name[0].toUpperCase() + name.slice(1)),
    create("span", "count", {}),
  );
  button.dataset.kind = name;
  return button;
};

/**
 * Draws every reaction bar, and returns their pages. Buttons are kept, and so is the focus.
 * @param {Page | undefined} current
 * @param {() => void} update
 */
export const showReactions = (current, update) =>
  all("tally-reactions").map((bar) => {
    const root = shadowOf(bar);
    const page = pageOf(bar, current, "");
    if (!page || !(page._counts[kinds[0]?.name] >= 0)) {
      root.replaceChildren();
      root.adoptedStyleSheets = [];
      return page;
    }
    if (!root.children[0]) {
      // Unlike a <style> element, an adopted sheet needs nothing from a Content-Security-Policy.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      root.adoptedStyleSheets = [sheet];
    }
    kinds.forEach((kind, i) => {
      const button = /** @type {HTMLElement} */ (root.children[i] ?? root.appendChild(createButton(kind)));
      const pressed = mine(page)[kind.name] > 0;
      button.onclick = () => react(page, kind, update);
      button.ariaPressed = `${pressed}`;
      button.part.toggle("pressed", pressed);
      writeNumber(expectedCount(page, kind.name), bar, button.children[2]);
    });
    return page;
  });

/** Fills every list of popular pages, once in a round and again if its attributes change. */
export const showTop = () =>
  all("tally-top").map(async (list) => {
    const root = shadowOf(list);
    let query = "?titled=true";
    for (const name of ["by", "period", "limit", "prefix", "site"]) {
      const value = list.getAttribute(name) ?? settings[name];
      if (value) query += `&${name}=${encodeURIComponent(value)}`;
    }
    const asked = round + query;
    if (root._asked === asked) return;
    root._asked = asked;
    const answer = await call("top", undefined, query);
    if (!answer?.top || root._asked !== asked) return;
    const items = answer.top.map(({ title, url }) =>
      create("li", "item", {}, create("a", "link", { href: url }, title)),
    );
    root.replaceChildren(items[0] ? create("ol", "list", {}, ...items) : "");
  });
