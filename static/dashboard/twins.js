/** @import { Answers } from "./types" */
import { get, post } from "./api.js";
import { confirmChange } from "./confirm.js";
import { byId, scrollingTable } from "./dom.js";
import { count, number } from "./format.js";
import { site } from "./site.js";
import { showLatest } from "./tasks.js";

/** @param {Answers["twins"]} answer */
function show({ matched, moves }) {
  const rows = moves.map(({ from, to, views }) => [`${from} → ${to}`, number(views)]);
  if (matched > moves.length) rows.push([`and ${number(matched - moves.length)} more`, ""]);
  const table = () => scrollingTable("Pages with two spellings", ["Spelling", "Views"], rows);
  byId("twins").hidden = matched === 0;
  byId("twins-list").replaceChildren(table());
  byId("merge-twins").onclick = () =>
    confirmChange({
      title: `Merge ${count(matched, "spelling")}?`,
      effect: `On the site “${site.overview?.site}”, each joins the spelling that has more views. They cannot be split again.`,
      body: [table()],
      verb: "Merge",
      act: async () => `Merged ${count((await post("twins", {})).matched, "spelling")}.`,
    });
}

const showTwins = showLatest(byId("twins-problem"), show, () => {
  byId("twins").hidden = true;
});

export const loadTwins = () => showTwins(get("twins"));
