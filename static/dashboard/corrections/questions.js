// The questions that a file raises. Each is asked once and then stays, so that its answer can be changed.

/** @import { Query } from "../types" */
import { el, muted } from "../dom.js";

/**
 * @param {HTMLElement} choices
 * @param {string} name
 * @param {string} question
 * @param {"radio" | "checkbox"} type
 * @param {[string, Query][]} answers each with the parameters that it stands for
 * @param {string} [help]
 */
export function ask(choices, name, question, type, answers, help) {
  if (choices.querySelector(`[name="${name}"]`)) return;
  const labels = answers.map(([text, query]) =>
    el("label", { className: "choice" }, el("input", { type, name, value: JSON.stringify(query) }), text),
  );
  const legend = el("legend", {}, question);
  choices.append(el("fieldset", { className: "decision" }, legend, ...labels, ...(help ? [muted(help)] : [])));
}

/**
 * @param {HTMLElement} choices
 * @returns {Query}
 */
export function answersIn(choices) {
  const ticked = [...choices.querySelectorAll("input")].filter(({ checked }) => checked);
  /** @type {Query[]} */
  const answers = ticked.map(({ value }) => JSON.parse(value));
  const hosts = answers.flatMap(({ hosts }) => hosts ?? []);
  return Object.assign({}, ...answers, { hosts: hosts.join() });
}
