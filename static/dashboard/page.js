/** @import { Page } from "./types" */
import { deletePages } from "./corrections/delete.js";
import { hidePages, unhidePages } from "./corrections/hide.js";
import { mergePages } from "./corrections/merge.js";
import { setDay, setPage } from "./corrections/set.js";
import { byId, el, redraw } from "./dom.js";
import { allReactions } from "./format.js";
import { attempt } from "./tasks.js";
import { say, whyUnranked } from "./words.js";

/** @param {Page} page */
function address({ path, title, url = "" }) {
  if (/^https?:\/\//.test(url)) return el("a", { href: url, target: "_blank", rel: "noreferrer" }, path);
  return new Text(title ? path : "");
}

/** @param {Page} page */
function remark(page) {
  if (page.views === 0 && allReactions(page) === 0) return say.pageHasNoCounts;
  return page.unranked ? whyUnranked(page.unranked) : "";
}

/** @param {Page} page */
function offerCorrections(page) {
  const hiddenBy = page.unranked?.pattern;
  const pattern = page.path.replaceAll("*", "%2A"); // a star in its own name must not match other pages
  byId("page-problem").replaceChildren();
  byId("set-page").onclick = () => setPage(page);
  byId("set-day").onclick = () => attempt(byId("set-day"), byId("page-problem"), () => setDay(page.path));
  byId("merge-page").onclick = () => mergePages(pattern);
  byId("hide-page").textContent = hiddenBy ? say.unhideButton : say.hideButton;
  byId("hide-page").onclick = () => (hiddenBy ? unhidePages(hiddenBy) : hidePages(pattern));
  byId("delete-page").onclick = () => deletePages(pattern);
}

/**
 * Shows the parts of the overview that only a page has, or hides them.
 * @param {Page | undefined} page
 */
export function showPage(page) {
  for (const id of ["all-pages", "page-about", "page-tools"]) byId(id).hidden = !page;
  if (!page) return;
  redraw(byId("page-address"), [address(page)]);
  byId("page-remark").textContent = remark(page);
  offerCorrections(page);
}
