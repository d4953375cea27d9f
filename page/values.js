// From a report to what the page shows in each row: a state, a word or a value, and a reason.

import { choiceId, OTHER_COMPILER } from "./entries.js";
import { COMPILER } from "./requests.js";

/**
 * @param {Feature} feature
 * @returns {Shown}
 */
export function shownFeature({ name, enabled, available, requested, reason, switch: position }) {
  const state = enabled ? "on" : available ? "off" : "unavailable";
  return { id: name, state, text: state, reason, requested, isSwitched: position !== "auto" };
}

/**
 * @param {Setting} setting
 * @returns {Shown}
 */
export function shownSetting({ name, value, source, reason, applies }) {
  const requested = ["command_line", "saved", "environment"].includes(source);
  const state = !applies ? "unavailable" : source === "none" ? "unset" : "set";
  const text = { unavailable: "does not apply", unset: "no value", set: value || "empty" }[state];
  return { id: name, state, text, reason, requested, isSwitched: requested || source === "solver" };
}

/** @type {(setting: string, choice: Feature) => Shown} */
function shownChoice(setting, choice) {
  const shown = shownFeature(choice);
  const words = { on: "chosen", off: "not chosen" }[shown.text] ?? shown.text;
  return { ...shown, id: choiceId(setting, choice.name), text: words };
}

/**
 * @param {Probe[]} probes
 * @returns {Shown[]}
 */
function shownProbes(probes) {
  const compilers = probes.filter((probe) => probe.is_compiler);
  /** @type {(id: string, state: Shown["state"], text: string, probe: Probe) => Shown} */
  const shown = (id, state, text, { reason, requested }) => ({
    id,
    state,
    text,
    reason,
    requested,
    isSwitched: requested,
  });
  const rows = probes
    .filter((probe) => !probe.is_compiler)
    .map((probe) => shown(probe.name, probe.holds ? "on" : "off", String(probe.holds), probe));
  if (compilers.length === 0) return rows;
  const compiler = compilers.find(({ holds }) => holds);
  return [
    ...rows,
    shown(COMPILER, "set", compiler?.name ?? OTHER_COMPILER, compiler ?? compilers[0]),
  ];
}

/**
 * Where the requests cannot hold, nothing is solved, and so blameless requests go unmet too.
 * @param {ApiReport} report
 * @returns {Map<string, Shown>}
 */
export function valuesOf({ features, settings, probes, refusal }) {
  const blamed = new Set(refusal?.reasons.map(({ request }) => request));
  /** @type {(shown: Shown, isBlamed: boolean, isUnmet?: boolean) => Shown} */
  const judge = (shown, isBlamed, isUnmet = false) => {
    if (!refusal || !shown.requested) return shown;
    if (isBlamed || (isUnmet && shown.state === "unavailable")) {
      return { ...shown, state: "conflict", text: "conflict" };
    }
    if (!isUnmet) return shown;
    const reason = "until the conflict here is resolved";
    return { ...shown, state: "waiting", text: "waiting", reason };
  };
  /** @param {Feature} one */
  const isUnmet = (one) => one.switch === "on" && !one.enabled;
  const all = [
    ...features.map((one) => judge(shownFeature(one), blamed.has(one.name), isUnmet(one))),
    ...settings.flatMap((setting) => [
      judge(shownSetting(setting), blamed.has(setting.name)),
      ...setting.choices.map((one) =>
        judge(shownChoice(setting.name, one), blamed.has(setting.name), isUnmet(one)),
      ),
    ]),
    ...shownProbes(probes).map((shown) =>
      judge(shown, blamed.has(shown.id === COMPILER ? shown.text : shown.id)),
    ),
  ];
  return new Map(all.map((shown) => [shown.id, shown]));
}

/** @type {(id: string, fault: Diagnostic) => Shown} */
export const shownFault = (id, { message }) => ({
  id,
  state: "conflict",
  text: "not valid",
  reason: message,
  requested: true,
  isSwitched: true,
});
