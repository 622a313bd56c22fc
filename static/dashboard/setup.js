/** @import { Setup } from "./types" */
import { get, service } from "./api.js";
import { byId, el, muted, withCode } from "./dom.js";
import { number } from "./format.js";
import { showLatest } from "./tasks.js";
import { toast } from "./toast.js";
import { say } from "./words.js";

const snippet = `<script async src="${service}/widget.js"></script>\n<span data-tally="views" hidden></span>`;
const levels = ["fault", "warning", "ok"];

/** @param {Setup["findings"]} findings */
function checks(findings) {
  const worstFirst = levels.flatMap((level) => findings.filter((finding) => finding.level === level));
  const items = worstFirst.map(({ subject, level, text, fix }) => {
    const words = el("div", {}, el("b", {}, subject), muted(text));
    if (fix) words.append(el("p", {}, ...withCode(say.toFix(fix))));
    return el("li", {}, words, el("span", { className: `level ${level}` }, say.levels[level]));
  });
  return el("ul", { className: "list findings" }, ...items);
}

/** @param {Setup["refused"]} refused */
function origins(refused) {
  if (refused.length === 0) return [muted(say.noneRefused)];
  const items = refused.map(({ host, count, last }) =>
    el("li", {}, el("div", {}, el("code", {}, host), muted(say.refusedTimes(count, last)))),
  );
  return [muted(say.refusedHelp), el("ul", { className: "list" }, ...items)];
}

/** @param {Setup["commands"]} commands */
function usage(commands) {
  if (!commands) return [muted(say.noCommandCount)];
  const { month, free } = commands;
  return [
    el("p", {}, el("b", { className: "figure" }, number(month))),
    el("progress", { value: month, max: free, ariaLabel: say.freePlanUse }),
    el("p", { className: month > free ? "problem" : "" }, say.ofFreePlan(month, free)),
    muted(say.commandsBasis),
  ];
}

/** @param {Setup["previews"]} previews */
function aboutPreviews(previews) {
  if (previews?.counted) return say.previewsCount;
  return previews?.count ? say.previewsSeen(previews.count) : say.previewsDoNotCount;
}

/** @param {string} text */
function fillWith(text) {
  for (const id of ["findings", "refused", "commands"]) byId(id).replaceChildren(muted(text));
}

const showSetup = showLatest(
  byId("setup-problem"),
  /** @param {Setup} setup */
  ({ findings, refused, commands, previews }) => {
    byId("previews").replaceChildren(...withCode(aboutPreviews(previews)));
    byId("previews").className = previews?.count ? "problem warning" : "muted";
    byId("findings").replaceChildren(checks(findings));
    byId("refused").replaceChildren(...origins(refused));
    byId("commands").replaceChildren(...usage(commands));
  },
  () => fillWith(say.notChecked),
);

export function loadSetup() {
  fillWith(say.checking);
  return showSetup(get("setup"));
}

byId("snippet").textContent = snippet;
byId("check-again").onclick = loadSetup;
byId("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(snippet);
    toast(say.copied);
  } catch {
    getSelection()?.selectAllChildren(byId("snippet"));
    toast(say.copyRefused);
  }
};
