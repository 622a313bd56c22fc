/** @import { Figures } from "./types" */
import { locale } from "./locale.js";

/** @param {Intl.NumberFormatOptions} options */
const numbers = (options) => new Intl.NumberFormat(locale, options).format;

export const number = numbers({});
export const signed = numbers({ signDisplay: "exceptZero" });
export const compact = numbers({ notation: "compact", maximumSignificantDigits: 3 });
export const percent = numbers({ style: "percent" });
export const signedPercent = numbers({ style: "percent", signDisplay: "exceptZero" });

/**
 * Days arrive already in the site's time zone, so they must not be shifted into the browser's.
 * @param {Intl.DateTimeFormatOptions} options
 * @returns {(day: string) => string} writes a day such as 2027-01-02
 */
function days(options) {
  const { format } = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
  return (day) => format(new Date(day));
}

export const dayName = days({ month: "short", day: "numeric" });
export const monthName = days({ year: "numeric", month: "short" });
export const dateName = days({ dateStyle: "medium" });

const timeFormat = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time in RFC 3339 */
export const timeName = (time) => timeFormat.format(new Date(time));

/**
 * Tally's messages are written to follow a colon.
 * @param {string} message
 */
export const sentence = (message) =>
  message.replace(/^./, (first) => first.toUpperCase()).replace(/[ -~](?<![.?!])$/, "$&.");

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, n) => total + n, 0);

/** @param {Figures} figures */
export const allReactions = ({ reactions }) => sum(Object.values(reactions));
