/** @import { Answers, Preview } from "../types" */
import { post } from "../api.js";
import { el, muted, scrollingTable } from "../dom.js";
import { number } from "../format.js";
import { say } from "../words.js";
import { confirmChange } from "./confirm.js";
import { listMoves, pageName, pathInput } from "./parts.js";

/**
 * @param {Answers["merge"]} plan
 * @returns {Preview}
 */
function describe({ from, to, matched, moves, source, target }) {
  if (matched === 0) return { summary: say.nothingToMerge(from, to), doubtful: true };
  if (!source || !target) return { summary: say.willMerge(matched, from, to), body: listMoves(moves, matched) };
  const rows = [
    [pageName(source), number(source.views), number(0)],
    [pageName(target), number(target.views), number(source.views + target.views)],
  ];
  return {
    summary: target.exists ? say.willMerge(matched, from, target.path) : say.mergeTargetIsNew(target.path),
    doubtful: !target.exists,
    body: [scrollingTable(say.pagesToMerge, [say.page, say.viewsNow, say.after], rows)],
  };
}

/** @param {Answers["merge"]} plan */
const aboutHidden = ({ hidden, shown }) => [
  ...hidden.map((pattern) => muted(say.mergeHides(pattern))),
  ...(shown > 0 ? [muted(say.mergeShows(shown))] : []),
];

export function mergePages(path = "") {
  const [oldPath, newPath] = [pathInput("from", path), pathInput("to", "")];
  confirmChange({
    title: say.mergeTitle,
    effect: say.mergeEffect,
    fields: [el("label", {}, say.oldPage, oldPath), el("label", {}, say.newPage, newPath), muted(say.mergeHelp)],
    verb: say.merge,
    async preview() {
      const plan = await post("merge", { from: oldPath.value, to: newPath.value, dryRun: true });
      const { body = [], ...preview } = describe(plan);
      return {
        ...preview,
        body: [...body, ...aboutHidden(plan)],
        async act() {
          const { from, to, matched } = await post("merge", { from: plan.from, to: plan.to });
          return matched ? say.merged(from, to) : say.mergedNothing(from, to);
        },
      };
    },
  });
}
