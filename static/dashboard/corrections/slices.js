/** @import { Run } from "../types" */
import { say } from "../words.js";
import { CutShort } from "./confirm.js";

const bytesPerBody = 12_000;
const pathsPerChange = 100;

/**
 * Splits paths into lists that each fit one request.
 * @param {string[]} paths
 * @param {number} most in one list
 */
export function* slices(paths, most) {
  /** @type {string[]} */
  let slice = [];
  let bytes = 0;
  for (const path of paths) {
    const size = new TextEncoder().encode(`${JSON.stringify(path)},`).length;
    if (slice.length === most || bytes + size > bytesPerBody) {
      yield slice;
      [slice, bytes] = [[], 0];
    }
    slice.push(path);
    bytes += size;
  }
  if (slice.length > 0) yield slice;
}

/**
 * Changes just the pages that a preview named, a request at a time, so that the owner can stop between two.
 * @param {Run} run
 * @param {string[]} paths
 * @param {(paths: string[]) => Promise<number>} change gives how many it changed
 * @param {(done: number, total: number) => string} words
 */
export async function inSlices(run, paths, change, words) {
  const all = [...slices(paths, pathsPerChange)];
  let done = 0;
  for (const slice of all) {
    if (run.isStopped()) return say.stopped(words(done, paths.length));
    if (all.length > 1) run.report(words(done, paths.length));
    try {
      done += await change(slice);
    } catch (cause) {
      throw done > 0 ? new CutShort(words(done, paths.length), { cause }) : cause;
    }
  }
  return done < paths.length ? say.restHadChanged(words(done, paths.length)) : words(done, done);
}
