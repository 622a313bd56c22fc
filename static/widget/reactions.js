// The reader's clicks. Each is saved first, and stays saved until the server has answered for it.

import { emit, isVisible, randomId } from "./browser.js";
import { bar, write } from "./counts.js";
import { renewRetries, update } from "./rounds.js";
import { afterClick, withoutMine } from "./rules.js";
import { load, saveAnswer, saveClick } from "./saved.js";
import { countOf, mine } from "./state.js";

/** The pause after an answer, in which further clicks gather for the next request. */
const gatherFor = 400;

/** @param {string} [why] */
const willPass = (why) => why === "unavailable" || why === "rate_limited";

/**
 * @param {Page} page
 * @param {Kind} kind
 */
export const react = (page, kind) => {
  const saved = load(page._savedAs);
  const shown = Object.fromEntries(bar.kinds.map(({ name }) => [name, countOf(page, name)]));
  saveClick(page._savedAs, saved.click + 1, afterClick(mine(saved), kind), withoutMine(shown, mine(saved)));
  if (saved.answered === undefined) {
    saveAnswer(page._savedAs, { ...saved, ticket: saved.ticket ?? randomId(), answered: 0 });
  }
  page._isDue = true;
  page._why = "";
  renewRetries();
  update();
};

/**
 * Saves what became of a request.
 * @param {Page} page
 * @param {Saved} sent
 * @param {Answers["react"]} [answer]
 */
const settle = (page, sent, answer) => {
  const saved = load(page._savedAs);
  const isStored = answer?.counted || answer?.reason === "unchanged";
  page._why = isStored ? "" : (answer?.reason ?? answer?.code ?? "unavailable");
  // An answer for an earlier click leaves the last one unanswered, even if another tab has sent that:
  // this request may have reached the server after it.
  saved.answered = willPass(page._why) ? 0 : sent.click;
  page._isDue ||= saved.click > sent.click;
  if (isStored) {
    saved.held = answer.mine;
    saved.others = withoutMine(answer.reactions, answer.mine);
    saved.asOf = Date.now();
  }
  saveAnswer(page._savedAs, saved);
};

/**
 * Tells the server all that the reader wants, which is safe to do twice. Requests take turns, unless the
 * page is hidden and so may be about to close.
 * @param {Page} page
 */
export const sendClicks = async (page) => {
  if (!page._isDue || (page._isSending && isVisible())) return;
  page._isDue = false;
  const sent = load(page._savedAs);
  if (!sent.wanted) return;
  page._isSending = true;
  const answer = await write("react", page, { ticket: sent.ticket, mine: sent.wanted });
  settle(page, sent, answer);
  setTimeout(() => {
    page._isSending = false;
    update();
  }, gatherFor);
  update();
  if (answer?.mine) emit("react", answer);
};

/**
 * Says why the last click did not count, unless another tab has since got it through.
 * @param {Page} page
 */
export const messageOf = ({ _why, _savedAs }) =>
  _why && (load(_savedAs).wanted || !willPass(_why)) ? (bar.messages[_why] ?? bar.messages.refused) : "";
