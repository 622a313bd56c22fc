// The widget is one function, update, that brings the document in line with what is known and asks
// for what is not. It writes only what differs, so anything may call it at any time.

import { attempt, emit, on, script } from "./browser.js";
import { nextRound, read, readMissing } from "./counts.js";
import { showReactions, showTop } from "./elements.js";
import { showNumbers, sortLists } from "./numbers.js";
import { beat, watchInput } from "./online.js";
import { currentPage, nameAddress, pageFor } from "./pages.js";
import { countView, dwell, ignore, obeyHash, restartDwell, setVisitor } from "./views.js";

/** @type {Page | undefined} */
let current;
let pending = 0;

const update = () => {
  // Waiting for the last card to be parsed keeps the page to one read.
  if (document.readyState === "loading") return;
  attempt(() => {
    const page = currentPage();
    if (page !== current) {
      current = page;
      nextRound();
      restartDwell();
    }
    dwell(page, update);
    beat(update);
    readMissing([...showNumbers(page), ...showReactions(page, update)]);
    sortLists();
    showTop();
  });
};

/** Lets a burst of changes, such as a router's, finish first. */
const updateSoon = () => {
  if (pending) return;
  pending = setTimeout(() => {
    pending = 0;
    update();
  }, 50);
};

const refresh = () => {
  nextRound();
  update();
};

// An element with the id "tally" is window.tally too.
if (!window.tally?.view) {
  window.tally = {
    view: (page) => countView(attempt(() => pageFor(page))),
    counts: read,
    refresh,
    setVisitor,
    ignore,
  };

  // update does their drawing. Being defined lets a page's CSS tell that the script has loaded.
  for (const name of ["tally-reactions", "tally-top"]) {
    attempt(() => customElements.define(name, class extends HTMLElement {}));
  }

  nameAddress(script);
  // A router that runs the tag again may have given it the new page's name.
  on(
    "load",
    ({ target }) => {
      const tag = /** @type {HTMLScriptElement} */ (target);
      if (tag === script || tag.src !== script.src) return;
      nameAddress(tag);
      updateSoon();
    },
    document,
  );

  // pushState is not patched, as a router may hold the original. Its effects are watched instead.
  new MutationObserver(updateSoon).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter:
      "data-views-path data-views-slug data-tally data-tally-page data-tally-page-slug data-tally-sort data-tally-format lang path slug by period limit prefix".split(
        " ",
      ),
  });
  on("popstate", updateSoon); // a change of hash fires it too
  on("hashchange", obeyHash);
  attempt(() => on("currententrychange", updateSoon, window.navigation));
  on("readystatechange visibilitychange prerenderingchange tally:counts tally:view", update);
  on("pageshow", (event) => /** @type {PageTransitionEvent} */ (event).persisted && refresh());
  watchInput(update);

  obeyHash();
  update();
  emit("ready");
}
