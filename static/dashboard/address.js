// What is on screen is named after the # of the address, which the browser keeps from servers and their logs.

/** @import { Place } from "./types" */

export const periods = /** @type {const} */ (["1", "7", "30", "90", "365", "all"]);
const views = /** @type {const} */ (["overview", "manage", "setup"]);
const usualPeriod = "30";

/** @returns {Place} what the address names, as in #overview?site=docs&days=7&day=2027-01-02&page=/tea/ */
export function here() {
  const [view, ...query] = location.hash.slice(1).split("?");
  const given = new URLSearchParams(query.join("?"));
  const day = given.get("day") ?? "";
  return {
    view: views.find((known) => known === view) ?? "",
    site: given.get("site") ?? "",
    days: periods.find((known) => known === given.get("days")) ?? usualPeriod,
    day: new Date(day).toJSON()?.slice(0, 10) === day ? day : "",
    page: given.get("page") ?? "",
  };
}

/**
 * The address of a place that differs from this one only as given.
 * @param {Partial<Place>} changes
 */
export function addressOf(changes) {
  const { view, site, days, day, page } = { ...here(), ...changes };
  const named = Object.entries({ site, days: days === usualPeriod ? "" : days, day, page }).filter(([, v]) => v);
  const query = new URLSearchParams(named).toString().replaceAll("%2F", "/");
  return `#${view}${query && `?${query}`}`;
}

/** @param {Partial<Place>} changes */
export function go(changes) {
  location.hash = addressOf(changes);
}

/**
 * Corrects the address, with no new step for Back and nothing loaded.
 * @param {Partial<Place>} changes
 */
export function amend(changes) {
  history.replaceState(null, "", addressOf(changes));
}
