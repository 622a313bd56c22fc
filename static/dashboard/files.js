// The owner's files, on their way to Tally.

import { find } from "./dom.js";
import { site } from "./site.js";
import { say } from "./words.js";

/** A smaller file is sent as it is. Some proxies take no more than twice this. */
const worthPacking = 512 << 10;

/** A file that Tally would refuse for its size, even gzipped. */
export class TooLarge extends Error {}

/**
 * Makes a function that asks the owner for a file.
 * @param {string} id of a hidden input
 * @param {(file: File) => void} use
 */
export function filePicker(id, use) {
  const picker = find(id, HTMLInputElement);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = ""; // so that the same file can be chosen again
    if (file) use(file);
  };
  return () => picker.click();
}

/** @param {Blob} file */
async function isZipOrGzip(file) {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return ["PK", "\x1f\x8b"].includes(String.fromCharCode(...start));
}

/**
 * Gzips a file, but stops once the result is over the limit.
 * @param {Blob} file
 * @param {number} limit
 */
async function gzip(file, limit) {
  const packed = file.stream().pipeThrough(new CompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await packed.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await packed.cancel();
  return new Blob(chunks);
}

/**
 * Gives a file as it is to be sent, or fails with TooLarge.
 * @param {Blob} file
 */
export async function forUpload(file) {
  const limit = site.overview?.maxUpload ?? Infinity;
  const body = file.size < worthPacking || (await isZipOrGzip(file)) ? file : await gzip(file, limit);
  if (body.size > limit) throw new TooLarge(say.fileTooLarge(limit >> 20));
  return body;
}
