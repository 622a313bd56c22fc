/** @import { Answers, Period } from "./types" */
import { here } from "./address.js";
import { get } from "./api.js";
import { byId, el } from "./dom.js";
import { number } from "./format.js";
import { caption, chosenPeriod, isForgotten, keptPart, periodName } from "./period.js";
import { showLatest } from "./tasks.js";
import { say } from "./words.js";

const shownAtFirst = 10;
const list = byId("referrer-list");
const toggle = byId("more-referrers");

/**
 * Any reader can send any host, so it is never made a link.
 * @param {string} name
 * @param {number} views
 * @param {number} most
 */
function line(name, views, most) {
  const item = el("li", {}, el("span", {}, name), el("b", {}, number(views)));
  item.style.setProperty("--share", `${(views / most) * 100}%`);
  return item;
}

function fold() {
  const isOpen = toggle.ariaExpanded === "true";
  list.querySelectorAll("li").forEach((item, i) => {
    item.hidden = !isOpen && i >= shownAtFirst;
  });
  toggle.hidden = list.children.length <= shownAtFirst;
  toggle.textContent = isOpen ? say.showFewer : say.showAll(list.children.length);
}

/** @param {Answers["referrers"] & {period: Period, forgotten?: boolean}} answer */
function show({ referrers, other, period, forgotten }) {
  const all = other > 0 ? [...referrers, { host: say.otherReferrers, views: other }] : referrers;
  const most = Math.max(...all.map(({ views }) => views));
  list.replaceChildren(...all.map(({ host, views }) => line(host, views, most)));
  fold();
  byId("referrers-period").textContent = forgotten ? periodName(period) : caption(period);
  const whyEmpty = forgotten ? say.forgotten : say.noReferrers;
  byId("referrers-note").textContent = all.length > 0 ? say.referrersHelp : whyEmpty;
}

const showReferrers = showLatest(byId("referrers-problem"), show, () => {
  for (const id of ["referrer-list", "referrers-period", "referrers-note"]) byId(id).replaceChildren();
  toggle.hidden = true;
});

async function getReferrers() {
  const period = keptPart(chosenPeriod());
  if (isForgotten()) return { referrers: [], other: 0, period, forgotten: true };
  return { ...(await get("referrers", { ...period, path: here().page })), period };
}

export const loadReferrers = () => showReferrers(getReferrers());

toggle.onclick = () => {
  toggle.ariaExpanded = `${toggle.ariaExpanded !== "true"}`;
  fold();
};
