/** @import { Day, Figures, Page } from "./types" */
import { get, post } from "./api.js";
import { confirmChange } from "./confirm.js";
import { el, muted, scrollingTable } from "./dom.js";
import { count, dayName, number } from "./format.js";
import { site } from "./site.js";

/** @param {string} figure */
const figureName = (figure) => ({ views: "Views", uniques: "Visitors" })[figure] ?? figure;

/**
 * @param {string} name
 * @param {string} value
 */
const pathInput = (name, value) =>
  el("input", { name, value, required: true, spellcheck: false, autocapitalize: "off", autofocus: !value });

/**
 * @param {string} title
 * @param {string} effect
 * @param {{path: string} | {wholeSite: true}} target
 * @param {Record<string, number>} current
 */
function setFigures(title, effect, target, current) {
  const inputs = Object.entries(current).map(([name, n]) =>
    el("input", { name, type: "number", min: "0", required: true, defaultValue: `${n}` }),
  );
  confirmChange({
    title,
    effect,
    body: [
      el("div", { className: "fields" }, ...inputs.map((input) => el("label", {}, figureName(input.name), input))),
    ],
    verb: "Set",
    async act() {
      // Sending an untouched figure would drop what was counted while the dialog was open.
      const edited = inputs.filter((input) => input.value !== input.defaultValue);
      if (edited.length === 0) throw new Error("Change at least one number.");
      const figures = Object.fromEntries(edited.map((input) => [input.name, input.valueAsNumber]));
      await post("set", { ...target, figures });
      return edited.map((input) => `${figureName(input.name)} set to ${number(input.valueAsNumber)}.`).join(" ");
    },
  });
}

/** @param {Page} page */
export function setPage({ path, views, uniques, reactions }) {
  const kinds = (site.overview?.kinds ?? []).map((kind) => [kind, reactions[kind] ?? 0]);
  setFigures(
    `Set the numbers of ${path}`,
    "Counting goes on from the numbers that you change. The site’s views and reactions move by as much; its visitors stay.",
    { path },
    { views, uniques, ...Object.fromEntries(kinds) },
  );
}

/**
 * Loads a page's days, and then asks which to set.
 * @param {string} path
 */
export async function setDay(path) {
  const days = (await get("page", { path, days: 90 })).days.reverse();
  /** @param {Day} day */
  const option = ({ day, views }) => el("option", { value: day }, `${dayName(day)}: ${count(views, "view")}`);
  const day = el("select", { name: "day" }, ...days.map(option));
  const views = el("input", { name: "views", type: "number", min: "0", required: true });
  const showViews = () => {
    views.value = views.defaultValue = `${days[day.selectedIndex]?.views}`;
  };
  day.onchange = showViews;
  showViews();
  confirmChange({
    title: `Set a day’s views of ${path}`,
    effect: "The page’s total, the site’s and the rankings move by as much. Other days stay.",
    body: [el("div", { className: "fields" }, el("label", {}, "Day", day), el("label", {}, "Views", views))],
    verb: "Set",
    async act() {
      // Sending an untouched figure would drop what was counted while the dialog was open.
      if (views.value === views.defaultValue) throw new Error("Change the number of views.");
      await post("set", { path, day: day.value, figures: { views: views.valueAsNumber } });
      return `Views on ${dayName(day.value)} set to ${number(views.valueAsNumber)}.`;
    },
  });
}

/** @param {Figures} figures */
export function setSite({ views, uniques }) {
  setFigures(
    "Set the site’s totals",
    "Counting goes on from the numbers that you change. No page’s numbers change.",
    { wholeSite: true },
    { views, uniques },
  );
}

export function mergePages(path = "") {
  const from = pathInput("from", path);
  const to = pathInput("to", "");
  confirmChange({
    title: "Merge pages",
    effect:
      "The old page’s numbers are added to the new page, and so is all that it counts from now on. They cannot be split again.",
    body: [
      el("label", {}, "Old path", from),
      el("label", {}, "New path", to),
      muted("To move a whole folder, end both with *, as in /blog/* and /posts/*."),
    ],
    verb: "Merge",
    async act() {
      const merged = await post("merge", { from: from.value, to: to.value });
      return merged.matched
        ? `Merged ${merged.from} into ${merged.to}.`
        : `No page with counts matches ${merged.from}. From now on it counts into ${merged.to}.`;
    },
  });
}

export function hidePages(path = "") {
  const pattern = pathInput("pattern", path);
  confirmChange({
    title: "Hide from rankings",
    effect: "Matching pages leave your public rankings. They go on counting, and you can unhide them at any time.",
    body: [el("label", {}, "Path or pattern", pattern), muted("A * stands for any text, as in /tags/*.")],
    verb: "Hide",
    async act() {
      const hidden = await post("hide", { pattern: pattern.value });
      return hidden.matched
        ? `Hid ${hidden.pattern}.`
        : `No page matches ${hidden.pattern} yet. Any that does will be hidden.`;
    },
  });
}

/** @param {string} pattern */
export function unhidePages(pattern) {
  confirmChange({
    title: `Unhide ${pattern}`,
    effect: "Every page that this matches can appear in your public rankings again.",
    verb: "Unhide",
    act: async () => `${(await post("hide", { pattern, undo: true })).pattern} is no longer hidden.`,
  });
}

/**
 * Finds what a pattern matches, and then asks.
 * @param {string} pattern
 */
export async function deletePages(pattern) {
  const found = await post("delete", { pattern, dryRun: true });
  if (found.count === 0) throw new Error(`No page matches ${pattern}.`);
  const rows = found.pages.map(({ path, views }) => [path, number(views)]);
  if (found.count > rows.length) rows.push([`and ${number(found.count - rows.length)} more`, ""]);
  confirmChange({
    title: `Delete ${count(found.count, "page")}?`,
    effect:
      "This cannot be undone. A deleted page takes its views and reactions out of the site’s totals, and starts at 0 if it is read again.",
    body: [scrollingTable("Pages to delete", ["Page", "Views"], rows)],
    verb: "Delete",
    destroys: true,
    act: async () => `Deleted ${count((await post("delete", { pattern })).count, "page")}.`,
  });
}
