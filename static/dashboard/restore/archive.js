import { get, post } from "../api.js";
import { confirmChange } from "../corrections/confirm.js";
import { say } from "../words.js";
import { compare, scope } from "./sites.js";

async function act() {
  const { sites } = await post("restore/archive", {});
  return sites.map(({ site, views, reactions, days }) => say.gotBack(site, views, reactions, days)).join("\n");
}

async function preview() {
  const { sites } = await get("restore/archive");
  const summary = sites.map(({ site, lacks }) => say.archiveLacks[lacks](site)).join("\n");
  return { summary, body: [compare(sites, say.inArchive)], act };
}

export function restoreArchive() {
  confirmChange({
    title: say.restoreArchiveTitle,
    scope,
    effect: say.restoreArchiveEffect,
    verb: say.restore,
    wide: true,
    preview,
  });
}
