/** @import { Finding } from "./types" */
import { get } from "./api.js";
import { byId, el, withCode } from "./dom.js";
import { sentence } from "./format.js";
import { restoreArchive } from "./restore/archive.js";
import { restoreBackup } from "./restore/backup.js";
import { say } from "./words.js";

const buttons = {
  backup: { textContent: say.restoreBackupButton, onclick: restoreBackup },
  archive: { textContent: say.restoreArchiveButton, onclick: restoreArchive },
};

/** @param {Finding} alert */
function banner({ level, text, fix = "", restore }) {
  const words = el("p", {}, ...withCode(`${sentence(text)}\n${say.toFix(fix)}`));
  return el("div", { className: `problem ${level}` }, words, ...(restore ? [el("button", buttons[restore])] : []));
}

/** Shows what threatens the numbers. If Tally cannot say, the view below tells why. */
export async function loadAlerts() {
  const { alerts = [] } = await get("alerts").catch(() => ({ alerts: [] }));
  byId("alerts").replaceChildren(...alerts.map(banner));
  byId("alerts").hidden = alerts.length === 0;
}
