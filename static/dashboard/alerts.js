/** @import { Finding } from "./types" */
import { get } from "./api.js";
import { byId, el } from "./dom.js";

/** @param {Finding} alert */
function banner({ level, text, fix }) {
  const words = `${text[0]?.toUpperCase()}${text.slice(1)}.\nTo fix it: ${fix}`;
  // Every second part was between backticks, and is a command.
  const parts = words.split("`").map((part, i) => (i % 2 ? el("code", {}, part) : part));
  return el("p", { className: `problem ${level}` }, ...parts);
}

/** Shows what threatens the numbers. If Tally cannot say, the view below tells why. */
export async function loadAlerts() {
  const { alerts = [] } = await get("alerts").catch(() => ({ alerts: [] }));
  byId("alerts").replaceChildren(...alerts.map(banner));
  byId("alerts").hidden = alerts.length === 0;
}
