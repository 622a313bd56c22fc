/** @import { Day, FigureChange, Figures, Page, Preview } from "../types" */
import { get, post } from "../api.js";
import { el, scrollingTable } from "../dom.js";
import { dateName, dayName, number } from "../format.js";
import { markedDay } from "../period.js";
import { site } from "../site.js";
import { say } from "../words.js";
import { confirmChange } from "./confirm.js";

const largestCount = 1e12;

/** @param {string} figure */
const figureName = (figure) => ({ views: say.views, uniques: say.visitors })[figure] ?? figure;

/**
 * It takes text, because a field of type number would refuse a pasted "18,815".
 * @param {string} name
 * @param {number} n
 */
const countInput = (name, n) => el("input", { name, inputMode: "numeric", autocomplete: "off", defaultValue: `${n}` });

/** @param {HTMLInputElement} input */
const labelled = (input) => el("label", {}, figureName(input.name), input);

/** @param {HTMLInputElement} input */
function countIn({ name, value }) {
  const typed = value.normalize("NFKC").trim(); // a Chinese keyboard may give full-width digits
  const n = Number(typed.replace(/\D/g, ""));
  if (/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(typed) && n <= largestCount) return n;
  throw new Error(say.notACount(figureName(name), largestCount));
}

/** @param {FigureChange} change */
const rowsOf = ({ figure, from, to, days = [] }) => [
  [figureName(figure), number(from), number(to)],
  ...days.map(({ day, from, to }) => [el("span", { className: "part" }, dateName(day)), number(from), number(to)]),
];

/**
 * @param {{path: string, day?: string} | {wholeSite: true}} target
 * @param {HTMLInputElement[]} inputs
 * @returns {Promise<Preview>}
 */
async function previewSet(target, inputs) {
  // Sending an untouched figure would drop what was counted while the dialog was open.
  const edited = inputs.filter((input) => input.value !== input.defaultValue);
  if (edited.length === 0) throw new Error(say.changeANumber);
  const request = { ...target, figures: Object.fromEntries(edited.map((input) => [input.name, countIn(input)])) };
  const { changes, matched } = await post("set", { ...request, dryRun: true });
  return {
    summary: matched === 0 ? say.setMakesPage : say.willSet,
    doubtful: matched === 0,
    body: [scrollingTable(say.changes, [say.number, say.now, say.after], changes.flatMap(rowsOf))],
    async act() {
      const done = await post("set", request);
      return done.changes.map(({ figure, from, to }) => say.wentFromTo(figureName(figure), from, to)).join("\n");
    },
  };
}

/**
 * @param {string} title
 * @param {string} effect
 * @param {{path: string} | {wholeSite: true}} target
 * @param {Record<string, number>} current
 */
function setFigures(title, effect, target, current) {
  const inputs = Object.entries(current).map(([name, n]) => countInput(name, n));
  const fields = [el("div", { className: "fields" }, ...inputs.map(labelled))];
  confirmChange({ title, effect, fields, verb: say.set, preview: () => previewSet(target, inputs) });
}

/** @param {Page} page */
export function setPage({ path, views, uniques, reactions }) {
  const kinds = Object.fromEntries((site.overview?.kinds ?? []).map((kind) => [kind, reactions[kind] ?? 0]));
  setFigures(say.setPageTitle(path), say.setPageEffect, { path }, { views, uniques, ...kinds });
}

/** @param {Figures} figures */
export function setSite({ views, uniques }) {
  setFigures(say.setSiteTitle, say.setSiteEffect, { wholeSite: true }, { views, uniques });
}

/**
 * Loads a page's days, and then asks which to set.
 * @param {string} path
 */
export async function setDay(path) {
  const asked = location.hash;
  const days = (await get("page", { path, days: 90 })).days.reverse();
  if (location.hash !== asked) return; // the owner has gone elsewhere, perhaps to another site
  /** @param {Day} day */
  const option = ({ day, views }) =>
    el("option", { value: day, selected: day === markedDay() }, `${dayName(day)} · ${say.viewCount(views)}`);
  const day = el("select", { name: "day" }, ...days.map(option));
  const views = countInput("views", 0);
  const showViews = () => {
    views.value = views.defaultValue = `${days[day.selectedIndex]?.views}`;
  };
  day.onchange = showViews;
  showViews();
  confirmChange({
    title: say.setDayTitle(path),
    effect: say.setDayEffect,
    fields: [el("div", { className: "fields" }, el("label", {}, say.day, day), labelled(views))],
    verb: say.set,
    preview: () => previewSet({ path, day: day.value }, [views]),
  });
}
