// Requests as the fragment of a URL, as in #platform=linux_x86_64&on=nccl,mkl&off=aws&set=blas=mkl.
// A fragment, unlike a query, may be of any length, and is not sent to the server.

import { requestsOf, underTodaysNames, wordsOf } from "./requests.js";

const LISTS = /** @type {const} */ ([
  ["on", "enable"],
  ["off", "disable"],
  ["auto", "reset"],
  ["assume", "assume"],
]);

/** @param {string} word */
const encoded = (word) => encodeURIComponent(word).replace("%3D", "=");

/** @param {Requests} requests */
export function fragmentOf(requests) {
  const words = wordsOf(requests);
  const lists = LISTS.filter(([, field]) => words[field].length > 0).map(
    ([key, field]) => `${key}=${words[field].map(encoded).join(",")}`,
  );
  const values = words.set.map((word) => `set=${encoded(word)}`);
  return `#${[`platform=${encoded(words.platform)}`, ...lists, ...values].join("&")}`;
}

/**
 * @param {string} fragment
 * @param {Map<string, Entry>} entries
 */
export function requestsIn(fragment, entries) {
  const parts = new URLSearchParams(fragment.slice(1));
  /** @type {Partial<Words>} */
  const words = { platform: parts.get("platform") ?? "", set: parts.getAll("set") };
  for (const [key, field] of LISTS) {
    words[field] = parts.getAll(key).flatMap((list) => list.split(",").filter(Boolean));
  }
  return underTodaysNames(requestsOf(words, entries), entries);
}
