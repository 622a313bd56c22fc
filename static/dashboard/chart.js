/** @import { Day } from "./types" */
import uPlot from "uplot";
import { el, scrollingTable } from "./dom.js";
import { compact, count, dayName, number, sum } from "./format.js";

const height = 200;
const font = "12px system-ui, sans-serif";
const wholeSteps = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();

/**
 * Fills a fieldset with the choice of period.
 * @param {HTMLElement} fieldset
 * @param {() => void} onchange
 * @returns {() => number} the chosen number of days
 */
export function periodPicker(fieldset, onchange) {
  let chosen = 30;
  for (const days of [7, 30, 90]) {
    const radio = el("input", { type: "radio", name: fieldset.id, value: `${days}`, checked: days === chosen });
    radio.onchange = () => {
      chosen = days;
      onchange();
    };
    fieldset.append(el("label", {}, radio, `${days} days`));
  }
  return () => chosen;
}

/** @param {Day[]} days */
function summarize(days) {
  const total = sum(days.map(({ views }) => views));
  if (total === 0) return `No views in the last ${days.length} days.`;
  const best = days.reduce((best, day) => (day.views > best.views ? day : best));
  return `${count(total, "view")} in the last ${days.length} days. The busiest was ${dayName(best.day)}, with ${number(best.views)}.`;
}

/**
 * Puts a chart of daily views in host, with the same in words and as a table.
 * @param {HTMLElement} host
 * @returns {(days: Day[]) => void} draws it
 */
export function dailyChart(host) {
  /** @type {Day[]} */
  let days = [];
  const summary = el("p", { className: "summary muted" });
  const tip = el("div", { className: "tip", hidden: true });
  const frame = el("div", { className: "plot", role: "img", ariaLabel: "Bar chart of daily views" });
  const table = el("div");
  host.className = "stack";
  host.append(summary, frame, el("details", {}, el("summary", {}, "Show as a table"), table));

  // A canvas cannot use light-dark(), so the style sheet lends it colours through real properties.
  const bar = () => getComputedStyle(frame).caretColor;
  const label = () => getComputedStyle(frame).color;
  const rule = () => getComputedStyle(frame).borderTopColor;

  /** @param {uPlot} plot */
  function showTip(plot) {
    const index = plot.cursor.idx ?? -1;
    const day = days[index];
    tip.hidden = !day;
    if (!day) return;
    tip.textContent = `${dayName(day.day)} · ${count(day.views, "view")} · ${count(day.reactions, "reaction")}`;
    const centred = plot.valToPos(index, "x") - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(0, Math.min(centred, plot.over.clientWidth - tip.offsetWidth))}px`;
  }

  const plot = new uPlot(
    {
      width: 300,
      height,
      padding: [10, 10, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false } },
      scales: {
        x: { time: false, range: () => [-0.5, days.length - 0.5] },
        y: { range: (_plot, _least, most) => [0, Math.max(4, most * 1.1)] },
      },
      axes: [
        {
          font,
          stroke: label,
          size: 28,
          space: 52,
          incrs: [1, 2, 7, 14, 28],
          grid: { show: false },
          ticks: { show: false },
          values: (_plot, indexes) => indexes.map((i) => (days[i] ? dayName(days[i].day) : "")),
        },
        {
          font,
          stroke: label,
          size: 40,
          space: 28,
          incrs: wholeSteps,
          grid: { stroke: rule, width: 1 },
          ticks: { show: false },
          values: (_plot, values) => values.map(compact),
        },
      ],
      series: [
        {},
        { fill: bar, width: 0, points: { show: false }, paths: uPlot.paths.bars?.({ size: [0.7, 56], radius: 0.12 }) },
      ],
      hooks: { setCursor: [showTip] },
    },
    [[], []],
    frame,
  );
  plot.over.append(tip);
  new ResizeObserver(() => frame.clientWidth && plot.setSize({ width: frame.clientWidth, height })).observe(frame);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());

  return (given) => {
    days = given;
    summary.textContent = summarize(days);
    plot.setData([days.map((_, i) => i), days.map(({ views }) => views)]);
    const rows = days.map(({ day, views, reactions }) => [dayName(day), number(views), number(reactions)]);
    table.replaceChildren(scrollingTable("Daily numbers", ["Day", "Views", "Reactions"], rows.reverse()));
  };
}
