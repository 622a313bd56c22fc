// Every refresh costs Redis commands, so a dashboard that nobody is looking at sends nothing.

const period = 60_000;
const idleAfter = 5 * 60_000;

let lastUsed = Date.now();
let timer = 0;
/** @type {(() => void)[]} */
const waiting = [];

const isWatched = () => !document.hidden && Date.now() - lastUsed < idleAfter;

function noteUse() {
  lastUsed = Date.now();
  if (isWatched()) for (const resume of waiting.splice(0)) resume();
}

for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
  document.addEventListener(type, noteUse, { passive: true });
}

/**
 * Calls refresh every minute from now, in place of any earlier one, while the tab is visible and in use.
 * @param {() => void} refresh
 */
export function keepFresh(refresh) {
  stopRefreshing();
  timer = setInterval(() => {
    if (isWatched() && !document.querySelector("dialog[open]")) refresh();
  }, period);
}

export function stopRefreshing() {
  clearInterval(timer);
}

/** Waits for a tab that is in the background, or has been left alone, to be used again. */
export async function untilWatched() {
  if (!isWatched()) await new Promise((resolve) => waiting.push(() => resolve(undefined)));
}
