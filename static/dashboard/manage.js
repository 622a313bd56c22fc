/** @import { Overview } from "./types" */
import { request } from "./api.js";
import { deletePages, hidePages, mergePages, setSite, unhidePages } from "./corrections.js";
import { byId, el, find, onSubmit, toast } from "./dom.js";
import { site } from "./site.js";
import { attempt } from "./tasks.js";

/** @param {Overview} overview */
export function showRules({ hidden, moved }) {
  /** @param {string} pattern */
  const unhide = (pattern) =>
    el("button", { className: "quiet", ariaLabel: `Unhide ${pattern}`, onclick: () => unhidePages(pattern) }, "Unhide");
  byId("hidden-list").replaceChildren(
    ...hidden.map((pattern) => el("li", {}, el("code", {}, pattern), unhide(pattern))),
  );
  byId("moved-list").replaceChildren(...moved.map(({ from, to }) => el("li", {}, el("code", {}, `${from} → ${to}`))));
}

/**
 * A plain link could not carry the token. The file is saved only once all of it has arrived.
 * @param {string} format
 */
async function download(format) {
  const response = await request("export", { format });
  const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1] ?? "tally";
  const file = await response.blob().catch(() => {
    throw new Error("The download broke off, so nothing was saved. Try again.");
  });
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Downloaded ${name}.`);
}

for (const format of ["backup", "csv"]) {
  const button = byId(`download-${format}`);
  button.onclick = () => attempt(button, byId("download-problem"), () => download(format));
}

byId("hide-pages").onclick = () => hidePages();
byId("merge-pages").onclick = () => mergePages();
byId("set-site").onclick = () => site.overview && setSite(site.overview);
onSubmit(byId("delete-pages"), () =>
  attempt(byId("delete-pages"), byId("delete-problem"), () =>
    deletePages(find("delete-pattern", HTMLInputElement).value),
  ),
);
