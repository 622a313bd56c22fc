// Finding the proof that a challenge asks for, without freezing the page.

// crypto.subtle is missing on plain HTTP, and too slow for many small hashes.
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";

/** About a millisecond of work on a laptop, and less than a frame on a slow phone. */
const guessesPerSlice = 500;

const encoder = new TextEncoder();

/** Every guess fits in one block of SHA-256. Encoding each into a new array would take longer than hashing it. */
const block = new Uint8Array(sha256.blockLen);

/** @param {string} guess */
const digestOf = (guess) => sha256(block.subarray(0, encoder.encodeInto(guess, block).written));

/**
 * Lets the page draw and handle input. It waits for a message, because a timer in a background tab
 * can take a second or even a minute.
 */
const yieldToPage = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/**
 * Tries each number in turn, and rejects if none fits. It runs on the page's own thread, since a
 * worker from another origin would need more from the page's Content-Security-Policy.
 * @param {Challenge} challenge
 */
export const search = async ({ prefix, hash, max }) => {
  const wanted = hexToBytes(hash);
  for (let n = 0; n <= max; n++) {
    if (n % guessesPerSlice === 0) await yieldToPage();
    const guess = prefix + n;
    if (digestOf(guess).every((byte, i) => byte === wanted[i])) return guess;
  }
  throw new Error("Tally's challenge has no solution");
};
