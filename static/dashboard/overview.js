/** @import { Answers, Overview, Period } from "./types" */
import { amend, here } from "./address.js";
import { get, Refusal } from "./api.js";
import { drawChart } from "./chart.js";
import { byId, nameTab } from "./dom.js";
import { showPage } from "./page.js";
import { loadPages } from "./pages.js";
import { chartPeriod, chosenPeriod, isForgotten, keptPart, pagesPeriod, periodName, showPeriod } from "./period.js";
import { loadReferrers } from "./referrers.js";
import { siteHost } from "./site.js";
import { showLatest } from "./tasks.js";
import { onlineNow, totals } from "./totals.js";
import { loadUncounted } from "./uncounted.js";
import { say } from "./words.js";

/**
 * @typedef {object} Subject the site or the page that the view is about
 * @property {string} title
 * @property {Node[]} totals
 * @property {Overview["days"]} days
 * @property {Period} charted
 * @property {Answers["page"]["page"]} [page]
 */

/**
 * @param {Overview} overview of the chart's period
 * @returns {Promise<Subject>}
 */
async function ofSite(overview) {
  const [period, charted] = [chosenPeriod(), chartPeriod()];
  const figures = period.days === charted.days ? overview : await get("overview", period);
  return {
    title: siteHost() ?? say.overview,
    totals: [...totals(figures, period), onlineNow(overview)],
    days: overview.days,
    charted,
  };
}

/**
 * @param {string} path
 * @returns {Promise<Subject>}
 */
async function ofPage(path) {
  const [period, charted] = [pagesPeriod(), keptPart(chartPeriod())];
  const [history, ofDay] = await Promise.all([
    get("page", { path, ...charted }),
    period.days === "1" ? get("page", { path, ...period }) : undefined,
  ]);
  const { page } = ofDay ?? history;
  return {
    title: page.title || page.path,
    totals: totals(page, period),
    days: history.days,
    charted,
    page,
  };
}

/** @param {Subject} subject */
function show({ title, totals, days, charted, page }) {
  byId("subject").textContent = title;
  if (here().view === "overview") nameTab(title);
  byId("only-90-days").hidden = !page || pagesPeriod().days === chosenPeriod().days;
  byId("totals").replaceChildren(...totals);
  byId("chart-period").textContent = periodName(charted);
  byId("figures").hidden = false;
  byId("start-over").hidden = true;
  byId("pages").hidden = byId("uncounted").hidden = Boolean(page);
  showPage(page);
  drawChart(days);
}

/** @param {unknown} error */
function clear(error) {
  byId("subject").textContent = say.overview;
  byId("figures").hidden = true;
  byId("start-over").hidden = !(error instanceof Refusal && error.status === 400); // a mistake in the address
  showPage(undefined);
}

const showSubject = showLatest(byId("overview-problem"), show, clear);

/** @param {unknown} error why there are no numbers to show */
export const failOverview = (error) => showSubject(Promise.reject(error));

/**
 * Shows the site, or the page that the address names.
 * @param {Overview} overview
 */
export async function loadOverview(overview) {
  const { page } = here();
  if (page && isForgotten()) {
    amend({ day: "" });
    showPeriod();
  }
  const panels = page ? [showSubject(ofPage(page))] : [showSubject(ofSite(overview)), loadPages(), loadUncounted()];
  await Promise.all([...panels, loadReferrers()]);
}
