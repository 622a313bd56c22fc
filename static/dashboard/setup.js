/** @import { Setup } from "./types" */
import { get, service } from "./api.js";
import { byId, el, muted, toast } from "./dom.js";
import { count, number, percent, timeName } from "./format.js";
import { showLatest } from "./tasks.js";

const snippet = `<script async src="${service}/widget.js"></script>\n<span data-tally="views" hidden></span>`;
const levels = { fault: "Fault", warning: "Warning", ok: "OK" };

/** @param {Setup["findings"]} findings */
function checks(findings) {
  const worstFirst = Object.keys(levels).flatMap((level) => findings.filter((finding) => finding.level === level));
  const items = worstFirst.map(({ subject, level, text, fix }) => {
    const words = el("div", {}, el("b", {}, subject), muted(text));
    if (fix) words.append(el("p", {}, `To fix it: ${fix}`));
    return el("li", {}, words, el("span", { className: `level ${level}` }, levels[level]));
  });
  return el("ul", { className: "list findings" }, ...items);
}

/** @param {Setup["refused"]} refused */
function origins(refused) {
  if (refused.length === 0) return [muted("This instance has refused none lately.")];
  const items = refused.map(({ host, count: times, last }) =>
    el(
      "li",
      {},
      el("div", {}, el("code", {}, host), muted(`${count(times, "request")}, the last on ${timeName(last)}`)),
    ),
  );
  return [
    muted("These were not counted. If one is yours, add it to TALLY_HOSTS."),
    el("ul", { className: "list" }, ...items),
  ];
}

/** @param {Setup["commands"]} commands */
function usage(commands) {
  if (!commands) return [muted("There is no count until Redis answers.")];
  const { month, free, basis } = commands;
  const used = `${percent(month / free)} of the ${number(free)} in Upstash’s free plan`;
  return [
    el("p", {}, el("b", { className: "figure" }, number(month)), " so far"),
    el("progress", { value: month, max: free, ariaLabel: "Use of the free plan" }),
    el("p", { className: month > free ? "problem" : "" }, used),
    muted(basis),
  ];
}

/** @param {string} text */
function fillWith(text) {
  for (const id of ["findings", "refused", "commands"]) byId(id).replaceChildren(muted(text));
}

const showSetup = showLatest(
  byId("setup-problem"),
  /** @param {Setup} setup */
  ({ findings, refused, commands }) => {
    byId("findings").replaceChildren(checks(findings));
    byId("refused").replaceChildren(...origins(refused));
    byId("commands").replaceChildren(...usage(commands));
  },
  () => fillWith("This could not be checked."),
);

export function loadSetup() {
  fillWith("Checking…");
  return showSetup(get("setup"));
}

byId("snippet").textContent = snippet;
byId("check-again").onclick = loadSetup;
byId("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(snippet);
    toast("Copied.");
  } catch {
    getSelection()?.selectAllChildren(byId("snippet"));
    toast("The browser did not allow copying. The lines are selected, ready to copy.");
  }
};
