/** @import { Period } from "./types" */
import { addressOf, here, periods } from "./address.js";
import { byId, el } from "./dom.js";
import { dateName } from "./format.js";
import { site } from "./site.js";
import { say } from "./words.js";

/** @returns {Period} what the totals and tables are about */
export function chosenPeriod() {
  const { days, day } = here();
  return day ? { days: "1", to: day } : { days };
}

/** @returns {Period} what the chart spans. One day is shown among its neighbours. */
export function chartPeriod() {
  const { days } = here();
  return { days: days === "1" ? "7" : days };
}

/** The day that the chart marks, if the chosen period is a single one. */
export function markedDay() {
  const { days, to = site.overview?.today } = chosenPeriod();
  return days === "1" ? to : undefined;
}

/** Whether the chosen day is so old that only the site's totals are left of it. */
export const isForgotten = () => here().day !== "" && here().day < (site.overview?.keptFrom ?? "");

/**
 * Pages and referrers are kept by day for only 90 days.
 * @param {Period} period
 * @returns {Period}
 */
export const keptPart = (period) => (period.days === "365" || period.days === "all" ? { days: "90" } : period);

/** @returns {Period} the chosen one, as far as a page's numbers go. Its all-time totals are kept for good. */
export const pagesPeriod = () => (chosenPeriod().days === "all" ? chosenPeriod() : keptPart(chosenPeriod()));

/** @param {Period} period */
export const periodName = ({ days, to }) => (to ? dateName(to) : say.periodNames[days]);

/**
 * Names the period of a panel, and says why if it is shorter than the chosen one.
 * @param {Period} period
 */
export const caption = (period) => (period.days === chosenPeriod().days ? periodName(period) : say.only90Days);

const links = periods.map((days) => el("a", {}, say.periods[days]));
byId("period").append(...links);

/** Brings the choice of period into line with the address. */
export function showPeriod() {
  const { days: chosen, day } = here();
  links.forEach((link, i) => {
    link.href = addressOf({ days: periods[i], day: "" });
    link.ariaCurrent = periods[i] === chosen && !day ? "true" : null;
  });
  const chip = byId("day");
  chip.hidden = !day;
  if (!day) return;
  chip.textContent = dateName(day);
  chip.ariaLabel = say.clearDay(day);
  chip.setAttribute("href", addressOf({ day: "" }));
}
