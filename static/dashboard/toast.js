import { byId } from "./dom.js";

let timer = 0;

/**
 * Tells the owner something until it is dismissed or replaced.
 * @param {string} text
 */
export function notice(text) {
  clearTimeout(timer);
  byId("toast").textContent = text;
  byId("dismiss").hidden = text === "";
}

/** @param {string} text what has just been done */
export function toast(text) {
  notice(text);
  byId("dismiss").hidden = true;
  timer = setTimeout(() => notice(""), 8000);
}

byId("dismiss").onclick = () => notice("");
