/** @import { Comparison, Figures, Overview, Period } from "./types" */
import { el, withCode } from "./dom.js";
import { allReactions, number, signed, signedPercent } from "./format.js";
import { say } from "./words.js";

/**
 * How a number differs from that of the period before. No share of nothing can be given.
 * @param {number} now
 * @param {number} before
 */
export function change(now, before) {
  const trend = ["down", "flat", "up"][Math.sign(now - before) + 1];
  const text = before === 0 && now > 0 ? signed(now) : signedPercent((now - before) / (before || 1));
  return el("span", { className: `change ${trend}` }, text);
}

/**
 * @param {string} name
 * @param {number | undefined} value
 * @param {(Node | string)[][]} details a line each
 */
function total(name, value, ...details) {
  const lines = details.filter((line) => line.length > 0).map((line) => el("small", {}, ...line));
  const figure = el("b", {}, value === undefined ? "–" : number(value));
  return el("div", {}, el("dt", {}, name), el("dd", {}, figure, ...lines));
}

/** @param {Figures} figures */
function ofAllTime(figures) {
  const given = Object.entries(figures.reactions).filter(([, n]) => n > 0);
  return [
    total(say.views, figures.views),
    total(say.visitors, figures.uniques),
    total(say.reactions, allReactions(figures), [given.map(([kind, n]) => `${kind}\u00a0${number(n)}`).join(" · ")]),
  ];
}

/**
 * The totals that a site and a page both have.
 * @param {(Figures & Comparison) | Overview} figures
 * @param {Period} period
 */
export function totals(figures, { days }) {
  if (days === "all") return ofAllTime(figures);
  const earlier = say.before[days];
  /**
   * @param {"views" | "visitors" | "reactions"} name
   * @param {number} allTime
   */
  function ofPeriod(name, allTime) {
    const [now, before] = [figures.period?.[name], figures.previous?.[name]];
    const trend = now === undefined || before === undefined ? [] : say.versus(change(now, before), earlier);
    return total(say[name], now, now === undefined ? [say.unknownForSomeDays] : trend, [say.inAllTime(allTime)]);
  }
  return [
    ofPeriod("views", figures.views),
    "site" in figures ? ofPeriod("visitors", figures.uniques) : total(say.allTimeVisitors, figures.uniques),
    ofPeriod("reactions", allReactions(figures)),
  ];
}

/** @param {Overview} overview */
export function onlineNow({ online, onlineMeasured }) {
  const entry = onlineMeasured
    ? total(say.onlineNow, online)
    : total(say.onlineNow, undefined, withCode(say.notMeasured));
  entry.id = "online";
  entry.firstElementChild?.classList.toggle("online", online > 0);
  return entry;
}
