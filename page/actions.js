// What the user can do, by mouse or by key.

import { ask } from "./api.js";
import * as choices from "./choice.js";
import { state, update, watch } from "./state.js";
import { refresh, resolve, withKnownNames } from "./sync.js";

/**
 * Each step is an entry in the history, so Back undoes it.
 * @param {Choice} choice
 */
export function choose(choice) {
  if (choices.describeChanges(state.choice, choice).length === 0) return;
  history.pushState(null, "", choices.fragmentOf(choice));
  update({ choice, saving: undefined, notice: "" });
}

/** @type {(name: string, value: Switch) => void} */
export const setSwitch = (name, value) => choose(choices.withSwitch(state.choice, name, value));

/** @param {string} platform */
export const setPlatform = (platform) => choose({ ...state.choice, platform });

/** @param {string} name */
export const showDetails = (name) => update({ selected: name, showsDetails: true });

/** Why Save is not on offer; empty if it is. */
export function obstacleToSaving() {
  if (state.isOffline) return "The server does not answer.";
  if (!state.status || !state.report || state.faults.length > 0) return "The files cannot be read.";
  if (state.status.read_only) return "This server is read-only.";
  if (!state.status.can_save) return "To save, open the URL that tfconfig serve printed.";
  return state.report.ok ? "" : "Resolve the conflict first.";
}

/** @param {boolean} force Replaces files that tfconfig did not write. */
export async function save(force = false) {
  // A quick typist may have mended the conflict that is still shown.
  if (state.report?.ok === false) await resolve();
  if (obstacleToSaving()) return update({ notice: `Not saved. ${obstacleToSaving()}` });
  try {
    const changes = choices.changesBetween(state.saved, state.choice);
    const saving = await ask("save", { ...changes, force });
    await refresh();
    update({ saving });
  } catch {
    update({ isOffline: true });
  }
}

export function keepChoiceInUrl() {
  watch(["choice"], () => history.replaceState(null, "", choices.fragmentOf(state.choice)));
  addEventListener("popstate", () => {
    if (!state.catalogue) return;
    const choice = choices.choiceIn(location.hash, state.saved);
    update({ ...withKnownNames(choice, state.definitions), saving: undefined });
  });
}
