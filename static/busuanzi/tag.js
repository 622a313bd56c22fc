// The elements that themes have for Busuanzi, Vercount and soxft/busuanzi.

const names = /** @type {const} */ (["site_pv", "site_uv", "page_pv", "page_uv"]);

/**
 * Themes repeat an id, so getElementById would miss some.
 * @param {string} selector
 */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {string} display */
const displayContainers = (display) => {
  for (const name of names) {
    for (const { style } of all(`#busuanzi_container_${name},#vercount_container_${name}`)) style.display = display;
  }
};

/** @param {Partial<Figures>} figures */
export const texts = (figures) => {
  for (const name of names) {
    for (const element of all(`#busuanzi_value_${name},#vercount_value_${name},#busuanzi_${name}`)) {
      element.textContent = `${figures[name] ?? ""}`;
    }
  }
};

export const shows = () => displayContainers("inline");

export const hides = () => displayContainers("none");
