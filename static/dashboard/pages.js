/** @import { Answers, Page, Period } from "./types" */
import { addressOf, here } from "./address.js";
import { get } from "./api.js";
import { byId, el, find, redraw } from "./dom.js";
import { allReactions, number } from "./format.js";
import { caption, isForgotten, pagesPeriod } from "./period.js";
import { showLatest } from "./tasks.js";
import { readTitles, titles } from "./titles.js";
import { change } from "./totals.js";
import { say, whyUnranked } from "./words.js";

const limit = 20;
const typingPause = 250;

const search = find("search", HTMLInputElement);
const unranked = find("unranked", HTMLInputElement);
const table = byId("pages-table");
const sorters = table.querySelectorAll("button");
const view = { sort: "views", order: "desc", offset: 0 };

/** Whether more titles could change what the table shows. */
let awaitsTitles = false;

/** @param {Page} page */
function figures({ period, previous, ...allTime }) {
  if (!period) return [allTime.views, allTime.uniques, allReactions(allTime)].map(number);
  return [number(period.views), previous ? change(period.views, previous.views) : "–", number(period.reactions)];
}

/** @param {Page} page */
function row(page) {
  const link = el("a", { href: addressOf({ page: page.path }) }, page.title || page.path);
  link.dataset.path = page.path;
  const name = el("th", { scope: "row" }, link);
  if (page.title) name.append(el("span", { className: "path" }, page.path));
  if (page.unranked) name.append(el("span", { className: "note" }, whyUnranked(page.unranked)));
  return el("tr", {}, name, ...figures(page).map((figure) => el("td", {}, figure)));
}

function whyEmpty() {
  if (isForgotten()) return say.forgotten;
  if (search.value.trim()) return say.noMatch;
  return unranked.checked ? say.noneUnranked : say.noPages;
}

/** @param {Period} period */
function showHeadings(period) {
  byId("pages-period").textContent = caption(period);
  byId("visitors-heading").hidden = period.days !== "all";
  byId("change-heading").hidden = period.days === "all";
  const direction = view.order === "asc" ? "ascending" : "descending";
  for (const { dataset, parentElement } of sorters) {
    if (parentElement) parentElement.ariaSort = dataset.sort === view.sort ? direction : null;
  }
}

/** @param {Answers["pages"] & {period: Period}} answer */
function show({ total, pages, period, titles: { read, total: wanted } = { read: 0, total: 0 } }) {
  // A delete or a merge can take away the last rows.
  if (pages.length === 0 && view.offset > 0) return void loadPages(view.offset - limit);

  showHeadings(period);
  redraw(byId("rows"), pages.map(row));
  awaitsTitles = read < wanted || pages.some((page) => !page.title && !page.unranked);
  const last = view.offset + pages.length;
  table.hidden = total === 0;
  byId("range").textContent = total ? say.range(view.offset + 1, last, total) : whyEmpty();
  byId("incomplete").textContent = read < wanted ? say.incomplete(read, wanted) : "";
  byId("paging").hidden = total <= limit;
  byId("previous").ariaDisabled = `${view.offset === 0}`;
  byId("next").ariaDisabled = `${last >= total}`;
}

const showPages = showLatest(byId("pages-problem"), show, () => {
  table.hidden = byId("paging").hidden = true;
  for (const id of ["range", "incomplete", "pages-period"]) byId(id).replaceChildren();
});

async function getPages() {
  const period = pagesPeriod();
  if (isForgotten()) return { total: 0, pages: [], period };
  const isAllTime = period.days === "all";
  if (!isAllTime && view.sort === "uniques") view.sort = "views"; // a page's visitors are not kept by day
  const query = { ...view, limit, q: search.value.trim(), unranked: unranked.checked, ...(isAllTime ? {} : period) };
  return { ...(await get("pages", query)), period };
}

/** Loads the table, from the row where it now starts unless given another. */
export function loadPages(offset = view.offset) {
  view.offset = Math.max(0, offset);
  return showPages(getPages());
}

/** Makes the next load begin with the first row. */
export function rewindPages() {
  view.offset = 0;
}

/** @param {string} path */
export const linkTo = (path) => [...table.querySelectorAll("a")].find(({ dataset }) => dataset.path === path);

titles.onRead = () => {
  if (awaitsTitles && here().view === "overview" && !here().page) loadPages();
};

async function filter() {
  await loadPages(0);
  if (byId("incomplete").textContent) readTitles(); // of pages that are newer than the last reading
}

let typing = 0;
search.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(filter, typingPause);
};
unranked.onchange = filter;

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
