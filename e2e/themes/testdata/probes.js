{
  const QUIET_MS = 300;
  const realFetch = window.fetch;
  let pending = 0;
  let lastAnswer = Infinity;

  window.fetch = (...request) => {
    pending++;
    return realFetch(...request).finally(() => {
      pending--;
      lastAnswer = performance.now();
    });
  };

  /** Whether the page has had its answers, and time to act on them. No theme signals that it gave up. */
  window.settled = () => pending === 0 && performance.now() - lastAnswer > QUIET_MS;

  /**
   * What a reader sees in each element: nothing if it is hidden.
   * @param {string[]} selectors
   * @returns {string[]}
   */
  window.shown = (selectors) =>
    selectors.flatMap((selector) =>
      [...document.querySelectorAll(selector)].map((element) =>
        element.checkVisibility() ? element.textContent.trim() : "",
      ),
    );
}
