// A stand-in for Busuanzi's script, for themes that let its address be changed.

import { count } from "./count.js";
import { hides, shows, texts } from "./tag.js";

let latestPath = "";

/** @param {string} type */
const next = (type) => new Promise((resolve) => document.addEventListener(type, resolve));

window.bszTag = { texts, shows, hides };

// A later run keeps the first one's, which knows Tally's address and the latest page.
window.bszCaller ??= {
  // Themes pass Busuanzi's own address as the first argument.
  async fetch(_url, callback) {
    // The elements to fill, or a data-tally-skip, may be further down.
    if (document.readyState === "loading") await next("readystatechange");
    if (document.prerendering) await next("prerenderingchange");
    // A fragment names a page only if it is a route, such as #/about.
    const path = (latestPath = location.href.replace(/#(?!!?\/).*/, ""));
    const figures = await count(path).catch(() => {});
    if (path !== latestPath) return;
    if (figures) callback(figures);
    else hides();
  },
};

bszCaller.fetch("", (figures) => {
  texts(figures);
  shows();
});
