// The chart of days, in which the pointer or the keyboard picks one. To a screen reader it is a slider over the days.

/** @import { Day } from "./types" */
import { go, here } from "./address.js";
import { byId, el, scrollingTable } from "./dom.js";
import { dateName, number, sum } from "./format.js";
import { markedDay } from "./period.js";
import { barPlot } from "./plot.js";
import { say } from "./words.js";

const frame = byId("plot");
const tip = el("div", { className: "tip", hidden: true });
const mark = el("div", { className: "mark", hidden: true });

/** @type {Day[]} */
let days = [];
/** The index of the day that Enter would pick. */
let keyed = 0;

const plot = barPlot(frame, () => days, { setCursor: [showTip], draw: [placeMark] });
plot.over.append(mark, tip);

const markedIndex = () => days.findIndex(({ day }) => day === markedDay());

/** @param {Day} day */
function describe({ day, views, visitors, reactions }) {
  const visits = visitors === undefined ? [] : [say.visitorCount(visitors)];
  return [dateName(day), say.viewCount(views), ...visits, say.reactionCount(reactions)].join(" · ");
}

function showTip() {
  const index = plot.cursor.idx ?? -1;
  const day = days[index];
  tip.hidden = !day;
  if (!day) return;
  tip.textContent = describe(day);
  const centred = plot.valToPos(index, "x") - tip.offsetWidth / 2;
  tip.style.left = `${Math.min(Math.max(0, centred), plot.over.clientWidth - tip.offsetWidth)}px`;
}

function placeMark() {
  const index = markedIndex();
  mark.hidden = index < 0;
  mark.style.setProperty("--from", `${(index / days.length) * 100}%`);
  mark.style.setProperty("--to", `${((index + 1) / days.length) * 100}%`);
}

/** @param {number} index */
function keyTo(index) {
  keyed = Math.max(0, Math.min(index, days.length - 1));
  frame.ariaValueNow = `${keyed}`;
  frame.ariaValueText = days[keyed] ? describe(days[keyed]) : "";
  if (frame.matches(":focus-visible")) plot.setCursor({ left: plot.valToPos(keyed, "x"), top: 1 });
}

/**
 * Picking the day that is picked already brings the whole period back.
 * @param {number} index
 */
function pick(index) {
  keyTo(index);
  const { day = "" } = days[keyed] ?? {};
  go({ day: day === here().day ? "" : day });
}

// uPlot swallows the click after a press in which the pointer moved, so this listens further out and first.
frame.addEventListener(
  "click",
  ({ clientX }) => pick(Math.round(plot.posToVal(clientX - plot.over.getBoundingClientRect().left, "x"))),
  { capture: true },
);
frame.onfocus = () => keyTo(keyed);
frame.onblur = () => plot.setCursor({ left: -10, top: -10 });
frame.addEventListener("keydown", (event) => {
  const steps = {
    ArrowLeft: -1,
    ArrowDown: -1,
    ArrowRight: 1,
    ArrowUp: 1,
    PageDown: -7,
    PageUp: 7,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[/** @type {keyof typeof steps} */ (event.key)];
  if (event.altKey || event.metaKey) return; // with an arrow, the browser's Back and Forward
  if (step) keyTo(keyed + step);
  else if (event.key === "Enter" || event.key === " ") pick(keyed);
  else return;
  event.preventDefault();
});

function summarize() {
  if (sum(days.map(({ views }) => views)) === 0) return say.noViews(days.length);
  const busiest = days.reduce((best, day) => (day.views > best.views ? day : best));
  return say.busiest(busiest.day, busiest.views);
}

/** @param {boolean} withVisitors */
function asTable(withVisitors) {
  const names = /** @type {const} */ (["views", "visitors", "reactions"]).filter(
    (name) => withVisitors || name !== "visitors",
  );
  /** @param {number | undefined} n */
  const cell = (n) => (n === undefined ? "–" : number(n));
  const rows = days.map((day) => [dateName(day.day), ...names.map((name) => cell(day[name]))]);
  return scrollingTable(say.dailyNumbers, [say.day, ...names.map((name) => say[name])], rows.reverse());
}

/**
 * Draws the days, and gives the same in words and as a table.
 * @param {Day[]} given
 */
export function drawChart(given) {
  const keyedDay = days[keyed]?.day;
  days = given;
  const withVisitors = days.some(({ visitors }) => visitors);
  byId("chart").classList.toggle("with-visitors", withVisitors);
  byId("chart-summary").textContent = summarize();
  byId("chart-table").replaceChildren(asTable(withVisitors));
  plot.setData([days.map((_, i) => i), days.map(({ views }) => views), days.map(({ visitors }) => visitors || null)]);
  frame.ariaValueMax = `${days.length - 1}`;
  const places = [days.findIndex(({ day }) => day === keyedDay), markedIndex()];
  keyTo(places.find((index) => index >= 0) ?? days.length);
}
