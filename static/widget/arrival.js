// The referring host, from the reader's arrival until a view has carried it. It waits in sessionStorage,
// because a reader may reload or move on before the first page has had its dwell time.

import { referringHost } from "../referrer.js";
import { attempt, settings } from "./browser.js";

const key = "tally:referrer";

/**
 * Where storage is blocked or unwanted, the host lasts as long as the document.
 * @type {Record<string, string | undefined>}
 */
const storage = (settings.visitor !== "none" && attempt(() => sessionStorage)) || {};

/** @param {string} [host] */
export const keepReferrer = (host) => attempt(() => (host ? (storage[key] = host) : delete storage[key]));

export const takeReferrer = () => {
  const host = attempt(() => storage[key]);
  keepReferrer();
  return host;
};

/** A new visit replaces the referrer of one that ended without a view. */
export const noteArrival = () => {
  const host = referringHost();
  if (host !== undefined) keepReferrer(host);
};
