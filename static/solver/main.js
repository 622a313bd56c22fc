// The module at /solver.js, which a page loads only when Tally has challenged it. Other people's front
// ends and old copies of the widget import it too, so its exports must stay as they are.

import { search } from "./search.js";

const maxProofs = 3;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Resolves to a challenge's proof. Challenges take turns, so that the first is not slowed by the rest.
 * @param {Challenge} challenge
 */
export const solve = (challenge) => {
  const proof = queue.then(() => search(challenge));
  queue = proof.catch(() => {});
  return proof;
};

/**
 * Sends a challenged request again with a proof, and resolves to the last answer. A proof can itself
 * be met with a challenge, as when it has expired or the reader's address has changed.
 * @template {Outcome | undefined} Answer
 * @param {Answer} answer
 * @param {Send<Answer>} send
 */
export const prove = async (answer, send) => {
  for (let proofs = 0; answer?.challenge && proofs < maxProofs; proofs++) {
    answer = await send(await solve(answer.challenge));
  }
  return answer;
};
