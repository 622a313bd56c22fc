/** @import { Answers, Query } from "./types" */

/** Where Tally is, which a proxy may have put under a folder. */
export const service = location.origin + location.pathname.replace(/\/admin\/?$/i, "");

const tokenKey = "tally-admin-token";

export const session = {
  /** The site that every request is about. Empty is the default one. */
  site: "",
  /** @type {(why: string) => void} */
  onRefused: () => {},
  token: () => sessionStorage.getItem(tokenKey),
  /** @param {string} token */
  start: (token) => sessionStorage.setItem(tokenKey, token),
  end: () => sessionStorage.removeItem(tokenKey),
};

/** An answer other than success. Its message is for the owner to read. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {Response} response */
async function explain(response) {
  if (response.status === 401) return "That is not this Tally’s admin token.";
  if (response.status === 429) return `Too many tries. Wait ${response.headers.get("Retry-After") ?? "a few"} seconds.`;
  // A proxy in front of Tally answers with a page of its own.
  const { error } = await response.json().catch(() => ({}));
  return error ? error[0].toUpperCase() + error.slice(1) : `The server answered with status ${response.status}.`;
}

/**
 * @param {string} route
 * @param {Query} query its empty values are left out
 * @param {RequestInit} init
 */
export async function request(route, query, init = {}) {
  const url = new URL(`${service}/admin/api/${route}`);
  for (const [name, value] of Object.entries({ site: session.site, ...query })) {
    if (value) url.searchParams.set(name, String(value));
  }
  const headers = new Headers({ Authorization: `Bearer ${session.token()}`, ...init.headers });
  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch(() => {
    throw new Error("Tally cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  const refusal = new Refusal(response.status, await explain(response));
  if (response.status === 401) session.onRefused(refusal.message);
  throw refusal;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @returns {Promise<Answers[Route]>}
 */
export async function get(route, query = {}) {
  return (await request(route, query, { signal: AbortSignal.timeout(60_000) })).json();
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {File | object} content
 * @param {Query} query
 * @returns {Promise<Answers[Route]>}
 */
export async function post(route, content, query = {}) {
  const [body, type] =
    content instanceof File ? [content, "application/octet-stream"] : [JSON.stringify(content), "application/json"];
  return (await request(route, query, { method: "POST", body, headers: { "Content-Type": type } })).json();
}
