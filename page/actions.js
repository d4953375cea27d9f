// What the user can do, by mouse or by key.

import { ask, Unreachable } from "./api.js";
import { changesFor, each, PLATFORM, requestsOf } from "./requests.js";
import { state, unsaved, update } from "./state.js";
import { beginSave, step } from "./steps.js";
import { refresh, resolve } from "./sync.js";

/** @type {(entry: Entry, value: string) => Requests} */
export const requestOf = ({ asks, target }, value) => new Map(each(asks, value, [target]));

/** @type {(entry: Entry, value: string) => void} */
export const request = (entry, value) => step(requestOf(entry, value));

/** @param {string} platform */
export const setPlatform = (platform) => step(new Map(each("platform", platform, [PLATFORM])));

/** @param {Fix} fix */
export const changesOf = (fix) =>
  requestsOf({ ...fix, reset: [...fix.reset, ...fix.omit] }, state.entries);

/** @param {string} id */
export const showDetails = (id) => update({ selected: id, showsDetails: true });

/** Why Save is not on offer; empty if it is. */
export function obstacleToSaving() {
  if (state.isOffline) return "The server does not answer.";
  if (!state.status || !state.report || state.faults.length > 0) return "The files cannot be read.";
  if (state.status.read_only) return "This server is read-only.";
  if (!state.status.can_save) return "To save, open the URL that tfconfig serve printed.";
  if (state.rejections.length > 0) return "Correct the value first.";
  return state.report.ok ? "" : "Resolve the conflict first.";
}

/** @param {boolean} force Replaces files that tfconfig did not write. */
async function saveOnce(force) {
  // A quick typist may have mended the conflict that is still shown.
  while (state.isBehind && obstacleToSaving() && !state.isOffline && state.faults.length === 0) {
    await resolve();
  }
  if (obstacleToSaving()) return update({ saving: "held back" });
  const sent = unsaved();
  const endSave = beginSave(sent);
  try {
    const saving = await ask("save", { ...changesFor(sent, state.saved), force });
    await refresh();
    endSave(saving.ok && !state.isOffline);
    // With an edit that came meanwhile, what the page shows is not what was saved.
    if (!saving.ok || unsaved().size === 0) update({ saving });
  } catch (error) {
    endSave(false);
    if (!(error instanceof Unreachable)) throw error;
    update({ isOffline: true });
  }
}

let lastSave = Promise.resolve();

/** Each waits for the one before, and then sends what is left. */
export function save(force = false) {
  lastSave = lastSave.then(() => saveOnce(force)).catch(reportError);
}
