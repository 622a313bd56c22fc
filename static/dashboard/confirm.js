import { byId, find, onSubmit } from "./dom.js";
import { changed } from "./site.js";
import { attempt } from "./tasks.js";

/**
 * Asks before a change. The dialog stays open, with what was typed, if the change fails.
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.effect what will happen
 * @param {Node[]} [question.body]
 * @param {string} question.verb the label of the button that goes ahead
 * @param {boolean} [question.destroys]
 * @param {() => Promise<string>} question.act makes the change, and says what it did
 */
export function confirmChange({ title, effect, body = [], verb, destroys, act }) {
  const button = byId("confirm");
  const problem = byId("confirm-problem");
  byId("confirm-title").textContent = title;
  byId("confirm-effect").textContent = effect;
  byId("confirm-body").replaceChildren(...body);
  problem.replaceChildren();
  button.textContent = verb;
  button.className = destroys ? "primary danger" : "primary";
  onSubmit(byId("confirm-form"), () => attempt(button, problem, async () => changed(await act())));
  find("confirm-dialog", HTMLDialogElement).showModal();
}
