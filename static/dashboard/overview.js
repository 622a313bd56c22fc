/** @import { Overview } from "./types" */
import { get } from "./api.js";
import { dailyChart, periodPicker } from "./chart.js";
import { byId, el, find } from "./dom.js";
import { number } from "./format.js";
import { showRules } from "./manage.js";
import { site } from "./site.js";
import { inWords, showLatest } from "./tasks.js";
import { total, totals } from "./totals.js";

const drawChart = dailyChart(byId("site-chart"));
const period = periodPicker(byId("period"), () => loadOverview());
const switcher = find("site", HTMLSelectElement);

/** @param {Overview} overview */
function show(overview) {
  site.overview = overview;
  if (switcher.length !== overview.sites.length) {
    switcher.replaceChildren(...overview.sites.map((name) => el("option", { selected: name === overview.site }, name)));
  }
  switcher.hidden = overview.sites.length < 2;
  byId("site-name").textContent = overview.hosts.find((host) => !host.includes("*")) ?? "Overview";
  byId("online").textContent = `${number(overview.online)} online now`;
  byId("online").classList.toggle("nobody", overview.online === 0);
  byId("totals").replaceChildren(...totals(overview), total("Pages", overview.pages));
  byId("figures").hidden = byId("tools").hidden = false;
  byId("manage-problem").replaceChildren();
  drawChart(overview.days);
  showRules(overview);
}

/** @param {unknown} error */
function clear(error) {
  site.overview = undefined;
  byId("site-name").textContent = "Overview";
  byId("online").replaceChildren();
  byId("figures").hidden = byId("tools").hidden = true;
  byId("manage-problem").textContent = inWords(error);
}

export const getOverview = () => get("overview", { days: period() });
export const showOverview = showLatest(byId("overview-problem"), show, clear);
export const loadOverview = () => showOverview(getOverview());
