// The reader's own reactions: what they clicked, and bringing the server in line with it.

import { attempt, emit, randomId } from "./browser.js";
import { kinds, write } from "./counts.js";
import { afterClick, lead } from "./rules.js";

/**
 * Reads storage every time, since another tab may have the same page open.
 * @param {Page} page
 * @returns {Holding}
 */
const holding = (page) =>
  attempt(() => JSON.parse(localStorage[`tally:page:${page._name}`])) ?? (page._holding ??= [randomId(), {}]);

/**
 * @param {Page} page
 * @param {Holding} value
 */
const keep = (page, value) => {
  page._holding = value;
  attempt(() => (localStorage[`tally:page:${page._name}`] = JSON.stringify(value)));
};

/**
 * Returns the reader's reactions, as if the server had accepted every click.
 * @param {Page} page
 */
export const mine = (page) => page._wanted ?? holding(page)[1];

/**
 * Returns a kind's count on the same assumption.
 * @param {Page} page
 * @param {string} name
 */
export const expectedCount = (page, name) => Math.max(0, page._counts[name] + lead(mine(page), holding(page)[1], name));

/**
 * Sends one step at a time until the server holds what is wanted, or refuses. Clicks that cancel out
 * while a step is under way are never sent, which spares the reader's rate limit.
 * @param {Page} page
 * @param {() => void} update
 */
const catchUp = async (page, update) => {
  for (;;) {
    const [ticket, held] = holding(page);
    /** @param {number} sign */
    const differing = (sign) => kinds.find(({ name }) => lead(mine(page), held, name) * sign > 0)?.name;
    // Giving comes first: the server then takes back an excluded kind in the same step.
    const delta = differing(1) ? 1 : -1;
    const kind = differing(delta);
    if (!kind) break;
    keep(page, [ticket, held]);
    const answer = await write("react", page, { kind, delta, ticket });
    if (!answer) break;
    // A click that is turned away, as when the allowance is used up, gets an empty `mine` whatever the ticket holds.
    const nowHeld = answer.counted || answer.reason === "unchanged" ? answer.mine : held;
    keep(page, [ticket, nowHeld]);
    emit("react", answer);
    if (!lead(nowHeld, held, kind)) break;
  }
  page._wanted = undefined;
  update();
};

/**
 * @param {Page} page
 * @param {Kind} kind
 * @param {() => void} update
 */
export const react = (page, kind, update) => {
  const busy = page._wanted;
  page._wanted = afterClick(mine(page), kind);
  if (!busy) catchUp(page, update);
  update();
};
