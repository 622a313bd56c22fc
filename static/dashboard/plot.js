/** @import { Day } from "./types" */
import uPlot from "uplot";
import { compact, dayName, monthName } from "./format.js";

const height = 200;
const font = "12px system-ui, sans-serif";
const wholeSteps = Array.from({ length: 13 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();
const daySteps = [1, 2, 3, 7, 14, 28];
const monthSteps = [1, 2, 3, 6, 12, 24, 60, 120];

/**
 * Where the days get a label: on every so many days or, over a long time, on the first of every so many months.
 * @param {Day[]} days
 * @param {number} room how many labels fit
 * @returns {Map<number, string>} by index
 */
function labels(days, room) {
  const all = days.map(({ day }, index) => ({ day, index }));
  const [places, steps, name] =
    days.length > 120
      ? [all.filter(({ day }) => day.endsWith("-01")), monthSteps, monthName]
      : [all, daySteps, dayName];
  const step = steps.find((step) => places.length / step <= room) ?? places.length;
  // A label is centred on its day, so one at the very end would be cut off.
  const spaced = places.filter(
    ({ index }, i) => i % step === step >> 1 && days.length - index > days.length / room / 3,
  );
  return new Map(spaced.map(({ day, index }) => [index, name(day)]));
}

/**
 * Draws bars of views, with those of visitors in front, as wide as frame. A day's x is its index.
 * @param {HTMLElement} frame
 * @param {() => Day[]} days
 * @param {uPlot.Hooks.Arrays} hooks
 */
export function barPlot(frame, days, hooks) {
  // A canvas cannot use light-dark(), so the style sheet lends it colours through real properties.
  const style = getComputedStyle(frame);
  const axis = { font, stroke: () => style.color, ticks: { show: false } };
  const dayLabels = () => labels(days(), frame.clientWidth / 84);
  /** @param {() => string} fill */
  const bars = (fill) => ({
    fill,
    width: 0,
    points: { show: false },
    paths: uPlot.paths.bars?.({ size: [0.72, 56], radius: 0.12 }),
  });

  const plot = new uPlot(
    {
      width: 300,
      height,
      padding: [28, 12, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false } },
      scales: {
        x: { time: false, range: () => [-0.5, days().length - 0.5] },
        y: { range: (_plot, _least, most) => [0, Math.max(4, most * 1.05)] },
      },
      axes: [
        {
          ...axis,
          size: 28,
          space: 1,
          grid: { show: false },
          splits: () => [...dayLabels().keys()],
          values: () => [...dayLabels().values()],
        },
        {
          ...axis,
          size: 46,
          space: 28,
          incrs: wholeSteps,
          grid: { stroke: () => style.borderTopColor, width: 1 },
          values: (_plot, values) => values.map(compact),
        },
      ],
      series: [{}, bars(() => style.caretColor), bars(() => style.textDecorationColor)],
      hooks,
    },
    [[], [], []],
    frame,
  );
  new ResizeObserver(() => frame.clientWidth && plot.setSize({ width: frame.clientWidth, height })).observe(frame);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  return plot;
}
