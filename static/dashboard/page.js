/** @import { Answers, Page } from "./types" */
import { get } from "./api.js";
import { dailyChart, periodPicker } from "./chart.js";
import { deletePages, hidePages, mergePages, setDay, setPage, unhidePages } from "./corrections.js";
import { byId, el, find } from "./dom.js";
import { whyUnranked } from "./format.js";
import { attempt, showLatest } from "./tasks.js";
import { totals } from "./totals.js";

const chart = byId("page-chart");
const problem = byId("page-problem");
const drawChart = dailyChart(chart);
const period = periodPicker(byId("page-period"), load);

/** @type {Page} */
let page;

function showFigures() {
  byId("page-title").textContent = page.title || page.path;
  byId("page-reason").textContent = page.unranked ? whyUnranked(page.unranked) : "";
  byId("page-totals").replaceChildren(...totals(page));
}

const showDays = showLatest(
  problem,
  /** @param {Answers["page"]} answer */
  (answer) => {
    page = answer.page;
    showFigures();
    drawChart(answer.days);
    chart.style.visibility = "";
  },
  hideChart,
);

/** The chart keeps its room, so that the buttons below it stay under the pointer. */
function hideChart() {
  chart.style.visibility = "hidden";
}

function load() {
  return showDays(get("page", { path: page.path, days: period() }));
}

/** @param {Page} page */
function address({ path, title, url = "" }) {
  if (/^https?:\/\//.test(url)) return el("a", { href: url, target: "_blank", rel: "noreferrer" }, path);
  return title ? path : "";
}

function actions() {
  const hiddenBy = page.unranked?.pattern;
  const remove = el("button", { className: "danger" }, "Delete…");
  remove.onclick = () => attempt(remove, problem, () => deletePages(page.path));
  const oneDay = el("button", {}, "Set a day…");
  oneDay.onclick = () => attempt(oneDay, problem, () => setDay(page.path));
  return [
    el("button", { onclick: () => setPage(page) }, "Set numbers…"),
    oneDay,
    el("button", { onclick: () => mergePages(page.path) }, "Merge…"),
    hiddenBy
      ? el("button", { onclick: () => unhidePages(hiddenBy) }, "Unhide…")
      : el("button", { onclick: () => hidePages(page.path) }, "Hide…"),
    remove,
  ];
}

/**
 * Opens a page's own chart, and what can be done to it.
 * @param {Page} chosen
 */
export function openPage(chosen) {
  page = chosen;
  showFigures();
  hideChart();
  problem.replaceChildren();
  byId("page-address").replaceChildren(address(page));
  byId("page-actions").replaceChildren(...actions());
  find("page-dialog", HTMLDialogElement).showModal();
  load();
}
