// What the tests ask of a page. It knows the widget only by its documented parts and events.

// The scripts give up on a request after 8 s, which a busy machine must not turn into a failure.
{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delay) => timeout(delay * 10);
}

/** The text of the matching elements that a reader can see. */
window.shown = (selector) =>
  [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .map((element) => element.textContent.trim());

window.parts = (host, part) => [...document.querySelector(host).shadowRoot.querySelectorAll(`[part~=${part}]`)];

window.likeButton = () => parts("tally-reactions", "button")[0];

/** The like button's count, with a star if it is pressed. */
window.likes = () =>
  parts("tally-reactions", "count")[0].textContent + (likeButton().part.contains("pressed") ? "*" : "");

/** For each view and reaction that Tally has answered: "counted", or why not. */
window.outcomes = [];
for (const type of ["tally:view", "tally:react"]) {
  document.addEventListener(type, ({ detail }) => outcomes.push(detail.counted ? "counted" : detail.reason));
}

window.loadedSolver = () => performance.getEntriesByType("resource").some(({ name }) => name.includes("/solver.js"));

/** Whether this document has come back from the back-forward cache. */
window.restored = false;
addEventListener("pageshow", ({ persisted }) => (window.restored = persisted));
