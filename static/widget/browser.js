// Small helpers over the browser's own API.

// A tag with type="module" is never the currentScript.
export const script = /** @type {HTMLScriptElement} */ (
  document.currentScript ?? document.querySelector("script[src*='/widget.js']")
);
export const settings = script.dataset;

/**
 * Returns what action does, or undefined if it throws, as blocked storage and bad markup make it.
 * @template T
 * @param {() => T} action
 */
export const attempt = (action) => {
  try {
    return action();
  } catch {}
};

// crypto.randomUUID is missing on plain HTTP.
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const isVisible = () => !document.hidden && !document.prerendering;

/**
 * @param {string} selector
 * @param {ParentNode} parent
 */
export const all = (selector, parent = document) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {Element} element */
export const languageOf = (element) => element.closest("[lang]")?.getAttribute("lang") ?? "";

/**
 * Writing the same text again would wake the MutationObserver without end, and a screen reader too.
 * @param {Element} element
 * @param {string} text
 */
export const setText = (element, text) => {
  if (element.textContent !== text) element.textContent = text;
};

/**
 * Listens in the capture phase, which also hears events that do not bubble.
 * @param {string} types separated by spaces
 * @param {(event: Event) => void} listener
 * @param {EventTarget} target
 */
export const on = (types, listener, target = window) => {
  for (const type of types.split(" ")) target.addEventListener(type, listener, true);
};

/**
 * @param {string} type
 * @param {object} [detail]
 */
export const emit = (type, detail) => document.dispatchEvent(new CustomEvent(`tally:${type}`, { detail }));

/**
 * @param {string} tag
 * @param {string} part the name by which the page can style it
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export const create = (tag, part, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), { part }, properties);
  element.append(...children);
  return element;
};
