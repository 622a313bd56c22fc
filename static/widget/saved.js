// What the browser keeps of a reader's reactions. It is read afresh every time, since other tabs write it too.

import { attempt } from "./browser.js";

/**
 * Stands in for localStorage where that is blocked or full.
 * @type {Record<string, string | undefined>}
 */
const unstored = {};

/** @param {string} name */
const keyOf = (name) => `tally:page:${name}`;

/**
 * @param {string} name
 * @returns {Saved}
 */
export const load = (name) => {
  const key = keyOf(name);
  const [ticket, held = {}, rest] = attempt(() => [...JSON.parse(unstored[key] ?? localStorage[key] ?? "[]")]) ?? [];
  return { clicks: 0, ...rest, ticket, held };
};

/**
 * The ticket and what it holds come first, which is all that earlier versions of the widget read and write.
 * @param {string} name
 * @param {Saved} saved
 */
export const save = (name, { ticket, held, ...rest }) => {
  const key = keyOf(name);
  unstored[key] = JSON.stringify([ticket, held, rest]);
  attempt(() => {
    localStorage[key] = unstored[key];
    delete unstored[key];
  });
};

/**
 * Gives a page the server's name for it, and moves a ticket that was saved under another.
 * If both names have a ticket, one that holds reactions stays where it is, so that they can still be taken back.
 * @param {Page} page
 * @param {string} name
 */
export const rename = (page, name) => {
  const former = page._savedAs;
  const saved = load(former);
  page._name = name;
  if (!load(name).ticket && saved.ticket) {
    save(name, saved);
    attempt(() => delete localStorage[keyOf(former)]);
  } else if (Object.keys(saved.held)[0]) {
    return;
  }
  page._savedAs = name;
};
