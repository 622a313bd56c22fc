/** @import { Suspect } from "./types" */
import { get, post } from "./api.js";
import { confirmChange } from "./confirm.js";
import { byId, find, muted, scrollingTable, toast } from "./dom.js";
import { count, number } from "./format.js";
import { site } from "./site.js";
import { attempt, inWords } from "./tasks.js";

// What one request may hold.
const pagesPerCheck = 50;
const bytesPerBody = 15_000;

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

/**
 * Splits pages into lists of paths that each fit one request.
 * @param {Suspect[]} pages
 */
function* slices(pages, most = Infinity) {
  /** @type {string[]} */
  let paths = [];
  let bytes = 0;
  for (const { path } of pages) {
    const size = new TextEncoder().encode(`${JSON.stringify(path)},`).length;
    if (paths.length === most || bytes + size > bytesPerBody) {
      yield paths;
      [paths, bytes] = [[], 0];
    }
    paths.push(path);
    bytes += size;
  }
  if (paths.length > 0) yield paths;
}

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
    byId("prune-status").textContent = "Stopping…";
  };
  progress.max = pages.length;
  for (const paths of slices(pages, pagesPerCheck)) {
    if (stopped || !dialog.open) break;
    progress.value = total - found.unasked;
    byId("prune-status").textContent =
      `Asked ${host} about ${number(progress.value)} of ${count(pages.length, "page")}.`;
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
  return scrollingTable(label, ["Page", "Views", "Reactions"], rows.reverse());
}

/** @param {Survey} found */
function leftAlone({ unclear, unasked, failure }) {
  const notes = [
    unclear > 0 && `The site gave no clear answer about ${count(unclear, "page")}.`,
    unasked > 0 && `It has yet to be asked about ${count(unasked, "page")}.`,
    failure,
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {Suspect[]} pages */
async function remove(pages) {
  let deleted = 0;
  try {
    for (const paths of slices(pages)) deleted += (await post("prune/delete", { paths })).deleted;
  } catch (error) {
    if (deleted > 0) site.onChanged();
    throw deleted > 0 ? new Error(`Deleted ${count(deleted, "page")}, and then: ${inWords(error)}`) : error;
  }
  return `Deleted ${count(deleted, "page")}.`;
}

/** @param {Survey} found */
function offer(found) {
  const doomed = found.missing.filter(({ kept }) => !kept);
  const kept = found.missing.filter(({ kept }) => kept);
  const notes = leftAlone(found);
  const rest = notes ? [muted(notes)] : [];
  if (kept.length > 0) {
    const why = `Kept: ${count(kept.length, "missing page")} with imported or large counts. If a post has moved, merge it; if not, delete it by name.`;
    rest.unshift(muted(why), table("Pages that are kept", kept));
  }
  if (doomed.length === 0) {
    toast("There is nothing to delete.");
    byId("prune-report").replaceChildren(...rest);
    return;
  }
  confirmChange({
    title: `Delete ${count(doomed.length, "page")} that ${found.host} does not have?`,
    effect: `This cannot be undone. Their views and reactions leave the totals of the site “${site.overview?.site}”.`,
    body: [table("Pages to delete", doomed), ...rest],
    verb: "Delete",
    destroys: true,
    act: () => remove(doomed),
  });
}

/** Forgets a report that is out of date, or about another site. */
export const clearPruneReport = () => byId("prune-report").replaceChildren();

async function prune() {
  clearPruneReport();
  byId("prune-status").textContent = "Looking for pages to ask about…";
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

byId("prune").onclick = () => attempt(byId("prune"), byId("prune-problem"), prune);
