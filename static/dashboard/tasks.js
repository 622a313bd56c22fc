/** @param {unknown} error */
export const inWords = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Makes a function that shows an answer, or says why there is none.
 * An answer that a later request has overtaken is dropped.
 * @template Answer
 * @param {HTMLElement} problem where a failure is told
 * @param {(answer: Answer) => unknown} show may give a promise, which is waited for
 * @param {(error: unknown) => void} clear removes what a failure makes untrue
 * @returns {(pending: Promise<Answer>) => Promise<void>}
 */
export function showLatest(problem, show, clear) {
  let latest = 0;
  return async (pending) => {
    const turn = ++latest;
    try {
      const answer = await pending;
      if (turn !== latest) return;
      problem.replaceChildren();
      await show(answer);
    } catch (error) {
      if (turn !== latest) return;
      problem.textContent = inWords(error);
      clear(error);
    }
  };
}

/**
 * Does a control's work, unless it is already under way, and tells of a failure.
 * The control is not disabled meanwhile, which would take the keyboard's focus from it.
 * @param {HTMLElement} control
 * @param {HTMLElement} problem
 * @param {() => Promise<unknown>} work
 */
export async function attempt(control, problem, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  problem.replaceChildren();
  try {
    await work();
  } catch (error) {
    problem.textContent = inWords(error);
  } finally {
    control.ariaBusy = null;
  }
}
