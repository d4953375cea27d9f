// Keeps the state in step with the server: with its files, and with its answers to the requests.

import { ask, Unreachable } from "./api.js";
import { entriesOf, savedIn } from "./entries.js";
import { each, only, PLATFORM, queryFor, underTodaysNames, valueIn } from "./requests.js";
import { isKnown, requestFor, state, unsaved, update, watch } from "./state.js";
import { amend } from "./steps.js";
import { shownFault, valuesOf } from "./values.js";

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
 * Under today's names, and without those that now say what is saved. Any other edit stays, even of
 * what the catalogue lacks for the moment.
 * @type {(edits: Requests, entries: Map<string, Entry>, saved: Requests) => Requests}
 */
function stillOpen(edits, entries, saved) {
  return only(underTodaysNames(edits, entries), (id, request) => {
    const isHidden = request.kind === "setting" && !state.status?.has_token;
    const isUnsure = state.isSaving || isHidden || !isKnown(id, request, entries);
    return isUnsure || request.value !== valueIn(saved, id);
  });
}

const load = oneAtATime(async () => {
  const [catalogue, { links = [] }] = await Promise.all([ask("catalogue"), ask("graph")]);
  const news = { isOffline: false, saving: undefined, besideLink: new Map() };
  if (!catalogue.ok) return update({ ...news, faults: catalogue.diagnostics, warnings: [] });
  const entries = entriesOf(catalogue);
  const saved = savedIn(catalogue);
  const [first = ""] = entries.keys();
  const selected = entries.has(state.selected) ? state.selected : first;
  const edits = stillOpen(state.edits, entries, saved);
  update({ ...news, faults: [], catalogue, entries, links, saved, edits, selected });
  check();
});

export const check = oneAtATime(async () => {
  const { diagnostics } = await ask("check");
  // The page shows a conflict itself.
  update({ warnings: diagnostics.filter(({ role }) => role !== "refusal") });
});

let loading = Promise.resolve();

// It does not wait for the loading, so that it notices a server which hangs in that.
const poll = oneAtATime(async () => {
  const status = await ask("status");
  if (!state.isOffline && JSON.stringify(status) === JSON.stringify(state.status)) return;
  update({ status });
  loading = load();
});

/** Loads the catalogue and the saved requests, if they have changed. */
export async function refresh() {
  await poll();
  await loading;
}

/** @type {Map<string, Shown>} Those of the last requests that held. */
let lastValues = new Map();

/** @type {(values: Map<string, Shown>) => Map<string, Shown>} */
function changesIn(values) {
  const changed = [...values].filter(([id, { state: now, text, requested }]) => {
    const { kind, isLocal } = state.entries.get(id) ?? {};
    const last = lastValues.get(id);
    // Every feature brings settings of its own with it, which would drown the rest.
    if (!last || kind === "choice" || (isLocal && !requested && !last.requested)) return false;
    return kind === "feature" ? (last.state === "on") !== (now === "on") : last.text !== text;
  });
  lastValues = values;
  return new Map(changed);
}

/**
 * Values that the server rejects are set aside, so that the rest is still answered.
 * @param {Diagnostic[]} rejections
 * @returns {Promise<Pick<typeof state, "query" | "rejections"> & {report: ApiReport}>}
 */
async function answer(rejections = []) {
  const sent = only(unsaved(), (id) => !rejections.some(({ subject }) => subject === id));
  const query = queryFor(sent, state.saved);
  const report = await ask("resolve", { ...query, all_settings: true });
  const errors = report.exit_code === BAD_INPUT ? report.diagnostics.filter(isError) : [];
  const ofValues = errors.filter(({ subject = "" }) => sent.has(subject));
  if (ofValues.length > 0) return answer([...rejections, ...ofValues]);
  return { query, report, rejections: [...rejections, ...errors] };
}

/** @param {Diagnostic} diagnostic */
const isError = ({ severity }) => severity === "error";

/** @type {(platform: string, notice?: string) => void} */
const amendPlatform = (platform, notice) =>
  amend(new Map(each("platform", platform, [PLATFORM])), notice);

export const resolve = oneAtATime(async () => {
  const { edits, saved } = state;
  const isOutdated = () => edits !== state.edits || saved !== state.saved;
  const answered = await answer();
  const { report, rejections } = answered;
  if (isOutdated()) return;
  if (report.exit_code === BAD_INPUT) {
    const fault = rejections.find(({ subject }) => subject === "platform");
    const usual = valueIn(saved, PLATFORM);
    if (fault && edits.has(PLATFORM))
      return amendPlatform(usual, `Showing ${usual}: ${fault.message}.`);
    await refresh(); // Most likely, the files have just changed.
    if (!isOutdated()) update({ rejections, isBehind: false });
    return;
  }
  // A link may say `windows` for windows_x86_64.
  if (edits.has(PLATFORM) && report.platform !== requestFor(PLATFORM)) {
    return amendPlatform(report.platform);
  }
  const values = valuesOf(report);
  const changed = report.ok ? changesIn(new Map(values)) : new Map();
  for (const fault of rejections) {
    if (fault.subject) values.set(fault.subject, shownFault(fault.subject, fault));
  }
  update({ ...answered, values, changed, isBehind: false, isTableBehind: true });
});

// In a checkout with its own BUILD files, this loads them, and so can take longer than the report.
const findFlags = oneAtATime(async () => {
  const { query } = state;
  update({ flags: { query, report: await ask("flags", query) } });
});

const resolveEverywhere = oneAtATime(async () => {
  const { query, report } = state;
  const table = await ask("resolve", { ...query, platform: "all", brief: true });
  if (table.exit_code !== BAD_INPUT) update({ table, isTableBehind: report !== state.report });
});

const explain = oneAtATime(async () => {
  const { selected: id, query, entries } = state;
  if (!state.report) return;
  const hasChain = entries.has(id) && entries.get(id)?.kind !== "compiler";
  update({
    why: { id, report: hasChain ? await ask("why", { ...query, feature: id }) : undefined },
  });
});

export function startSync() {
  // The chosen platform comes first, as the others take many times as long.
  watch(["edits", "saved"], () => {
    update({ isBehind: true });
    resolve();
  });
  watch(["report"], findFlags);
  watch(["report"], resolveEverywhere);
  watch(["report", "selected"], explain);
  const pollIfSeen = () => document.hidden || poll();
  setInterval(pollIfSeen, POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", pollIfSeen);
  // A warning can also be about a BUILD file, which no revision covers.
  addEventListener("focus", () => state.catalogue && check());
  poll();
}
