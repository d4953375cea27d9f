// Talks to the server.

import { recall, remember } from "./storage.js";

const PATIENCE_MILLISECONDS = 4000;

// The token leaves the address bar at once, so that a shared link does not carry it. It is stored
// so that a reload can save too, and so can the other tabs once the server is started again.
const printedToken = new URLSearchParams(location.search).get("token");
if (printedToken) {
  history.replaceState(history.state, "", location.pathname + location.hash);
  remember("localStorage", "token", printedToken);
}

export class Unreachable extends Error {}

let waiting = new AbortController();

function giveUp() {
  waiting.abort();
  waiting = new AbortController();
}

/**
 * A refusal is an answer too. This throws only if none comes. Any answer may take long, but for the
 * status: if that is late, the server counts as hung, and all questions fail. A save does not, as
 * it may yet be made.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} query
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, query = {}) {
  /** @type {Record<string, string>} */
  const headers = { "Content-Type": "application/json" };
  const token = recall("localStorage", "token");
  if (token) headers.Authorization = `Bearer ${encodeURIComponent(token)}`;
  const timer = route === "status" ? setTimeout(giveUp, PATIENCE_MILLISECONDS) : undefined;
  const signal = route === "save" ? undefined : waiting.signal;
  try {
    const body = JSON.stringify(query);
    const response = await fetch(`v1/${route}`, { method: "POST", headers, body, signal });
    if (response.status >= 500) throw new Error(response.statusText);
    return await response.json();
  } catch (cause) {
    throw new Unreachable(route, { cause });
  } finally {
    clearTimeout(timer);
  }
}
