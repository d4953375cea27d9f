// The browser's storage, which a user can turn off. What was put there then lasts until a reload.

/** @type {Map<string, string>} */
const instead = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Area For all tabs, or for this one. */

/** @type {(area: Area, key: string) => string} */
export function recall(area, key) {
  try {
    return window[area].getItem(key) ?? instead.get(key) ?? "";
  } catch {
    return instead.get(key) ?? "";
  }
}

/** @type {(area: Area, key: string, text: string) => void} */
export function remember(area, key, text) {
  try {
    window[area].setItem(key, text);
  } catch {
    instead.set(key, text);
  }
}
