/** @import { Answers, Problem, Query } from "./types" */
import { sentence } from "./format.js";
import { language } from "./locale.js";
import { say } from "./words.js";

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
   * @param {Response} response
   * @param {Problem} problem empty if a proxy in front of Tally answered with a page of its own
   */
  constructor(response, problem) {
    super(explain(response, problem));
    this.status = response.status;
    this.problem = problem;
  }
}

/**
 * @param {Response} response
 * @param {Problem} problem
 */
function explain({ status, headers }, { error }) {
  if (status === 401) return say.wrongToken;
  if (status === 429) return say.tooManyTries(Number(headers.get("Retry-After")) || 60);
  if (error) return sentence(error);
  return status === 413 ? say.tooLargeForHost : say.badStatus(status);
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
  const headers = { Authorization: `Bearer ${session.token()}`, "Accept-Language": language, ...init.headers };
  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch(() => {
    throw new Error(say.unreachable);
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const refusal = new Refusal(response, typeof problem?.error === "string" ? problem : {}); // a host's may be JSON too
  if (response.status === 401) session.onRefused(refusal.message);
  throw refusal;
}

/** @param {Response} response */
const read = (response) =>
  response.json().catch(() => {
    throw new Error(say.unreadableAnswer);
  });

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @returns {Promise<Answers[Route]>}
 */
export async function get(route, query = {}) {
  return read(await request(route, query, { signal: AbortSignal.timeout(60_000) }));
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Blob | object} content
 * @param {Query} query
 * @returns {Promise<Answers[Route]>}
 */
export async function post(route, content, query = {}) {
  const [body, type] =
    content instanceof Blob ? [content, "application/octet-stream"] : [JSON.stringify(content), "application/json"];
  return read(await request(route, query, { method: "POST", body, headers: { "Content-Type": type } }));
}

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * Previews what a file would change. Tally takes one file at a time, so each waits for the one before.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Blob} file
 * @param {Query} query
 */
export function dryRun(route, file, query) {
  const report = earlier.then(() => post(route, file, { ...query, dryRun: true }));
  earlier = Promise.allSettled([report]);
  return report;
}
