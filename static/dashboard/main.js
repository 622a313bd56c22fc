import { loadAlerts } from "./alerts.js";
import { Refusal, session } from "./api.js";
import { byId, closeDialogs, find, onSubmit } from "./dom.js";
import "./import.js";
import { getOverview, loadOverview, showOverview } from "./overview.js";
import { loadPages } from "./pages.js";
import { clearPruneReport } from "./prune.js";
import { keepFresh, stopRefreshing, untilVisible } from "./refresh.js";
import { loadSetup } from "./setup.js";
import { site } from "./site.js";
import { attempt } from "./tasks.js";
import { loadTwins } from "./twins.js";
import { loadUncounted } from "./uncounted.js";

const views = ["overview", "manage", "setup"];
const signInForm = byId("sign-in");
const token = find("token", HTMLInputElement);
const switcher = find("site", HTMLSelectElement);

/** The view on screen. Empty is the sign-in form. */
let current = "";

/** @param {string} view */
function display(view) {
  current = view;
  stopRefreshing();
  closeDialogs();
  signInForm.hidden = view !== "";
  byId("views").hidden = byId("account").hidden = view === "";
  for (const name of views) byId(`${name}-view`).hidden = name !== view;
  for (const link of byId("views").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  if (view === "overview") keepFresh(reload);
  if (view === "") {
    byId("alerts").hidden = true;
    token.focus();
  }
}

/** Loads what the view on screen needs beyond the overview. */
function loadDetails() {
  loadAlerts();
  if (current === "overview") loadPages();
  if (current === "overview") loadUncounted();
  if (current === "manage") loadTwins();
  if (current === "setup") loadSetup();
}

function reload() {
  if (current !== "setup") loadOverview();
  loadDetails();
}

/** The view that the address names or, failing that, the one that has something to show. */
function wantedView() {
  const hasData = site.overview?.pages || site.overview?.views;
  return views.find((view) => location.hash === `#${view}`) ?? (hasData ? "overview" : "setup");
}

/** The first overview also tests the token, so a wrong one costs a single guess. */
async function enter() {
  const overview = getOverview();
  await overview.catch((error) => {
    // With no Redis the token was still right, and the set-up view says what to do.
    if (error instanceof Refusal && error.status === 503) return;
    display("");
    throw error;
  });
  token.value = "";
  await showOverview(overview);
  display(wantedView());
  loadDetails();
}

/** @param {() => Promise<void>} work */
const signingIn = (work) => attempt(signInForm, byId("sign-in-problem"), work);

onSubmit(signInForm, () =>
  signingIn(() => {
    session.start(token.value.trim());
    return enter();
  }),
);

session.onRefused = (why) => {
  session.end();
  display("");
  byId("sign-in-problem").textContent = why;
};

byId("sign-out").onclick = () => {
  session.end();
  location.reload(); // which leaves none of the numbers in the page
};

switcher.onchange = async () => {
  session.site = switcher.value;
  byId("main").inert = true; // what is on screen still belongs to the other site
  clearPruneReport();
  await Promise.all([loadOverview(), ...(current === "overview" ? [loadPages(0), loadUncounted()] : [loadDetails()])]);
  byId("main").inert = false;
};

site.onChanged = reload;

addEventListener("hashchange", () => {
  if (current === "") return;
  display(wantedView());
  reload();
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

if (session.token()) signingIn(() => untilVisible().then(enter));
else display("");
