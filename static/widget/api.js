import { script, settings } from "./browser.js";
import { retryLater } from "./rounds.js";

/**
 * Returns the address of one of Tally's routes. It is absolute even if data-api is not, because
 * import() would resolve it against this script and not the page.
 * @param {string} route
 */
export const urlOf = (route) =>
  new URL(`${settings.api?.replace(/\/$/, "") ?? script.src.replace(/\/[^/]*$/, "")}/${route}`, document.baseURI).href;

/**
 * Calls the API, and resolves to undefined on any failure, except that a refused reaction gives its error.
 * A failure that may pass brings another round. A string body goes as text/plain, which needs no preflight.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} [body] makes it a POST
 * @returns {Promise<Answers[Route] | undefined>}
 */
export const call = async (route, body, query = "") => {
  try {
    const response = await fetch(urlOf(route + query), {
      method: body && "POST",
      body: body && JSON.stringify({ site: settings.site, ...body }),
      credentials: "omit",
      // Not for reads: a long list of cards can pass the 64 KB that browsers allow, and in Chromium
      // such a request outlives its timeout and holds up the retry.
      keepalive: route === "view" || route === "react",
      signal: AbortSignal.timeout(8000),
    });
    if (response.status >= 429) retryLater();
    if (response.ok || route === "react") return await response.json();
  } catch {
    retryLater();
  }
};
