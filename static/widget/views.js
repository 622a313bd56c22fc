// Counting a view, and who is counted.

import { keepReferrer, takeReferrer } from "./arrival.js";
import { all, attempt, emit, isVisible, randomId, settings } from "./browser.js";
import { write } from "./counts.js";
import { update } from "./rounds.js";
import { learn, learnTotals } from "./state.js";

let visitor = settings.visitor;

/** The visible time that the page still needs, in milliseconds. */
let remaining = 0;
let counted = true;
let visibleSince = 0;
let timer = 0;

/** @param {string} id */
export const setVisitor = (id) => {
  visitor = id;
};

/** @param {boolean} on */
export const ignore = (on) =>
  attempt(() => (on ? (localStorage["tally:ignore"] = 1) : delete localStorage["tally:ignore"]));

export const obeyHash = () => {
  if (location.hash === "#tally-ignore") ignore(true);
  if (location.hash === "#tally-count") ignore(false);
};

// An id that cannot be stored is not sent: it would make every reload a new visitor.
const visitorId = () =>
  visitor === "none" ? undefined : visitor || attempt(() => (localStorage["tally:visitor"] ??= randomId()));

/** @param {Page} [page] */
export const countView = async (page) => {
  if (!page || settings.count === "false" || attempt(() => localStorage["tally:ignore"])) return;
  const asOf = Date.now();
  const referrer = takeReferrer();
  const answer = await write("view", page, { visitor: visitorId(), referrer });
  if (referrer && (!answer || answer.challenge)) keepReferrer(referrer); // the next view is then the first
  if (answer) {
    learn(page, { ...answer.reactions, views: answer.views, uniques: answer.uniques }, asOf);
    learnTotals(answer, asOf);
    update();
    emit("view", answer);
  }
  return answer;
};

export const restartDwell = () => {
  const seconds = parseFloat(settings.dwell ?? "");
  remaining = (seconds >= 0 ? seconds : 5) * 1000;
  visibleSince = 0;
  counted = false;
};

/**
 * Adds up visible time, and counts the view once there is enough.
 * @param {Page} [page]
 */
export const dwell = (page) => {
  clearTimeout(timer);
  if (visibleSince) remaining -= Date.now() - visibleSince;
  visibleSince = isVisible() ? Date.now() : 0;
  if (!visibleSince || counted) return;
  if (remaining > 0) {
    timer = setTimeout(update, remaining); // update first notices a silent navigation
  } else if (!all("[data-tally-skip]")[0]) {
    counted = true;
    countView(page);
  }
};
