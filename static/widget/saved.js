// What the browser keeps of a reader's reactions. It is read afresh every time, since other tabs write it too.
// A page's last click and last answer have a key each: a tab hears of another's write only after a moment,
// and in that moment its answer would overwrite the other's click.

import { attempt } from "./browser.js";

const answerKey = "tally:page:";
const clickKey = "tally:click:";

/**
 * Stands in for localStorage where that is blocked or full.
 * @type {Record<string, string | undefined>}
 */
const unstored = {};

/** @param {string} key */
const get = (key) => attempt(() => [...JSON.parse(unstored[key] ?? localStorage[key] ?? "[]")]) ?? [];

/**
 * @param {string} key
 * @param {unknown[]} value
 */
const set = (key, value) => {
  unstored[key] = JSON.stringify(value);
  attempt(() => {
    localStorage[key] = unstored[key];
    delete unstored[key];
  });
};

/**
 * @param {string} name
 * @returns {Saved}
 */
export const load = (name) => {
  const [ticket, held = {}, others, asOf, answered] = get(answerKey + name);
  const [click = 0, wanted, othersAtClick] = get(clickKey + name);
  const saved = { ticket, held, others, asOf, answered, click };
  return answered < click ? { ...saved, wanted, others: othersAtClick } : saved;
};

/**
 * The ticket and what it holds come first, which is all that earlier versions of the widget read and write.
 * @param {string} name
 * @param {Saved} saved
 */
export const saveAnswer = (name, { ticket, held, others, asOf, answered }) =>
  set(answerKey + name, [ticket, held, others, asOf, answered]);

/**
 * @param {string} name
 * @param {number} click
 * @param {Counts} wanted
 * @param {Counts} others
 */
export const saveClick = (name, click, wanted, others) => set(clickKey + name, [click, wanted, others]);

/**
 * Gives a page the server's name for it, and moves a ticket that was saved under another.
 * If both names have a ticket, one that holds reactions stays where it is, so that they can still be taken back.
 * @param {Page} page
 * @param {string} name
 */
export const rename = (page, name) => {
  const former = page._savedAs;
  const { ticket, held } = load(former);
  page._name = name;
  if (ticket && !load(name).ticket) {
    for (const key of [clickKey, answerKey]) {
      set(key + name, get(key + former));
      attempt(() => delete localStorage[key + former]);
    }
  } else if (Object.keys(held)[0]) {
    return;
  }
  page._savedAs = name;
};
