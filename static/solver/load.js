// The part of answering a challenge that is bundled into the widget and the Busuanzi script. The rest
// is in main.js, which most readers never need.

/**
 * Sends a view or a reaction, and proves it if Tally asks. If that fails, the result is the answer
 * with the challenge, which still has the page's numbers.
 * @template {Outcome | undefined} Answer
 * @param {Send<Answer>} send
 * @param {(route: string) => string} urlOf gives the absolute address of one of Tally's routes
 * @returns {Promise<Answer>}
 */
export const sendAndProve = async (send, urlOf) => {
  const answer = await send();
  if (!answer?.challenge) return answer;
  try {
    // Unlike a new script tag, import() needs no Trusted Types policy. It takes no signal, hence the race.
    /** @type {typeof import("./main.js")} */
    const solver = await Promise.race([
      import(urlOf("solver.js")),
      new Promise((_, reject) => setTimeout(reject, 8000)),
    ]);
    return (await solver.prove(answer, send)) ?? answer;
  } catch {
    return answer;
  }
};
