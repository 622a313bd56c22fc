// The elements that themes have for Busuanzi, Vercount, soxft/busuanzi and busuanzi.cc.

/**
 * The field of Tally's answer that each of their names stands for.
 * @type {Record<string, keyof Totals | "views" | "uniques">}
 */
export const fields = {
  site_pv: "sitePv",
  site_uv: "siteUv",
  page_pv: "views",
  page_uv: "uniques",
  today_pv: "todayPv",
  today_uv: "todayUv",
};

/**
 * Themes repeat an id, so getElementById would miss some.
 * @param {string} selector
 */
export const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {string} display */
const displayContainers = (display) => {
  for (const name in fields) {
    for (const { style } of all(`#busuanzi_container_${name},#vercount_container_${name}`)) style.display = display;
  }
};

/** @param {Figures} figures */
export const texts = (figures) => {
  for (const name in figures) {
    for (const element of all(`#busuanzi_value_${name},#vercount_value_${name},#busuanzi_${name}`)) {
      element.textContent = `${figures[name]}`;
    }
  }
};

export const shows = () => displayContainers("inline");

export const hides = () => displayContainers("none");
