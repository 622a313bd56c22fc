// Tally reads the titles of a site's pages a slice at a time, for as long as the dashboard asks.

/** @import { Answers } from "./types" */
import { post, session } from "./api.js";
import { byId, find, withCode } from "./dom.js";
import { untilWatched } from "./refresh.js";
import { inWords } from "./tasks.js";
import { say } from "./words.js";

const progress = find("titles-progress", HTMLProgressElement);

export const titles = {
  /** Called after each slice. */
  onRead: () => {},
};

/** @type {string | undefined} the site whose titles have been asked for */
let askedFor;
let isReading = false;

/**
 * @param {string} text empty hides it all
 * @param {{canRetry?: boolean, read?: number, total?: number}} more
 */
function tell(text, { canRetry = false, read = 0, total = 0 } = {}) {
  byId("titles").hidden = text === "";
  byId("titles-status").replaceChildren(...withCode(text));
  byId("titles-retry").hidden = !canRetry;
  progress.hidden = total === 0;
  Object.assign(progress, { max: total, value: read });
}

/** @param {Answers["titles"]} answer */
function show({ state, read, total }) {
  if (state === "reading") tell(say.readingTitles(read, total), { read, total });
  else if (state === "unreachable") tell(say.titlesUnreachable(read, total), { canRetry: true });
  else tell(state === "no_address" && total > 0 ? say.titlesNoAddress : "");
}

/** Reads one slice for the site on screen, and reports whether another is due. */
async function readSlice() {
  await untilWatched();
  if (!session.token()) return false;
  const site = (askedFor = session.site);
  try {
    const answer = await post("titles", {});
    if (site !== session.site) return true;
    show(answer);
    titles.onRead();
    return answer.state === "reading";
  } catch (error) {
    if (site !== session.site) return true;
    tell(say.titlesFailed(inWords(error)), { canRetry: true });
    return false;
  }
}

/** Reads what titles are missing, unless that is under way. */
export async function readTitles() {
  if (isReading) return;
  isReading = true;
  while (await readSlice());
  isReading = false;
}

/** Does that once for each site that is shown. */
export function readTitlesOnce() {
  if (askedFor === session.site) return;
  tell("");
  readTitles();
}

byId("titles-retry").onclick = () => {
  tell(say.checking);
  readTitles();
};
