// Every change goes the same way: the owner fills in a form, sees a preview, and only then can go ahead.

/** @import { Preview } from "../types" */
import { Refusal } from "../api.js";
import { el, muted, onSubmit } from "../dom.js";
import { site, siteName } from "../site.js";
import { inWords, showLatest } from "../tasks.js";
import { notice, toast } from "../toast.js";
import { say } from "../words.js";

/** A failure that came after part of a change was made. Its message says how much. */
export class CutShort extends Error {}

/** A failure whose message says all that there is to say. */
export class Explained extends Error {}

/**
 * Says why a change failed, and what is known of how far it got.
 * @param {unknown} error
 */
function explain(error) {
  if (error instanceof Explained) return error.message;
  const cause = error instanceof CutShort ? error.cause : error;
  // Only Tally's own refusals tell, and anyone's of a file's size. A proxy may give up on a request that Tally goes on with.
  const isUntouched =
    cause instanceof Refusal &&
    (cause.problem.code ? !cause.problem.begun && cause.status !== 500 : cause.status === 413);
  const why = cause instanceof Refusal && cause.problem.code === "plan_changed" ? say.planChanged : inWords(cause);
  if (error instanceof CutShort) return [error.message, why, ...(isUntouched ? [] : [say.maybeMore])].join("\n");
  return `${why}\n${isUntouched ? say.nothingChanged : say.maybeChanged}`;
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [scope] the sites that it is about, if not just the chosen one
 * @property {string} effect what such a change does
 * @property {Node[]} [fields] what the owner fills in
 * @property {boolean} [isFilledIn] whether there is enough for a preview from the start
 * @property {string} verb the label of the button that goes ahead
 * @property {boolean} [destroys]
 * @property {boolean} [wide]
 * @property {() => Promise<Preview>} preview changes nothing
 * @property {() => void} [next] follows the change, unless the owner has left
 */

/**
 * Each change gets a dialog of its own, because one may still be under way when the next is begun.
 * @param {Question} question
 */
function build({ title, scope, effect, fields = [], verb, destroys, wide }) {
  const parts = {
    inputs: el("fieldset", { className: "stack plain", hidden: fields.length === 0 }, ...fields),
    status: el("p", { id: "confirm-status", role: "status" }),
    body: el("div", { id: "confirm-body", className: "stack" }),
    problem: el("p", { id: "confirm-problem", className: "problem", role: "alert" }),
    cancel: el("button", { type: "button", autofocus: fields.length === 0 }, say.cancel),
    previewer: el("button", {}, say.preview),
    goAhead: el("button", { id: "confirm", type: "button", className: `primary${destroys ? " danger" : ""}` }, verb),
  };
  const form = el(
    "form",
    { className: "stack" },
    el("p", { id: "confirm-site", className: "muted" }, scope ?? say.onSite(siteName())),
    el("h2", { id: "confirm-title" }, title),
    Object.assign(muted(effect), { id: "confirm-effect" }),
    parts.inputs,
    parts.status,
    parts.body,
    parts.problem,
    el("div", { className: "row actions" }, parts.cancel, parts.previewer, parts.goAhead),
  );
  const dialog = el("dialog", { id: "confirm-dialog", className: wide ? "wide" : "" }, form);
  dialog.setAttribute("aria-labelledby", "confirm-title confirm-site");
  dialog.setAttribute("aria-describedby", "confirm-effect");
  return { ...parts, form, dialog };
}

/**
 * Asks before a change. The dialog stays open, with what was typed, if the change fails.
 * @param {Question} question
 * @returns {() => void} previews again
 */
export function confirmChange(question) {
  const { dialog, form, inputs, status, body, problem, cancel, previewer, goAhead } = build(question);
  const subject = `${question.title} · ${question.scope ?? siteName()}`;
  /** What to say if the dialog is closed now. Empty unless the change is under way. */
  let onLeaving = "";

  /** @param {Preview} preview */
  function show({ summary, doubtful, body: details = [], act }) {
    status.textContent = summary;
    status.className = doubtful ? "problem warning" : "";
    body.replaceChildren(...details);
    previewer.hidden = inputs.hidden && summary !== "";
    goAhead.disabled = !act;
    goAhead.onclick = act ? () => carryOut(act) : null;
  }
  const clear = () => show({ summary: "" });
  const showPreview = showLatest(problem, show, clear);

  function preview() {
    problem.replaceChildren();
    show({ summary: say.checking });
    showPreview(question.preview());
  }

  /** @param {string} progress */
  function report(progress) {
    status.textContent = progress;
    cancel.textContent = say.stop;
    onLeaving = say.stopping;
  }

  /** @param {NonNullable<Preview["act"]>} act */
  async function carryOut(act) {
    show({ summary: say.underWay, body: [...body.children] });
    inputs.disabled = previewer.hidden = true;
    cancel.textContent = say.close; // nothing can call back a request that has been sent
    cancel.focus();
    onLeaving = say.stillUnderWay;
    try {
      const outcome = await act({ report, isStopped: () => !dialog.open });
      if (dialog.open) {
        toast(outcome);
        dialog.close();
        dialog.remove(); // at once, since the next one has the same ids
        question.next?.();
      } else {
        notice(`${subject}\n${outcome}`);
      }
    } catch (error) {
      clear(); // what was previewed may no longer hold
      inputs.disabled = false;
      cancel.textContent = say.close;
      problem.textContent = explain(error);
      if (!dialog.open) notice(`${subject}\n${explain(error)}`);
    }
    onLeaving = "";
    site.onChanged();
  }

  onSubmit(form, preview);
  form.oninput = () => showPreview(Promise.resolve({ summary: "" })); // which also drops one that is on its way
  cancel.onclick = () => dialog.close();
  dialog.onclose = () => {
    dialog.remove();
    if (onLeaving) notice(`${subject}\n${onLeaving}`);
  };
  document.body.append(dialog);
  clear();
  dialog.showModal();
  if (question.isFilledIn || inputs.hidden) preview();
  return preview;
}
