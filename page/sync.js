// Keeps the state in step with the server: with its files, and with its answers to the choice.

import { ask, Unreachable } from "./api.js";
import * as choices from "./choice.js";
import { state, update, watch } from "./state.js";
import { featuresOf } from "./values.js";

const POLL_MILLISECONDS = 1500;
const BAD_INPUT = 2;

/**
 * Runs one at a time, and once more if it was asked for meanwhile. So a key that is held down
 * queues no requests, and answers cannot overtake each other.
 * @param {() => Promise<void>} task
 */
function oneAtATime(task) {
  let last = Promise.resolve();
  let isQueued = false;
  const run = async () => {
    isQueued = false;
    try {
      await task();
    } catch (error) {
      if (error instanceof Unreachable) update({ isOffline: true });
      else reportError(error);
    }
  };
  return () => {
    if (!isQueued) last = last.then(run);
    isQueued = true;
    return last;
  };
}

/**
 * A link, or an edit of the catalogue, can leave a choice with names that are not today's.
 * @param {Choice} choice
 * @param {Map<string, Definition>} definitions
 */
export function withKnownNames(choice, definitions) {
  const known = choices.noRequests(choice.platform);
  const unknown = [];
  for (const [given, enable] of choice.requests) {
    const name = definitions.has(given)
      ? given
      : [...definitions].find(([, definition]) => definition.formerly?.includes(given))?.[0];
    if (name) known.requests.set(name, enable);
    else unknown.push(given);
  }
  const notice = `Left out, as the catalogue has no such feature: ${unknown.join(", ")}.`;
  return { choice: known, notice: unknown.length > 0 ? notice : "" };
}

/** @param {ServerStatus} status */
async function load(status) {
  const [catalogue, { links = [] }] = await Promise.all([ask("catalogue"), ask("graph")]);
  if (!catalogue.ok) return update({ status, isOffline: false, faults: catalogue.diagnostics });

  /** @type {ListedFeature[]} */
  const features = catalogue.features;
  const definitions = new Map(features.map(({ name, definition }) => [name, definition]));
  const saved = choices.noRequests(catalogue.platform);
  for (const feature of features) {
    if (feature.requested) saved.requests.set(feature.name, feature.switch === "on");
  }
  // What the user has not saved yet goes on top of what is saved now.
  const wanted = state.catalogue
    ? choices.withChanges(saved, choices.changesBetween(state.saved, state.choice))
    : choices.choiceIn(location.hash, saved);
  update({
    ...withKnownNames(wanted, definitions),
    status,
    isOffline: false,
    faults: [],
    catalogue,
    definitions,
    links,
    saved,
    selected: definitions.has(state.selected) ? state.selected : (features[0]?.name ?? ""),
  });
  check();
}

const check = oneAtATime(async () => {
  const { diagnostics } = await ask("check");
  // The page shows a conflict itself.
  update({ warnings: diagnostics.filter(({ rule }) => rule !== "unsatisfiable") });
});

/** Loads the catalogue and the saved requests, if they have changed. */
export const refresh = oneAtATime(async () => {
  const status = await ask("status");
  if (state.isOffline || status.revision !== state.status?.revision) await load(status);
  else if (status.can_save !== state.status.can_save) update({ status });
});

/** @type {Map<string, Feature>} The features of the last choice that held. */
let lastSolution = new Map();

export const resolve = oneAtATime(async () => {
  const { choice, saved } = state;
  const query = choices.queryOf(choice);
  const [report, flags] = await Promise.all([ask("resolve", query), ask("flags", query)]);
  if (choice !== state.choice) return;
  if (report.exit_code === BAD_INPUT) {
    const fault = report.diagnostics.find(({ message }) => message.startsWith("unknown platform"));
    // Any other fault means that the files have just changed.
    if (!fault || choice.platform === saved.platform) return void refresh();
    const notice = `Showing ${saved.platform}: ${fault.message}.`;
    return update({ choice: { ...choice, platform: saved.platform }, notice });
  }
  // A link may say `windows` for windows_x86_64.
  if (report.platform !== choice.platform) {
    return update({ choice: { ...choice, platform: report.platform } });
  }
  const features = featuresOf(report);
  const changed = [...features].filter(
    ([name, { enabled }]) => report.ok && lastSolution.get(name)?.enabled === !enabled,
  );
  if (report.ok) lastSolution = features;
  update({ report, flags, features, changed: new Map(changed), isTableBehind: true });
});

const resolveEverywhere = oneAtATime(async () => {
  const { choice, report } = state;
  const query = { ...choices.queryOf(choice), platform: "all", brief: true };
  const table = await ask("resolve", query);
  if (table.exit_code !== BAD_INPUT) update({ table, isTableBehind: report !== state.report });
});

const explain = oneAtATime(async () => {
  const { selected: feature, choice } = state;
  if (!feature) return;
  const report = await ask("why", { ...choices.queryOf(choice), feature });
  if (report.explanation) update({ why: { feature, report } });
});

export function startSync() {
  // The chosen platform comes first, as the others take many times as long.
  watch(["choice"], resolve);
  watch(["report"], resolveEverywhere);
  watch(["report", "selected"], explain);
  const poll = () => document.hidden || refresh();
  setInterval(poll, POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", poll);
  refresh();
}
