// Rules about names and reactions, apart from any element or request.

import { attempt } from "./browser.js";

const trackingParameter = /^(utm_|mc_|_|ref=|\w*clid=|$)/;

/**
 * Gives the common spellings of a page one form, so that a move between them is no navigation.
 * The server has the last word: only it knows which parameters name a page.
 * @param {string} spelling
 */
export const tidyPath = (spelling) =>
  attempt(() => {
    const url = new URL(spelling, location.origin);
    const query = url.search
      .split(/[?&]/)
      .filter((parameter) => !trackingParameter.test(parameter))
      .join("&");
    if (/^http/.test(url.protocol)) {
      return (
        url.pathname.replace(/\/index\.html?$|(\/[^./]+)$/, "$1/") +
        (query && `?${query}`) +
        (url.hash.match(/^#!?\/[^?#]+/) ?? "")
      );
    }
  });

/**
 * Tells whether the server will take a name, since one that it refuses fails the whole read.
 * @param {string} name
 */
export const isValid = (name) =>
  attempt(() => /^\P{Cc}{1,511}$/u.test(decodeURI(name.replace(/\?.*|%(?![\da-f]{2})/gi, ""))));

/**
 * Returns the reactions that a click leaves. It adds one, or at the kind's limit takes them all back.
 * @param {Counts} mine
 * @param {Kind} kind
 */
export const afterClick = (mine, kind) => {
  const next = { ...mine, [kind.name]: ((mine[kind.name] ?? 0) + 1) % (kind.max + 1) };
  for (const name of kind.excludes ?? []) next[name] = 0;
  return next;
};

/**
 * Returns what other readers have given.
 * @param {Counts} totals
 * @param {Counts} mine
 */
export const withoutMine = (totals, mine) => {
  const others = { ...totals };
  for (const name in others) others[name] -= mine[name] ?? 0;
  return others;
};

/**
 * Scores a page's reactions as the server's rankings do.
 * @param {(name: string) => number} countOf
 * @param {Kind[]} kinds
 */
export const reactionScore = (countOf, kinds) =>
  kinds.reduce((sum, { name }) => (/^(dislike|👎)$/.test(name) ? sum : sum + countOf(name)), 0);
