// Talks to the server.

// The token leaves the address bar at once, so that a shared link does not carry it.
const printedToken = new URLSearchParams(location.search).get("token");
if (printedToken) history.replaceState(null, "", location.pathname + location.hash);

/** It is stored so that a reload, or a link that is opened in another tab, can save too. */
function token() {
  try {
    return localStorage.getItem("token") ?? "";
  } catch {
    return printedToken ?? "";
  }
}

try {
  if (printedToken) localStorage.setItem("token", printedToken);
} catch {
  // Storage is turned off, so the token lasts until the next reload.
}

export class Unreachable extends Error {}

/**
 * A refusal is an answer too. This throws only if none comes.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} query
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, query = {}) {
  /** @type {Record<string, string>} */
  const headers = { "Content-Type": "application/json" };
  if (token()) headers.Authorization = `Bearer ${encodeURIComponent(token())}`;
  try {
    const body = JSON.stringify(query);
    return await (await fetch(`v1/${route}`, { method: "POST", headers, body })).json();
  } catch (cause) {
    throw new Unreachable(route, { cause });
  }
}
