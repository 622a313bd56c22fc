/** @import { Overview } from "./types" */
import { request } from "./api.js";
import { deletePages } from "./corrections/delete.js";
import { hidePages, unhidePages } from "./corrections/hide.js";
import { mergePages } from "./corrections/merge.js";
import { setSite } from "./corrections/set.js";
import { byId, el } from "./dom.js";
import { forUpload, TooLarge } from "./files.js";
import { restoreArchive } from "./restore/archive.js";
import { restoreBackup } from "./restore/backup.js";
import { site } from "./site.js";
import { attempt } from "./tasks.js";
import { toast } from "./toast.js";
import { say } from "./words.js";

/** @param {Overview} overview */
export function showTools({ hidden, moved, hasArchive }) {
  byId("restore-archive").hidden = !hasArchive;
  /** @param {string} pattern */
  const unhide = (pattern) =>
    el(
      "button",
      { className: "quiet", ariaLabel: say.unhideTitle(pattern), onclick: () => unhidePages(pattern) },
      say.unhide,
    );
  byId("hidden-list").replaceChildren(
    ...hidden.map((pattern) => el("li", {}, el("code", {}, pattern), unhide(pattern))),
  );
  byId("moved-list").replaceChildren(...moved.map(({ from, to }) => el("li", {}, el("code", {}, `${from} → ${to}`))));
}

/**
 * The owner should learn now, and not after a loss, that a backup is too large to come back this way.
 * @param {Blob} backup
 */
async function checkRestorable(backup) {
  await forUpload(backup).catch((error) => {
    throw error instanceof TooLarge ? new Error(say.backupTooLarge) : error;
  });
}

/**
 * A plain link could not carry the token. The file is saved only once all of it has arrived.
 * @param {string} format
 */
async function download(format) {
  const response = await request("export", { format });
  const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1] ?? "tally";
  const file = await response.blob().catch(() => {
    throw new Error(say.downloadBroke);
  });
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(say.downloaded(name));
  if (format === "backup") await checkRestorable(file);
}

for (const format of ["backup", "csv"]) {
  const button = byId(`download-${format}`);
  button.onclick = () => attempt(button, byId("download-problem"), () => download(format));
}

byId("restore-backup").onclick = restoreBackup;
byId("restore-archive").onclick = restoreArchive;
byId("hide-pages").onclick = () => hidePages();
byId("merge-pages").onclick = () => mergePages();
byId("set-site").onclick = () => site.overview && setSite(site.overview);
byId("delete-pages").onclick = () => deletePages();
