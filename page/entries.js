// The rows of the table, as the catalogue defines them: features, settings and their choices, probes.

import { AUTO, COMPILER, each, PLATFORM } from "./requests.js";

export const OTHER_COMPILER = "other_compiler";

/** @type {(setting: string, choice: string) => string} As /v1/why takes it. */
export const choiceId = (setting, choice) => `${setting}=${choice}`;

/** @type {(...steps: [string, string][]) => Entry["steps"]} */
const autoAnd = (...steps) =>
  [[AUTO, "auto"], ...steps].map(([value, label]) => ({ value, label }));

/** @type {(values: string[]) => Entry["steps"]} */
const autoOr = (values) => [...autoAnd(), ...values.map((value) => ({ value, label: value }))];

const SWITCH = autoAnd(["on", "on"], ["off", "off"]);

/** @type {(kind: Entry["kind"], id: string, rest: Partial<Entry>) => Entry} */
const entry = (kind, id, rest) => ({
  id,
  kind,
  label: id,
  target: id,
  asks: kind === "choice" ? "setting" : kind,
  control: "segments",
  steps: SWITCH,
  help: "",
  tag: "",
  isLocal: false,
  formerly: [],
  suggestions: [],
  takesAnyText: false,
  facts: [],
  spellings: [],
  otherNames: [],
  file: "",
  line: 0,
  ...rest,
});

/** @param {ListedFeature} feature */
function featureEntry({ name, definition }) {
  const { help, file, line, enable, disable, formerly = [] } = definition;
  return entry("feature", name, {
    help,
    file,
    line,
    formerly,
    tag: definition.manual ? "manual" : "",
    facts: [
      ["default", [definition.default]],
      ["platforms", [definition.platforms]],
      ["requires", [definition.requires]],
      ["conflicts", [definition.conflicts.join(", ")]],
      ["manual", [definition.manual ? "true" : ""]],
      ["formerly", [formerly.join(", ")]],
    ],
    spellings: [
      ["Bazel", [enable.config || enable.bazel, disable.config || disable.bazel]],
      ["CMake", [enable.cmake, disable.cmake]],
      ["Environment", [enable.env, disable.env]],
      ["BUILD files", [definition.macro, definition.condition]],
      ["C macro", [definition.c_macro]],
    ],
    otherNames: [enable.bazel, disable.bazel, ...definition.targets],
  });
}

/** @param {ListedSetting} setting */
function settingEntries({ name, definition, choices }) {
  const { help, file, line, type } = definition;
  const isLocal = definition.builds.length === 0;
  const names = choices.map((choice) => choice.name);
  /** @type {Partial<Entry>} */
  const control = ["bool", "presence"].includes(type)
    ? { steps: autoAnd(["1", "on"], ["0", "off"]) }
    : { control: names.length > 0 ? "menu" : "field", steps: autoOr(names) };
  const setting = entry("setting", name, {
    ...control,
    help,
    file,
    line,
    isLocal,
    tag: isLocal ? "local" : "setting",
    suggestions: definition.choices,
    takesAnyText: type === "text" || definition.choices.includes("auto"),
    facts: [
      ["type", [definition.range || type]],
      ["default", [definition.default]],
      ["applies when", [definition.when]],
      ["choices", [definition.choices.join(", ")]],
      ["limits", definition.limits],
      ["detector", [definition.detector]],
    ],
    spellings: [
      ["Bazel", [definition.bazel_switch]],
      ["CMake", [definition.cmake_switch]],
      ["Environment", [...new Set([...definition.env, ...definition.detector_env])]],
      ["Read as", definition.reads],
      ["Passed on as", definition.carriers],
    ],
  });
  return [setting, ...choices.map((choice) => choiceEntry(name, choice))];
}

/** @type {(setting: string, choice: ListedFeature) => Entry} */
function choiceEntry(setting, { name, definition }) {
  const { help, file, line, enable } = definition;
  return entry("choice", choiceId(setting, name), {
    label: name,
    target: setting,
    steps: autoAnd([name, "choose"]),
    help: help || `A choice of ${setting}`,
    file,
    line,
    facts: [
      ["platforms", [definition.platforms]],
      ["requires", [definition.requires]],
    ],
    spellings: [
      ["Bazel", [enable?.bazel]],
      ["CMake", [enable?.cmake]],
      ["BUILD files", [definition.condition]],
    ],
    otherNames: [enable?.bazel, enable?.cmake].map((flag) => flag?.replace(/.*=/, "") ?? ""),
  });
}

/** @param {Probe[]} probes */
function probeEntries(probes) {
  const rows = probes
    .filter((probe) => !probe.is_compiler)
    .map(({ name, help, bazel, cmake, names }) =>
      entry("probe", name, {
        help,
        tag: "probe",
        spellings: [["In the builds", names]],
        steps: autoAnd(["on", "yes"], ["off", "no"]),
        facts: [
          ["in Bazel", [bazel]],
          ["in CMake", [cmake]],
        ],
      }),
    );
  const families = probes.filter((probe) => probe.is_compiler).map(({ name }) => name);
  if (families.length === 0) return rows;
  const compiler = entry("compiler", COMPILER, {
    label: "compiler",
    help: "The family of the C++ compiler",
    tag: "probe",
    control: "menu",
    steps: autoOr([...families, OTHER_COMPILER]),
    otherNames: families,
  });
  return [...rows, compiler];
}

/**
 * What is about this machine alone comes last.
 * @param {Routes["catalogue"]} catalogue
 * @returns {Map<string, Entry>}
 */
export function entriesOf({ features, settings, probes }) {
  const ofSettings = settings.flatMap(settingEntries);
  const all = [
    ...features.map(featureEntry),
    ...ofSettings.filter(({ isLocal }) => !isLocal),
    ...probeEntries(probes),
    ...ofSettings.filter(({ isLocal }) => isLocal),
  ];
  return new Map(all.map((one) => [one.id, one]));
}

/**
 * @param {Routes["catalogue"]} catalogue
 * @returns {Requests}
 */
export function savedIn({ platform, features, settings, probes, listing }) {
  return new Map([
    ...each("platform", platform, [PLATFORM]),
    ...features.flatMap((one) => (one.requested ? each("feature", one.switch, [one.name]) : [])),
    ...settings.flatMap(({ name, request }) => (request ? each("setting", request, [name]) : [])),
    ...probes
      .filter((probe) => probe.requested && !probe.is_compiler)
      .flatMap(({ name, holds }) => each("probe", holds ? "on" : "off", [name])),
    ...(listing?.compiler ? each("compiler", listing.compiler, [COMPILER]) : []),
  ]);
}
