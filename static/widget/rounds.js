// When the widget asks. Everything on the page is asked for once in a round, so that nothing is asked in a loop.

import { isVisible } from "./browser.js";

const maxRetries = 8;

export let round = 0;

let retries = 0;
let timer = 0;
let isRetryDue = false;

/** Brings the document in line with what is known. */
export let update = () => {};

/** @param {() => void} action */
export const setUpdate = (action) => {
  update = action;
};

/** Whatever the reader does anew gets a full set of retries. */
export const renewRetries = () => {
  retries = 0;
};

export const nextRound = () => {
  round++;
  renewRetries();
};

/** Asks for another round after a failure: in 2 s, then in 4 s, and so on to 256 s. */
export const retryLater = () => {
  // Failures share the retry that is waiting, unless the set has been renewed since.
  if ((timer && retries) || retries >= maxRetries) return;
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      isRetryDue = true;
      update();
    },
    1000 * 2 ** ++retries,
  );
};

/** A hidden tab's retry waits until the reader is back. */
export const retryIfDue = () => {
  if (!isRetryDue || !isVisible()) return;
  isRetryDue = false;
  timer = 0;
  round++;
};
