// The selected row: why it has its value, what would change that, and its names.

import { changesOf, requestOf } from "./actions.js";
import { controlInDetails, showRequest } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { drawNeighbours } from "./graph.js";
import { badge, chain, diagnosticList, fixLabel, place } from "./parts.js";
import { state, update, watch } from "./state.js";
import { step } from "./steps.js";
import { shownFeature, shownSetting } from "./values.js";

const MAX_EFFECTS = 8;

const panel = byId("details");
const head = html("div", { class: "head" });
const checks = html("div", { id: "value-checks", role: "status" });
const reasons = html("div");
const neighbours = html("div");
const platforms = html("div");
const facts = html("div");

/** @type {(title: string, ...content: import("./dom.js").Child[]) => HTMLElement} */
const section = (title, ...content) => html("section", {}, html("h3", {}, title), ...content);

/**
 * The button is about to be replaced, so the focus moves to the panel.
 * @type {(label: string, changes: Requests) => HTMLElement}
 */
const stepButton = (label, changes) =>
  html(
    "button",
    {
      click: () => {
        panel.focus();
        step(changes);
      },
    },
    label,
  );

/** @param {Shown} shown */
const because = ({ reason }) => html("span", { class: "dim" }, ` · ${reason}`);

/** @param {Shown[]} effects */
function effectList(effects) {
  if (effects.length === 0) return html("p", { class: "dim" }, "Nothing else would change.");
  const items = effects.map((effect) =>
    html(
      "li",
      {},
      html("button", { class: "link", click: () => update({ selected: effect.id }) }, effect.id),
      " ",
      badge(effect),
      because(effect),
    ),
  );
  const more = items.splice(MAX_EFFECTS);
  return html(
    "div",
    { class: "effects" },
    html("ul", {}, ...items),
    more.length > 0 &&
      html("details", {}, html("summary", {}, `${more.length} more`), html("ul", {}, ...more)),
  );
}

/** @type {(entry: Entry, isOn: boolean) => {value: string, deed: string, result: string}} */
function turning({ kind, label, target }, isOn) {
  if (kind === "choice")
    return { value: label, deed: `set ${target} to ${label}`, result: "chosen" };
  const value = isOn ? "off" : "on";
  if (kind === "feature") return { value, deed: `turn ${label} ${value}`, result: value };
  return { value, deed: `assume ${label} is ${!isOn}`, result: String(!isOn) };
}

/**
 * What giving it the other value would do, or what stands in the way and how to unlock it.
 * @param {Entry} entry
 * @param {Explanation} explanation
 */
function opposite(entry, { effects, settings, refusal, is_ignored: isIgnored }) {
  const isOn = state.values.get(entry.id)?.state === "on";
  if (entry.kind === "setting" || (entry.kind === "choice" && isOn)) return false;
  const { value, deed, result } = turning(entry, isOn);
  if (isIgnored) return section(`If you ${deed}`, html("p", { class: "dim" }, "That is ignored."));
  if (!refusal) {
    const all = [...effects.map(shownFeature), ...settings.map(shownSetting)];
    return section(`If you ${deed}`, effectList(all));
  }
  const buttons = refusal.fixes
    .filter((fix) => !changesOf(fix).has(entry.target))
    .map((fix) =>
      stepButton(
        `${fixLabel(fix)}, then ${deed}`,
        new Map([...changesOf(fix), ...requestOf(entry, value)]),
      ),
    );
  return section(
    `What keeps it from being ${result}`,
    // The request in the chain is one that the user has not made.
    chain(refusal.reasons.filter(({ request }) => request !== entry.target)),
    html("div", { class: "fixes" }, ...buttons),
  );
}

/** @param {Setting | undefined} setting */
function whatItWrites(setting) {
  const { bazel = [], cmake = [] } = setting?.definition ?? {};
  return factSection("What the builds get", [
    ["Bazel", bazel],
    ["CMake", cmake],
  ]);
}

function drawReasons() {
  const { id = "", report } = state.why ?? {};
  // The last row's reasons fade until the answer comes, which keeps the panel from jumping.
  reasons.inert = id !== state.selected;
  const entry = state.entries.get(id);
  const isRejected = state.rejections.some(({ subject }) => subject === id);
  if (!entry || !report?.explanation || isRejected) return fill(reasons);
  fill(
    reasons,
    section(`Why, on ${report.platform}`, chain(report.explanation.steps)),
    report.ok && opposite(entry, report.explanation),
    entry.kind === "setting" && whatItWrites(report.settings[0]),
  );
}

function drawChecks() {
  const all = [...state.rejections, ...(state.report?.diagnostics ?? [])];
  const own = all.filter(({ subject }) => subject === state.selected);
  fill(checks, own.length > 0 && diagnosticList(own));
  byId("value")?.setAttribute(
    "aria-invalid",
    String(own.some(({ severity }) => severity === "error")),
  );
}

function drawPlatforms() {
  const rows = state.columns.flatMap(({ title, values }) => {
    const shown = !state.entries.get(state.selected)?.isLocal && values.get(state.selected);
    if (!shown) return [];
    return [html("dt", {}, title), html("dd", {}, badge(shown), because(shown))];
  });
  fill(platforms, rows.length > 0 && section("By platform", html("dl", {}, ...rows)));
}

/** @type {(title: string, rows: Facts) => HTMLElement | false} */
function factSection(title, rows) {
  const items = rows
    .filter(([, values]) => values.some(Boolean))
    .flatMap(([label, values]) => [
      html("dt", {}, label),
      html("dd", {}, ...values.filter(Boolean).map((value) => html("code", {}, value))),
    ]);
  return items.length > 0 && section(title, html("dl", {}, ...items));
}

/** @type {string | undefined} */
let drawnEntry;

function drawDefinition() {
  const entry = state.entries.get(state.selected);
  // A field that is replaced loses what is being typed.
  if (JSON.stringify(entry) === drawnEntry) return;
  drawnEntry = JSON.stringify(entry);
  if (!entry) return [head, facts].forEach((part) => fill(part));
  fill(
    head,
    html("h2", {}, entry.kind === "choice" ? `${entry.target} = ${entry.label}` : entry.label),
    html("button", { class: "close", click: () => update({ showsDetails: false }) }, "Close"),
    controlInDetails(entry),
    checks,
    html("p", {}, entry.help, " ", place(entry)),
  );
  fill(
    facts,
    factSection("In the catalogue", entry.facts),
    factSection("Its names", entry.spellings),
  );
}

export function startDetails() {
  fill(panel, head, reasons, neighbours, facts, platforms);
  watch(["selected", "entries"], drawDefinition);
  watch(["selected", "entries", "edits"], () => {
    const entry = state.entries.get(state.selected);
    if (entry) showRequest(head, entry);
  });
  watch(["selected", "rejections"], drawChecks);
  watch(["selected", "why"], drawReasons);
  watch(["selected", "columns"], drawPlatforms);
  watch(["selected", "values", "links"], () => {
    const picture = drawNeighbours(state.selected);
    fill(neighbours, picture && section("Requires and excludes", picture));
  });
  watch(["showsDetails"], () => panel.classList.toggle("open", state.showsDetails));
}
