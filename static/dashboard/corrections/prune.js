/** @import { Suspect } from "../types" */
import { get, post } from "../api.js";
import { byId, find, muted, scrollingTable } from "../dom.js";
import { number } from "../format.js";
import { attempt, inWords } from "../tasks.js";
import { toast } from "../toast.js";
import { say } from "../words.js";
import { confirmChange } from "./confirm.js";
import { inSlices, slices } from "./slices.js";

const pagesPerCheck = 50;

const dialog = find("prune-dialog", HTMLDialogElement);
const progress = find("prune-progress", HTMLProgressElement);

/**
 * @typedef {object} Survey what the site has said so far
 * @property {string} host
 * @property {Suspect[]} missing
 * @property {number} unclear
 * @property {number} unasked
 * @property {string} failure why the asking ended early, if it did
 */

/** @param {Suspect[]} pages */
const pathsOf = (pages) => pages.map(({ path }) => path);

/**
 * Asks the site about every suspect, until the owner stops or cancels that.
 * @returns {Promise<Survey>}
 */
async function survey() {
  const { host, total, pages } = await get("prune/suspects");
  /** @type {Survey} */
  const found = { host, missing: [], unclear: 0, unasked: total, failure: "" };
  let stopped = false;
  byId("prune-stop").onclick = () => {
    stopped = true;
    byId("prune-status").textContent = say.stopping;
  };
  progress.max = pages.length;
  for (const paths of slices(pathsOf(pages), pagesPerCheck)) {
    if (stopped || !dialog.open) break;
    progress.value = total - found.unasked;
    byId("prune-status").textContent = say.asked(host, progress.value, pages.length);
    try {
      const { missing, unclear } = await post("prune/check", { paths });
      found.missing.push(...pages.filter(({ path }) => missing.includes(path)));
      found.unclear += unclear;
      found.unasked -= paths.length;
    } catch (error) {
      if (found.missing.length === 0) throw error;
      return { ...found, failure: inWords(error) };
    }
  }
  return found;
}

/**
 * @param {string} label
 * @param {Suspect[]} pages least viewed first; the table begins with those that would be missed most
 */
function table(label, pages) {
  const rows = pages.map(({ path, views, reactions }) => [path, number(views), number(reactions)]);
  return scrollingTable(label, [say.page, say.views, say.reactions], rows.reverse());
}

/**
 * What was found but will not be deleted, and what was not found out.
 * @param {Survey} found
 */
function leftAlone({ missing, unclear, unasked, failure }) {
  const kept = missing.filter(({ kept }) => kept);
  const notes = [unclear > 0 ? say.unclear(unclear) : "", unasked > 0 ? say.unasked(unasked) : "", failure];
  return [
    ...(kept.length > 0 ? [muted(say.keptMissing(kept.length)), table(say.pagesKept, kept)] : []),
    ...notes.filter(Boolean).map(muted),
  ];
}

/** @param {Survey} found */
function offer(found) {
  let doomed = found.missing.filter(({ kept }) => !kept);
  if (doomed.length === 0) {
    toast(say.nothingToDelete);
    byId("prune-report").replaceChildren(...leftAlone(found));
    return;
  }
  /** @param {string[]} paths */
  async function remove(paths) {
    const { deleted } = await post("prune/delete", { paths });
    doomed = doomed.filter(({ path }) => !paths.includes(path)); // for a second try, if a later slice fails
    return deleted;
  }
  confirmChange({
    title: say.inventedPages,
    effect: say.deleteEffect,
    verb: say.delete,
    destroys: true,
    preview: async () => ({
      summary: say.willPrune(doomed.length, found.host),
      body: [table(say.pagesToDelete, doomed), ...leftAlone(found)],
      act: (run) => inSlices(run, pathsOf(doomed), remove, say.deleted),
    }),
  });
}

/** Forgets a report that is out of date, or about another site. */
export const clearPruneReport = () => byId("prune-report").replaceChildren();

async function prune() {
  clearPruneReport();
  byId("prune-status").textContent = say.checking;
  byId("prune-stop").onclick = null;
  progress.removeAttribute("value");
  dialog.showModal();
  try {
    const found = await survey();
    if (!dialog.open) return;
    dialog.close();
    offer(found);
  } finally {
    dialog.close();
  }
}

byId("prune-cancel").onclick = () => dialog.close();
byId("prune").onclick = () => attempt(byId("prune"), byId("prune-problem"), prune);
