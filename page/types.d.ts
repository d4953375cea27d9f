// What the page reads of the messages in service/api/, and its own Choice.

interface Choice {
  platform: string;
  /** True for on and false for off. A feature that is left out is auto. */
  requests: Map<string, boolean>;
}

type Switch = "auto" | "on" | "off";

interface Answer {
  ok: boolean;
  exit_code: number;
  diagnostics: Diagnostic[];
}

interface ApiReport extends Answer {
  project: string;
  platform: string;
  features: Feature[];
  platforms: ApiReport[];
  files: { path: string; state: string }[];
  refusal?: Refusal;
  table?: { columns: { title: string; platforms: string[]; ok: boolean }[] };
  listing?: { platforms: string[]; profiles: Profile[] };
  explanation?: { steps: Step[]; effects: Feature[]; refusal?: Refusal };
}

interface Feature {
  name: string;
  enabled: boolean;
  switch: Switch;
  reason: string;
  available: boolean;
  requested: boolean;
}

/** A feature with the word that the page shows for it. */
interface Shown extends Feature {
  value: "on" | "off" | "unavailable" | "conflict" | "waiting";
}

/** Platforms that agree in every feature. */
interface Column {
  title: string;
  platforms: string[];
  /** For one of them. */
  report: ApiReport;
  features: Map<string, Shown>;
  isChosen: boolean;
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
}

interface Spellings {
  config: string;
  bazel: string;
  cmake: string;
  env: string;
}

interface Profile {
  name: string;
  help: string;
  platform: string;
  enable: string[];
  disable: string[];
}

interface Step {
  text: string;
  file: string;
  line: number;
  depth: number;
}

interface Refusal {
  message: string;
  reasons: Step[];
  fixes: Fix[];
  help: string;
}

interface Fix {
  enable: string[];
  disable: string[];
  omit: string[];
  platform: string;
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
}

interface ServerStatus {
  ok: boolean;
  revision: string;
  read_only: boolean;
  can_save: boolean;
  workspace: string;
}

interface FlagsReport extends Answer {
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
  catalogue: ApiReport & { features: ListedFeature[] };
  graph: { ok: boolean; links?: Link[] };
  resolve: ApiReport;
  why: ApiReport;
  flags: FlagsReport;
  check: ApiReport;
  save: ApiReport;
}
