import { post } from "../api.js";
import { el, muted } from "../dom.js";
import { say } from "../words.js";
import { confirmChange } from "./confirm.js";
import { listPages, pathInput } from "./parts.js";

export function hidePages(path = "") {
  const typed = pathInput("pattern", path);
  confirmChange({
    title: say.hideTitle,
    effect: say.hideEffect,
    fields: [el("label", {}, say.pathOrPattern, typed), muted(say.patternHelp)],
    isFilledIn: path !== "",
    verb: say.hide,
    async preview() {
      const { pattern, matched, pages } = await post("hide", { pattern: typed.value, dryRun: true });
      return {
        summary: matched ? say.willHide(matched) : say.nothingToHide(pattern),
        doubtful: matched === 0,
        body: listPages(say.matchingPages, pages, matched),
        async act() {
          const done = await post("hide", { pattern });
          return done.matched ? say.hid(done.matched) : say.hidNothing(pattern);
        },
      };
    },
  });
}

/** @param {string} pattern */
export function unhidePages(pattern) {
  confirmChange({
    title: say.unhideTitle(pattern),
    effect: say.unhideEffect,
    verb: say.unhide,
    async preview() {
      const { matched, pages } = await post("hide", { pattern, undo: true, dryRun: true });
      return {
        summary: say.itMatches(matched),
        body: listPages(say.matchingPages, pages, matched),
        act: async () => say.unhid((await post("hide", { pattern, undo: true })).pattern),
      };
    },
  });
}
