// "Online now": a tab beats while someone is looking at it.

import { call } from "./api.js";
import { all, attempt, isVisible, on, randomId, settings } from "./browser.js";
import { update } from "./rounds.js";
import { learn, site } from "./state.js";

const beatEvery = 30_000;
const idleAfter = 300_000;

let tab = randomId();
let lastInput = Date.now();
let resting = false;

const isIdle = () => Date.now() - lastInput > idleAfter;

export const beat = async () => {
  if (resting || isIdle() || !isVisible() || !("online" in settings || all("[data-tally=online]")[0])) return;
  resting = true;
  setTimeout(() => {
    resting = false;
    update();
  }, beatEvery);
  attempt(() => (tab = sessionStorage["tally:tab"] ??= tab));
  const answer = await call("heartbeat", { tab });
  if (answer) learn(site, { online: answer.online }, Date.now());
  update();
};

export const watchInput = () =>
  on("pointerdown pointermove keydown scroll visibilitychange", () => {
    const wasIdle = isIdle();
    lastInput = Date.now();
    if (wasIdle) update();
  });
