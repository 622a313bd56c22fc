// Every refresh costs Redis commands, so a dashboard that nobody is looking at sends nothing.

const period = 60_000;
const idleAfter = 5 * 60_000;

let lastUsed = Date.now();
let timer = 0;

for (const type of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
  document.addEventListener(type, () => (lastUsed = Date.now()), { passive: true });
}

/**
 * Calls refresh every minute from now, in place of any earlier one, while the tab is visible and in use.
 * @param {() => void} refresh
 */
export function keepFresh(refresh) {
  stopRefreshing();
  timer = setInterval(() => {
    const inUse = !document.hidden && Date.now() - lastUsed < idleAfter;
    if (inUse && !document.querySelector("dialog[open]")) refresh();
  }, period);
}

export function stopRefreshing() {
  clearInterval(timer);
}

/** Waits for a tab that was opened or restored in the background to be shown. */
export async function untilVisible() {
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
