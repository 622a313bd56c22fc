// Which page an element, or the document, is about.

import { all } from "./browser.js";
import { isValid, tidyPath } from "./rules.js";

/** @type {Record<string, Page>} */
export const pages = {};

/**
 * The data-path or data-slug of the script tag, by the address at which it was loaded.
 * @type {Record<string, Page | undefined>}
 */
const namedByScript = {};

const address = () => tidyPath(location.href) ?? "";

/**
 * Returns the one Page for a spelling, or undefined if that is empty or invalid.
 * @param {string | null} [path]
 * @param {string | number | null} [slug]
 */
const pageNamed = (path, slug) => {
  const _field = path ? "path" : "slug";
  const _spelling = path ? path.trim() && tidyPath(path) : /[^\s./]/.test(`${slug ?? ""}`) && `${slug}`;
  if (_spelling && isValid(_spelling))
    return (pages[_field + _spelling] ??= { _field, _spelling, _savedAs: _spelling });
};

/** @param {HTMLScriptElement} script */
export const nameAddress = ({ dataset }) => {
  namedByScript[address()] = pageNamed(dataset.path, dataset.slug);
};

export const currentPage = () => {
  const marker = all("[data-tally-page],[data-tally-page-slug]")[0]?.dataset;
  return pageNamed(marker?.tallyPage, marker?.tallyPageSlug) ?? namedByScript[address()] ?? pageNamed(address());
};

/**
 * Returns the page that an element names with its path or slug attribute, or else the current one.
 * @param {Element} element
 * @param {Page} [current]
 */
export const pageOf = (element, current, prefix = "data-views-") => {
  const path = element.getAttribute(`${prefix}path`);
  const slug = element.getAttribute(`${prefix}slug`);
  return (path ?? slug) === null ? current : pageNamed(path, slug);
};

/** @param {string | PageName} [name] as window.tally takes it */
export const pageFor = (name) => {
  if (name === undefined) return currentPage();
  return typeof name === "string" ? pageNamed(name) : pageNamed(name.path, name.slug);
};
