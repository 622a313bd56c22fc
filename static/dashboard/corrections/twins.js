/** @import { Answers } from "../types" */
import { get, post } from "../api.js";
import { byId } from "../dom.js";
import { showLatest } from "../tasks.js";
import { say } from "../words.js";
import { confirmChange } from "./confirm.js";
import { listMoves } from "./parts.js";
import { inSlices } from "./slices.js";

/** @param {Answers["twins"]} answer */
function show({ matched, moves }) {
  byId("twins").hidden = matched === 0;
  byId("twins-list").replaceChildren(...listMoves(moves, matched));
}

const showTwins = showLatest(byId("twins-problem"), show, () => {
  byId("twins").hidden = true;
});

export const loadTwins = () => showTwins(get("twins"));

/** @param {string[]} paths */
const merge = async (paths) => (await post("twins", { paths })).matched;

byId("merge-twins").onclick = () =>
  confirmChange({
    title: say.twins,
    effect: say.twinsEffect,
    verb: say.merge,
    async preview() {
      const { matched, moves, paths } = await get("twins");
      return {
        summary: say.willMergeTwins(matched),
        body: listMoves(moves, matched),
        act: matched ? (run) => inSlices(run, paths, merge, say.mergedTwins) : undefined,
      };
    },
  });
