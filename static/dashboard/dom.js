/**
 * Makes an element. A string among its children is always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Finds an element of index.html, and checks what it is.
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not an ${type.name}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * Marks what is between backticks as code.
 * @param {string} text
 */
export const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? el("code", {}, part) : part));

/** @param {string} text */
export const muted = (text) => el("p", { className: "muted" }, ...withCode(text));

/**
 * Replaces what an element holds. If a link in it had the keyboard's focus, the link to the same place gets it.
 * @param {HTMLElement} element
 * @param {Node[]} children
 */
export function redraw(element, children) {
  const links = () => [...element.querySelectorAll("a")];
  const focused = links().find((link) => link === document.activeElement);
  element.replaceChildren(...children);
  const successor = links().find(({ href }) => href === focused?.href);
  successor?.focus({ preventScroll: true });
}

/**
 * A small table in a box that the keyboard can scroll.
 * @param {string} label
 * @param {string[]} headers
 * @param {(Node | string)[][]} rows
 */
export function scrollingTable(label, headers, rows) {
  const head = el("tr", {}, ...headers.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
  return el("div", { className: "scrolls", role: "group", ariaLabel: label, tabIndex: 0 }, table);
}

/**
 * Handles a form here. The page's policy lets no form be sent.
 * @param {HTMLElement} form
 * @param {() => unknown} handle
 */
export function onSubmit(form, handle) {
  form.onsubmit = (event) => {
    event.preventDefault();
    handle();
  };
}

export function closeDialogs() {
  for (const dialog of [...document.querySelectorAll("dialog")].reverse()) dialog.close();
}

/** @param {string} name what the browser's history and bookmarks call this place */
export function nameTab(name) {
  document.title = `${name} · Tally`;
}
