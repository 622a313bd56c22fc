/** @import { Overview } from "./types" */

/** What the views share about the chosen site. */
export const site = {
  /** @type {Overview | undefined} the latest one, unless it failed to load */
  overview: undefined,
  /** Called when its numbers or rules have changed, or may have. */
  onChanged: () => {},
};

/** The site as its owner knows it. */
export const siteHost = () => site.overview?.hosts.find((host) => !host.includes("*"));

/** The site in full, as a change names it. */
export function siteName() {
  const { site: name = "", sites = [] } = site.overview ?? {};
  const host = siteHost();
  return host && sites.length > 1 ? `${host} (${name})` : (host ?? name);
}
