// The page's own types, and then what it reads of the messages in service/api/.

type RequestKind = "feature" | "setting" | "probe" | "compiler" | "platform";

/** A request. Its value is "on" or "off" for a feature or a probe, and empty for auto. */
interface Wish {
  kind: RequestKind;
  value: string;
}

type Requests = Map<string, Wish>;

/** Requests as the server takes them. */
interface Words {
  platform: string;
  enable: string[];
  disable: string[];
  reset: string[];
  set: string[];
  assume: string[];
}

type Facts = [label: string, values: string[]][];

/** A row of the table. */
interface Entry {
  id: string;
  kind: "feature" | "setting" | "choice" | "probe" | "compiler";
  label: string;
  /** The id and the kind of its requests. For a choice, they are those of its setting. */
  target: string;
  asks: RequestKind;
  control: "segments" | "menu" | "field";
  /** The requests on offer, from auto. */
  steps: { value: string; label: string }[];
  suggestions: string[];
  /** Then "auto" is a value too. */
  takesAnyText: boolean;
  help: string;
  tag: string;
  /** It is a setting about this machine. */
  isLocal: boolean;
  formerly: string[];
  facts: Facts;
  spellings: Facts;
  /** Only for the search. */
  otherNames: string[];
  file: string;
  line: number;
}

/** What a row has on one platform. */
interface Shown {
  id: string;
  state: "on" | "off" | "set" | "unset" | "unavailable" | "conflict" | "waiting";
  text: string;
  reason: string;
  requested: boolean;
  isSwitched: boolean;
}

/** Platforms that agree in every row. */
interface Column {
  title: string;
  platforms: string[];
  /** For one of them. */
  report: ApiReport;
  values: Map<string, Shown>;
  isChosen: boolean;
}

interface Answer {
  ok: boolean;
  exit_code: number;
  diagnostics: Diagnostic[];
}

interface ApiReport extends Answer {
  project: string;
  platform: string;
  features: Feature[];
  settings: Setting[];
  probes: Probe[];
  platforms: ApiReport[];
  files: { path: string; state: string }[];
  refusal?: Refusal;
  table?: { columns: { title: string; platforms: string[]; ok: boolean }[] };
  listing?: { platforms: string[]; profiles: Profile[]; compiler?: string };
  explanation?: Explanation;
}

interface Feature {
  name: string;
  enabled: boolean;
  switch: "auto" | "on" | "off";
  reason: string;
  available: boolean;
  requested: boolean;
}

interface Setting {
  name: string;
  value: string;
  source: string;
  reason: string;
  applies: boolean;
  choices: Feature[];
  request?: string;
  definition?: SettingDefinition;
}

interface ListedSetting extends Setting {
  definition: SettingDefinition;
  choices: ListedFeature[];
}

interface SettingDefinition {
  help: string;
  type: string;
  when: string;
  env: string[];
  detector: string;
  detector_env: string[];
  choices: string[];
  default: string;
  bazel: string[];
  cmake: string[];
  file: string;
  line: number;
  builds: string[];
  bazel_switch: string;
  cmake_switch: string;
  reads: string[];
  range: string;
  limits: string[];
  carriers: string[];
}

interface Probe {
  name: string;
  holds: boolean;
  reason: string;
  help: string;
  bazel: string;
  cmake: string;
  requested: boolean;
  is_compiler: boolean;
  names: string[];
}

interface Explanation {
  steps: Step[];
  effects: Feature[];
  settings: Setting[];
  refusal?: Refusal;
  is_ignored: boolean;
}

interface ListedFeature extends Feature {
  definition: Definition;
}

interface Definition {
  help: string;
  default: string;
  platforms: string;
  requires: string;
  conflicts: string[];
  manual: boolean;
  formerly?: string[];
  file: string;
  line: number;
  enable: Spellings;
  disable: Spellings;
  macro: string;
  condition: string;
  c_macro: string;
  targets: string[];
}

interface Spellings {
  config: string;
  bazel: string;
  cmake: string;
  env: string;
}

interface Profile extends Omit<Words, "reset" | "assume"> {
  name: string;
  help: string;
}

interface Step {
  text: string;
  file: string;
  line: number;
  depth: number;
  request?: string;
}

interface Refusal {
  message: string;
  reasons: Step[];
  fixes: Fix[];
  help: string;
}

interface Fix extends Words {
  omit: string[];
}

interface Diagnostic {
  rule: string;
  severity: "error" | "warning" | "note";
  file: string;
  line: number;
  column: number;
  message: string;
  help: string;
  source_line: string;
  role?: string;
  subject?: string;
}

interface ServerStatus {
  ok: boolean;
  revision: string;
  read_only: boolean;
  can_save: boolean;
  has_token: boolean;
  workspace: string;
}

interface FlagsReport extends Answer {
  builds?: ("bazel" | "cmake")[];
  bazel: string;
  cmake: string;
}

interface Link {
  from: string;
  to: string;
  kind: "needs" | "may_use" | "excludes" | "may_exclude" | "follows" | "rule";
  text: string;
}

/** What each route under /v1/ answers. */
interface Routes {
  status: ServerStatus;
  catalogue: Omit<ApiReport, "features" | "settings"> & {
    features: ListedFeature[];
    settings: ListedSetting[];
  };
  graph: { ok: boolean; links?: Link[] };
  resolve: ApiReport;
  why: ApiReport;
  flags: FlagsReport;
  check: ApiReport;
  save: ApiReport;
}
