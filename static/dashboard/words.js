/** @import { Unranked } from "./types" */
import { withCode } from "./dom.js";
import { language } from "./locale.js";
import { en } from "./words/en.js";
import { zh } from "./words/zh.js";

/** Every phrase, in the owner's language. */
export const say = language === "en" ? en : zh;

/** @param {string | null} name as index.html gives it */
function phrase(name) {
  const words = say[/** @type {keyof typeof say} */ (name)];
  if (typeof words !== "string") throw new Error(`there is no phrase named ${name}`);
  return words;
}

/** Puts the words into index.html, which only names them. */
export function fillInWords() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.replaceChildren(...withCode(phrase(element.getAttribute("data-say"))));
  }
  for (const attribute of ["aria-label", "placeholder"]) {
    for (const element of document.querySelectorAll(`[data-say-${attribute}]`)) {
      element.setAttribute(attribute, phrase(element.getAttribute(`data-say-${attribute}`)));
    }
  }
}

/** @param {Unranked} unranked */
export const whyUnranked = ({ reason, pattern = "" }) => say.notRanked(say.unranked[reason](pattern));
