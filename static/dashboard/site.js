/** @import { Overview } from "./types" */
import { closeDialogs, toast } from "./dom.js";

/** What the views share about the chosen site. */
export const site = {
  /** @type {Overview | undefined} the latest one, unless it failed to load */
  overview: undefined,
  onChanged: () => {},
};

/**
 * Ends an action that has changed the site's numbers or rules.
 * @param {string} outcome
 */
export function changed(outcome) {
  closeDialogs();
  toast(outcome);
  site.onChanged();
}
