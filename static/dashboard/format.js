/** @import { Figures, Unranked } from "./types" */

export const number = new Intl.NumberFormat("en").format;
export const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" }).format;
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
export const percent = new Intl.NumberFormat("en", { style: "percent" }).format;

// Days arrive already in the site's time zone, so they must not be shifted into the browser's.
const dayFormat = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
const timeFormat = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {string} day such as 2027-01-02 */
export const dayName = (day) => dayFormat.format(new Date(day));

/** @param {string} time in RFC 3339 */
export const timeName = (time) => timeFormat.format(new Date(time));

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

/** @param {Figures} figures */
export const allReactions = ({ reactions }) => sum(Object.values(reactions));

/** @param {Unranked} unranked */
export function whyUnranked({ reason, pattern }) {
  const reasons = {
    hidden: `you hid ${pattern}`,
    home: "it is the home page",
    401: "your site asks for a password there (401)",
    404: "your site has no such page (404)",
    410: "your site says that it is gone (410)",
    noindex: "it is marked noindex",
    list: "it is a list of posts",
    duplicate: "its canonical link names another page",
  };
  return `Not ranked: ${reasons[reason]}`;
}
