// <tally-reactions> and <tally-top>. Each stays empty and unstyled until the server has answered.

import { call } from "./api.js";
import { all, attempt, create, setText, settings } from "./browser.js";
import { bar } from "./counts.js";
import { writeNumber } from "./numbers.js";
import { pageOf } from "./pages.js";
import css from "./reactions.css";
import { messageOf, react } from "./reactions.js";
import { round } from "./rounds.js";
import { load } from "./saved.js";
import { countOf, mine } from "./state.js";

/** @type {Record<string, string>} */
const icons = { like: "👍", dislike: "👎", love: "❤️", clap: "👏" };

/** update does their drawing. Being defined lets a page's CSS tell that the script has loaded. */
export const defineElements = () => {
  for (const name of ["tally-reactions", "tally-top"]) {
    class TallyElement extends HTMLElement {
      /**
       * Vue and React set a property if the element has one, and every element has a read-only prefix.
       * @param {string | null} value
       */
      set prefix(value) {
        this.setAttribute("prefix", value ?? "");
      }
    }
    attempt(() => customElements.define(name, TallyElement));
  }
};

/** @param {Element} element */
const shadowOf = (element) => element.shadowRoot ?? element.attachShadow({ mode: "open" });

/** @param {Kind} kind */
const createButton = ({ name }) => {
  const button = create(
    "button",
    "button",
    {},
    create("slot", "icon", { name: `icon-${name}`, ariaHidden: true }, icons[name] ?? ""),
    create("slot", "label", { name: `label-${name}` }),
    create("span", "count", {}),
  );
  button.dataset.kind = name;
  return button;
};

/**
 * Draws every reaction bar, and returns their pages. Buttons are kept, and so is the focus.
 * @param {Page} [current]
 */
export const showReactions = (current) =>
  all("tally-reactions").map((element) => {
    const root = shadowOf(element);
    const page = pageOf(element, current, "");
    if (!page || countOf(page, bar.kinds[0]?.name) < 0) {
      root.replaceChildren();
      root.adoptedStyleSheets = [];
      return page;
    }
    if (root.children.length !== bar.kinds.length + 1) {
      // Unlike a <style> element, an adopted sheet needs nothing from a Content-Security-Policy.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      root.adoptedStyleSheets = [sheet];
      root.replaceChildren(...bar.kinds.map(createButton), create("div", "message", { role: "status" }));
    }
    bar.kinds.forEach((kind, i) => {
      const button = /** @type {HTMLElement} */ (root.children[i]);
      const pressed = mine(load(page._savedAs))[kind.name] > 0;
      button.onclick = () => react(page, kind);
      button.ariaPressed = `${pressed}`;
      button.part.toggle("pressed", pressed);
      setText(button.children[1], bar.labels[kind.name]);
      writeNumber(countOf(page, kind.name), element, button.children[2]);
    });
    setText(root.children[bar.kinds.length], messageOf(page));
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
