// Keeps the screen in line with the address.

/** @import { Overview, Place } from "./types" */
import { addressOf, amend, go, here } from "./address.js";
import { loadAlerts } from "./alerts.js";
import { get, session } from "./api.js";
import { clearPruneReport } from "./corrections/prune.js";
import { loadTwins } from "./corrections/twins.js";
import { byId, closeDialogs, el, find, nameTab } from "./dom.js";
import { showTools } from "./manage.js";
import { failOverview, loadOverview } from "./overview.js";
import { linkTo, rewindPages } from "./pages.js";
import { chartPeriod, showPeriod } from "./period.js";
import { keepFresh, stopRefreshing } from "./refresh.js";
import { loadSetup } from "./setup.js";
import { site } from "./site.js";
import { showLatest } from "./tasks.js";
import { readTitlesOnce } from "./titles.js";
import { say } from "./words.js";

const defaultSite = "default";
const switcher = find("site", HTMLSelectElement);

/** @type {Place | undefined} none while the sign-in form is shown */
let shown;

export const isSignedIn = () => shown !== undefined;

/** Every view begins with the overview, which says what the site is. */
export function getOverview() {
  session.site = here().site;
  return get("overview", chartPeriod());
}

/** @param {Overview} overview */
async function showSite(overview) {
  site.overview = overview;
  if (switcher.length !== overview.sites.length) {
    switcher.replaceChildren(...overview.sites.map((name) => el("option", {}, name)));
  }
  switcher.value = overview.site;
  switcher.hidden = overview.sites.length < 2;
  byId("tools").hidden = false;
  showTools(overview);
  if (shown?.view === "overview") await loadOverview(overview);
  if (shown?.view === "manage") loadTwins();
  if (shown?.view !== "setup") readTitlesOnce();
}

/** @param {unknown} error */
function clearSite(error) {
  site.overview = undefined;
  switcher.value = here().site || defaultSite;
  byId("tools").hidden = true;
  failOverview(error);
}

const showLatestSite = showLatest(byId("manage-problem"), showSite, clearSite);

/** Loads the view on screen. */
export async function reload(overview = getOverview()) {
  loadAlerts();
  if (shown?.view === "setup") loadSetup();
  await showLatestSite(overview);
}

/**
 * @param {boolean} isStale whether the screen awaits the answers for a new address
 * @param {boolean} isForeign whether it may still show another site or page, and so must not be acted on
 */
function markStale(isStale, isForeign = false) {
  byId("main").classList.toggle("stale", isStale);
  byId("main").inert = isForeign;
}

/** @param {Place | undefined} place */
export function display(place) {
  shown = place;
  stopRefreshing();
  closeDialogs();
  byId("sign-in").hidden = isSignedIn();
  byId("views").hidden = byId("account").hidden = !isSignedIn();
  byId("alerts").hidden ||= !isSignedIn();
  markStale(false);
  for (const link of byId("views").querySelectorAll("a")) {
    const view = /** @type {Place["view"]} */ (link.dataset.view);
    link.href = addressOf({ view, page: "" });
    link.ariaCurrent = view === place?.view ? "page" : null;
    byId(`${view}-view`).hidden = view !== place?.view;
  }
  byId("to-manage").setAttribute("href", addressOf({ view: "manage", page: "" }));
  byId("all-pages").setAttribute("href", addressOf({ page: "" }));
  showPeriod();
  if (place?.view !== "overview") nameTab(place?.view ? say[place.view] : say.signIn);
  if (place?.view === "overview") keepFresh(() => reload());
}

/**
 * Takes the keyboard and the eye to a page that was opened, or back to its row.
 * @param {Place} from
 * @param {Place} to
 */
function follow(from, to) {
  const hasLostFocus = document.activeElement === document.body || !document.activeElement?.checkVisibility();
  if (to.view !== "overview") return;
  if (from.page !== to.page) {
    const row = to.page ? undefined : linkTo(from.page);
    if (!row) scrollTo(0, 0);
    (row ?? byId("subject")).focus();
  } else if (from.day && !to.day && hasLostFocus) {
    byId("plot").focus({ preventScroll: true });
  }
}

/** Shows what the address names. */
export async function arrive(overview = getOverview()) {
  if (here().view === "") amend({ view: "overview" });
  const [from, to, wasInert] = [shown, here(), byId("main").inert];
  display(to);
  if (from?.site !== to.site) clearPruneReport();
  if (from?.site !== to.site || from.days !== to.days || from.day !== to.day) rewindPages();
  const isSameSubject = !wasInert && from?.view === to.view && from.site === to.site && from.page === to.page;
  if (to.view !== "setup") markStale(true, !isSameSubject);
  await reload(overview);
  if (shown !== to) return;
  markStale(false);
  if (from) follow(from, to);
}

switcher.onchange = () => go({ site: switcher.value === defaultSite ? "" : switcher.value, page: "" });
site.onChanged = () => isSignedIn() && reload();
addEventListener("hashchange", () => isSignedIn() && arrive());
