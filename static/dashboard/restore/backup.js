/** @import { Preview, Query, RestoredSite } from "../types" */
import { dryRun, post, Refusal } from "../api.js";
import { confirmChange } from "../corrections/confirm.js";
import { answersIn, ask } from "../corrections/questions.js";
import { el, withCode } from "../dom.js";
import { filePicker, forUpload } from "../files.js";
import { say } from "../words.js";
import { compare, scope } from "./sites.js";

/**
 * @param {HTMLElement} choices
 * @param {string[]} sites in the backup
 */
function askWhichSite(choices, sites) {
  if (sites.length < 2 || choices.querySelector("[name=only]")) return;
  /** @type {[string, Query][]} */
  const each = sites.map((only) => [say.onlySite(only), { only }]);
  ask(choices, "only", say.whichSites, "radio", [[say.allSites, {}], ...each]);
  choices.querySelector("[name=only]")?.setAttribute("checked", "");
}

/** @param {HTMLElement} choices */
const askForMode = (choices) =>
  ask(choices, "mode", say.whichMode, "radio", [
    [say.addBackup, { mode: "add" }],
    [say.replaceWithBackup, { mode: "replace" }],
  ]);

/**
 * @param {RestoredSite} site
 * @param {boolean} replaces
 */
function foretell({ site, held, saved, wasThere, resumes }, replaces) {
  if (wasThere) return say.hasBackupAlready(site);
  if (resumes) return say.willResume(site);
  if (replaces && held.pages + held.views > 0) return say.willReplace(site, held.views, saved.views);
  return say.willRestore(site, held.views, held.views + saved.views);
}

/** @param {RestoredSite} site */
const notesOn = ({ site, notes }) =>
  notes.map((note) => el("p", { className: "muted" }, ...withCode(say.restoreNotes[note](site))));

/** @param {RestoredSite} site */
const outcome = ({ site, saved, wasThere }) =>
  wasThere ? say.hasBackupAlready(site) : say.restored(site, saved.pages, saved.views);

/**
 * @param {Blob} file
 * @param {HTMLElement} choices where to ask what is still to be decided
 * @returns {Promise<Preview>}
 */
async function preview(file, choices) {
  const decided = answersIn(choices);
  try {
    const { sites, backupSites, savedAt, plan } = await dryRun("restore", file, decided);
    askWhichSite(choices, backupSites);
    async function act() {
      const done = await post("restore", file, { ...decided, plan });
      return done.sites.map(outcome).join("\n");
    }
    const replaces = decided.mode === "replace";
    return {
      summary: [say.backupMade(savedAt), ...sites.map((site) => foretell(site, replaces))].join("\n"),
      doubtful: replaces,
      body: [compare(sites, say.inBackup), ...sites.flatMap(notesOn)],
      act: sites.some(({ wasThere }) => !wasThere) ? act : undefined,
    };
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.backupSites)) throw error;
    askWhichSite(choices, error.problem.backupSites);
    askForMode(choices);
    if (error.problem.code !== "not_empty") throw error;
    return { summary: `${error.message}\n${say.chooseToGoOn}` };
  }
}

/** Asks for a backup, and then what to do with it. */
export const restoreBackup = filePicker("restore-file", (file) => {
  const upload = forUpload(file);
  const choices = el("div", { id: "restore-choices", className: "stack" });
  choices.onchange = confirmChange({
    title: say.restoreTitle(file.name),
    scope,
    effect: say.restoreEffect,
    fields: [choices],
    isFilledIn: true,
    verb: say.restore,
    wide: true,
    preview: async () => preview(await upload, choices),
  });
});
