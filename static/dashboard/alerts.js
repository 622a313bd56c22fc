/** @import { Finding } from "./types" */
import { get } from "./api.js";
import { byId, el, withCode } from "./dom.js";
import { sentence } from "./format.js";
import { say } from "./words.js";

/** @param {Finding} alert */
function banner({ level, text, fix = "" }) {
  return el("p", { className: `problem ${level}` }, ...withCode(`${sentence(text)}\n${say.toFix(fix)}`));
}

/** Shows what threatens the numbers. If Tally cannot say, the view below tells why. */
export async function loadAlerts() {
  const { alerts = [] } = await get("alerts").catch(() => ({ alerts: [] }));
  byId("alerts").replaceChildren(...alerts.map(banner));
  byId("alerts").hidden = alerts.length === 0;
}
