/** @import { Compared, SiteSize } from "../types" */
import { el, scrollingTable } from "../dom.js";
import { say } from "../words.js";

/** A restore names its own sites, so its dialog says only which Tally it is about. */
export const scope = say.onTally(location.host);

/** @param {SiteSize} size */
const cell = ({ views, pages }) =>
  el("span", {}, say.viewCount(views), " ", el("span", { className: "path" }, say.pageCount(pages)));

/**
 * Each site as it is now, beside what it is restored from.
 * @param {Compared[]} sites
 * @param {string} source heads that column
 */
export function compare(sites, source) {
  const rows = sites.map(({ site, held, saved }) => [site, cell(held), cell(saved)]);
  return scrollingTable(say.sitesToRestore, [say.site, say.now, source], rows);
}
