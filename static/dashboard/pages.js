/** @import { Answers, Page } from "./types" */
import { get } from "./api.js";
import { byId, el, find } from "./dom.js";
import { allReactions, count, number, whyUnranked } from "./format.js";
import { openPage } from "./page.js";
import { showLatest } from "./tasks.js";

const limit = 20;
const typingPause = 250;

const search = find("search", HTMLInputElement);
const unranked = find("unranked", HTMLInputElement);
const table = byId("pages-table");
const rows = byId("rows");
const sorters = table.querySelectorAll("button");
const view = { sort: "views", order: "desc", offset: 0 };

/** @param {Page} page */
function row(page) {
  const name = el("th", { scope: "row" });
  name.append(el("button", { value: page.path, onclick: () => openPage(page) }, page.title || page.path));
  if (page.title) name.append(el("span", { className: "path" }, page.path));
  if (page.unranked) name.append(el("span", { className: "note" }, whyUnranked(page.unranked)));
  return el("tr", {}, name, ...[page.views, page.uniques, allReactions(page)].map((n) => el("td", {}, number(n))));
}

function whyEmpty() {
  if (search.value.trim()) return "No page matches that search.";
  return unranked.checked ? "No page is kept out of rankings." : "No page has been counted yet.";
}

/** @param {Answers["pages"]} answer */
function show({ total, pages }) {
  // A delete or a merge can take away the last rows.
  if (pages.length === 0 && view.offset > 0) return void loadPages(view.offset - limit);

  const focused = [...rows.querySelectorAll("button")].find((button) => button === document.activeElement);
  rows.replaceChildren(...pages.map(row));
  [...rows.querySelectorAll("button")].find(({ value }) => value === focused?.value)?.focus({ preventScroll: true });

  const direction = view.order === "asc" ? "ascending" : "descending";
  for (const { dataset, parentElement } of sorters) {
    if (parentElement) parentElement.ariaSort = dataset.sort === view.sort ? direction : null;
  }
  const last = view.offset + pages.length;
  table.hidden = total === 0;
  byId("range").textContent = total
    ? `${number(view.offset + 1)}–${number(last)} of ${count(total, "page")}`
    : whyEmpty();
  byId("paging").hidden = total <= limit;
  byId("previous").ariaDisabled = `${view.offset === 0}`;
  byId("next").ariaDisabled = `${last >= total}`;
}

const showPages = showLatest(byId("pages-problem"), show, () => {
  table.hidden = byId("paging").hidden = true;
  byId("range").replaceChildren();
});

/** Loads the table, from the row where it now starts unless given another. */
export function loadPages(offset = view.offset) {
  view.offset = Math.max(0, offset);
  return showPages(get("pages", { ...view, limit, q: search.value.trim(), unranked: unranked.checked }));
}

let typing = 0;
search.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => loadPages(0), typingPause);
};
unranked.onchange = () => loadPages(0);

for (const [id, step] of Object.entries({ previous: -limit, next: limit })) {
  byId(id).onclick = () => {
    if (byId(id).ariaDisabled !== "true") loadPages(view.offset + step);
  };
}

for (const button of sorters) {
  button.onclick = () => {
    const { sort = "" } = button.dataset;
    const ascending = sort === view.sort ? view.order === "desc" : sort === "path";
    Object.assign(view, { sort, order: ascending ? "asc" : "desc" });
    loadPages(0);
  };
}
