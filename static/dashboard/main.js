import { amend, here } from "./address.js";
import { Refusal, session } from "./api.js";
import { byId, find, onSubmit } from "./dom.js";
import "./import/busuanzi.js";
import "./import/import.js";
import { untilWatched } from "./refresh.js";
import { attempt } from "./tasks.js";
import { arrive, display, getOverview } from "./views.js";
import { fillInWords, say } from "./words.js";

const signInForm = byId("sign-in");
const token = find("token", HTMLInputElement);

function askForToken() {
  display(undefined);
  token.focus();
}

/** The first overview also tests the token, so a wrong one costs a single guess. */
async function enter() {
  const pending = getOverview();
  const overview = await pending.catch((error) => {
    // With no Redis, or a mistake in the address, the token was still right, and the view says what to do.
    if (error instanceof Refusal && [400, 503].includes(error.status)) return;
    askForToken();
    throw error;
  });
  token.value = "";
  if (here().view === "") amend({ view: overview?.pages || overview?.views ? "overview" : "setup" });
  await arrive(pending);
}

/** @param {() => Promise<void>} work */
const signingIn = (work) => attempt(signInForm, byId("sign-in-problem"), work);

onSubmit(signInForm, () =>
  signingIn(() => {
    const typed = token.value.trim();
    // Tally allows no other token, and a browser would refuse to send some.
    if (!/^[!-~]+$/.test(typed)) throw new Error(say.foreignToken);
    session.start(typed);
    return enter();
  }),
);

session.onRefused = (why) => {
  session.end();
  askForToken();
  byId("sign-in-problem").textContent = why;
};

byId("sign-out").onclick = () => {
  session.end();
  location.reload(); // which leaves none of the numbers in the page
};

fillInWords();
if (session.token()) signingIn(() => untilWatched().then(enter));
else askForToken();
