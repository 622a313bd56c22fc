// Busuanzi has no export, so Tally asks it about one page after another. The answers are then imported as a file would be.

/** @import { BusuanziAnswer, Preview, Run } from "../types" */
import { get, post, Refusal, service } from "../api.js";
import { confirmChange, Explained } from "../corrections/confirm.js";
import { answersIn } from "../corrections/questions.js";
import { byId, el, muted } from "../dom.js";
import { site } from "../site.js";
import { inWords } from "../tasks.js";
import { say } from "../words.js";
import { previewImport } from "./import.js";

/** One site's answers so far, oldest first. Asking adds a view at Busuanzi, so they outlast the tab until they are imported. */
class Answers {
  key = `tally-busuanzi ${service} ${site.overview?.site}`;

  /** @returns {Record<string, BusuanziAnswer>} by address */
  all() {
    return JSON.parse(localStorage.getItem(this.key) ?? "{}");
  }

  /**
   * @param {string} page
   * @param {BusuanziAnswer} answer
   */
  keep(page, answer) {
    const all = this.all();
    localStorage.setItem(this.key, JSON.stringify({ ...all, [page]: all[page] ?? answer })); // the first is the true one
  }

  forget() {
    localStorage.removeItem(this.key);
  }

  /** @param {string[]} pages */
  asFile(pages) {
    const listed = new Set(pages);
    const kept = Object.entries(this.all()).filter(([page]) => listed.has(page));
    return new Blob(kept.map(([page, answer]) => `${JSON.stringify({ page, ...answer })}\n`));
  }
}

/**
 * Tally makes the pause before each try, and says when to give up.
 * @param {string} page
 * @param {Run} run
 */
async function ask(page, run) {
  for (let failures = 0; ; failures++) {
    try {
      return await post("busuanzi/ask", { page, failures });
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.retry) || run.isStopped()) throw error;
    }
  }
}

/**
 * @param {string[]} pages
 * @param {Answers} answers
 * @param {HTMLProgressElement} bar
 * @param {Run} run
 */
async function readAll(pages, answers, bar, run) {
  const known = answers.all();
  const unread = pages.filter((page) => !Object.hasOwn(known, page));
  const soFar = () => say.readOfPages(bar.value, pages.length);
  bar.value = pages.length - unread.length;
  for (const page of unread) {
    if (run.isStopped()) return say.stopped(`${soFar()} ${say.busuanziResumes}`);
    run.report(`${soFar()} ${say.keepTabOpen}`);
    try {
      const isReadInAnotherTab = Object.hasOwn(answers.all(), page);
      if (!isReadInAnotherTab) answers.keep(page, await ask(page, run));
    } catch (error) {
      throw new Explained(`${inWords(error)}\n${soFar()} ${say.busuanziResumes}`);
    }
    bar.value++;
  }
  return soFar();
}

/**
 * @param {string[]} pages
 * @param {Answers} answers
 */
function importAnswers(pages, answers) {
  const file = answers.asFile(pages);
  const choices = el("div", { id: "import-choices", className: "stack" });

  /** @returns {Promise<Preview>} */
  async function preview() {
    const { act, ...shown } = await previewImport(file, { ...answersIn(choices), format: "busuanzi" }, choices);
    /** @param {string} outcome */
    const forgetting = (outcome) => {
      answers.forget();
      return outcome;
    };
    return { ...shown, act: act && ((run) => act(run).then(forgetting)) };
  }

  choices.onchange = confirmChange({
    title: say.busuanziTitle,
    effect: say.importEffect,
    fields: [choices],
    isFilledIn: true,
    verb: say.import,
    wide: true,
    preview,
  });
}

byId("from-busuanzi").onclick = () => {
  const answers = new Answers();
  const sitemap = el("input", {
    name: "sitemap",
    value: "sitemap.xml",
    required: true,
    spellcheck: false,
    autocapitalize: "off",
  });
  const afresh = el("input", { type: "checkbox" });
  const hasAnswers = Object.keys(answers.all()).length > 0;
  /** @type {string[]} */
  let reading = [];

  /** @returns {Promise<Preview>} */
  async function preview() {
    const { pages } = await get("busuanzi/pages", { sitemap: sitemap.value.trim() });
    const known = afresh.checked ? {} : answers.all();
    const read = pages.filter((page) => Object.hasOwn(known, page)).length;
    const bar = el("progress", { max: pages.length, value: read, ariaLabel: say.pagesRead });
    /** @param {Run} run */
    function act(run) {
      if (afresh.checked) answers.forget();
      afresh.checked = false; // so that a second try goes on from the first
      reading = pages;
      return readAll(pages, answers, bar, run);
    }
    return { summary: say.willRead(pages.length, pages[0], pages.length - read), body: [bar], act };
  }

  afresh.onchange = confirmChange({
    title: say.busuanziTitle,
    effect: say.busuanziEffect,
    fields: [
      el("label", {}, say.sitemap, sitemap),
      muted(say.sitemapHelp),
      ...(hasAnswers ? [el("label", { className: "choice" }, afresh, say.readAfresh)] : []),
    ],
    isFilledIn: true,
    verb: say.startReading,
    preview,
    next: () => importAnswers(reading, answers),
  });
};
