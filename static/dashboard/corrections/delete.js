import { post } from "../api.js";
import { el, muted } from "../dom.js";
import { say } from "../words.js";
import { confirmChange } from "./confirm.js";
import { listPages, pathInput } from "./parts.js";
import { inSlices } from "./slices.js";

/** @param {string[]} paths */
const remove = async (paths) => (await post("delete", { paths })).count;

/** @param {string} path without one, the owner gives a pattern */
export function deletePages(path = "") {
  const pattern = pathInput("pattern", path);
  confirmChange({
    title: path ? say.deleteThisPage : say.deletePages,
    effect: say.deleteEffect,
    fields: path ? [] : [el("label", {}, say.pathOrPattern, pattern), muted(say.patternHelp)],
    verb: say.delete,
    destroys: true,
    async preview() {
      const { count, pages, paths, loss } = await post("delete", { pattern: pattern.value, dryRun: true });
      return {
        summary: say.willDelete(count, loss.views, loss.reactions),
        body: listPages(say.pagesToDelete, pages, count),
        act: (run) => inSlices(run, paths, remove, say.deleted),
      };
    },
  });
}
