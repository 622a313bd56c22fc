// The widget is one function, update, that brings the document in line with what is known and asks
// for what is not. It writes only what differs, so anything may call it at any time.

import { noteArrival } from "./arrival.js";
import { all, attempt, emit, languageOf, on, script } from "./browser.js";
import { read, readMissing } from "./counts.js";
import { defineElements, showReactions, showTop } from "./elements.js";
import { showNumbers, sortLists } from "./numbers.js";
import { beat, watchInput } from "./online.js";
import { currentPage, nameAddress, pageFor, pages } from "./pages.js";
import { sendClicks } from "./reactions.js";
import { nextRound, retryIfDue, setUpdate } from "./rounds.js";
import { countView, dwell, ignore, obeyHash, restartDwell, setVisitor } from "./views.js";

/** @type {Page | undefined} */
let current;
let barLanguage = "";
let pending = 0;

const update = () => {
  // Waiting for the last card to be parsed keeps the page to one read.
  if (document.readyState === "loading") return;
  attempt(() => {
    const page = currentPage();
    const language = languageOf(all("tally-reactions")[0] ?? document.documentElement);
    if (page !== current) restartDwell();
    if (page !== current || language !== barLanguage) nextRound();
    current = page;
    barLanguage = language;
    retryIfDue();
    Object.values(pages).forEach(sendClicks);
    dwell(page);
    beat();
    readMissing([...showNumbers(page), ...showReactions(page)], language);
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

  setUpdate(update);
  defineElements();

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
  on("readystatechange visibilitychange prerenderingchange storage", update);
  on("pageshow", (event) => /** @type {PageTransitionEvent} */ (event).persisted && refresh());
  watchInput();

  noteArrival();
  obeyHash();
  update();
  emit("ready");
}
