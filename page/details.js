// The selected feature: why it has its value, what would change that, and its names.

import { choose } from "./actions.js";
import { switchOf, withFix, withSwitch } from "./choice.js";
import { byId, fill, html } from "./dom.js";
import { drawNeighbours } from "./graph.js";
import { badge, chain, fixLabel, place, showSwitch, switchControl } from "./parts.js";
import { state, update, watch } from "./state.js";
import { shown } from "./values.js";

const MAX_EFFECTS = 8;

const panel = byId("details");
const head = html("div", { class: "head" });
const reasons = html("div");
const neighbours = html("div");
const platforms = html("div");
const facts = html("div");

/** @type {(title: string, ...content: import("./dom.js").Child[]) => HTMLElement} */
const section = (title, ...content) => html("section", {}, html("h3", {}, title), ...content);

/**
 * The button is about to be replaced, so the focus moves to the panel.
 * @type {(label: string, choice: () => Choice) => HTMLElement}
 */
const stepButton = (label, choice) =>
  html(
    "button",
    {
      click: () => {
        panel.focus();
        choose(choice());
      },
    },
    label,
  );

/** @param {Feature} feature */
const because = ({ reason }) => html("span", { class: "dim" }, ` · ${reason}`);

/** @param {Feature[]} effects */
function effectList(effects) {
  if (effects.length === 0) return html("p", { class: "dim" }, "Nothing else would change.");
  const items = effects.map((effect) =>
    html(
      "li",
      {},
      html(
        "button",
        { class: "link", click: () => update({ selected: effect.name }) },
        effect.name,
      ),
      " ",
      badge(shown(effect)),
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

/**
 * What giving the feature the other value would do, or what stands in the way and how to unlock it.
 * @param {Feature} feature
 * @param {{effects: Feature[], refusal?: Refusal}} explanation
 */
function opposite({ name, enabled }, { effects, refusal }) {
  const value = enabled ? "off" : "on";
  const turned = () => withSwitch(state.choice, name, value);
  if (!refusal) return section(`If you turn it ${value}`, effectList(effects));
  const buttons = refusal.fixes
    .filter((fix) => !fix.omit.includes(name))
    .map((fix) =>
      stepButton(`${fixLabel(fix)}, then turn it ${value}`, () => withFix(turned(), fix)),
    );
  // The request in the chain is one that the user has not made.
  const supposed = enabled ? `you turned ${name} off` : `you asked for ${name}`;
  return section(
    `What keeps it from being ${value}`,
    chain(refusal.reasons.filter(({ text }) => text !== supposed)),
    html("div", { class: "fixes" }, ...buttons),
  );
}

function drawReasons() {
  const { feature: name, report } = state.why ?? {};
  // The last feature's reasons fade until the answer comes, which keeps the panel from jumping.
  reasons.inert = name !== state.selected;
  const feature = report?.features.find((candidate) => candidate.name === name);
  if (!feature || !report?.explanation || !state.selected) return fill(reasons);
  fill(
    reasons,
    section(`Why, on ${report.platform}`, chain(report.explanation.steps)),
    report.ok && opposite(feature, report.explanation),
  );
}

function drawPlatforms() {
  const rows = state.columns.flatMap(({ title, features }) => {
    const feature = features.get(state.selected);
    if (!feature) return [];
    return [html("dt", {}, title), html("dd", {}, badge(feature), because(feature))];
  });
  fill(platforms, rows.length > 0 && section("By platform", html("dl", {}, ...rows)));
}

/** @param {[string, string[]][]} rows */
const factList = (rows) =>
  html(
    "dl",
    {},
    ...rows
      .filter(([, values]) => values.some(Boolean))
      .flatMap(([label, values]) => [
        html("dt", {}, label),
        html("dd", {}, ...values.filter(Boolean).map((value) => html("code", {}, value))),
      ]),
  );

function drawDefinition() {
  const name = state.selected;
  const definition = state.definitions.get(name);
  if (!definition) return [head, facts].forEach((part) => fill(part));
  const { help, enable, disable } = definition;
  fill(
    head,
    html("h2", {}, name),
    switchControl(name, 0),
    html("button", { class: "close", click: () => update({ showsDetails: false }) }, "Close"),
    html("p", {}, help, " ", place(definition)),
  );
  fill(
    facts,
    section(
      "In the catalogue",
      factList([
        ["default", [definition.default]],
        ["platforms", [definition.platforms]],
        ["requires", [definition.requires]],
        ["conflicts", [definition.conflicts.join(", ")]],
        ["manual", [definition.manual ? "true" : ""]],
        ["formerly", [definition.formerly?.join(", ") ?? ""]],
      ]),
    ),
    section(
      "Its names",
      factList([
        ["Bazel", [enable.config, disable.config]],
        ["CMake", [enable.cmake, disable.cmake]],
        ["Environment", [enable.env, disable.env]],
        ["BUILD files", [definition.macro, definition.condition]],
        ["C macro", [definition.c_macro]],
      ]),
    ),
  );
}

export function startDetails() {
  fill(panel, head, reasons, neighbours, facts, platforms);
  watch(["selected", "definitions"], drawDefinition);
  watch(["selected", "definitions", "choice"], () =>
    showSwitch(head, switchOf(state.choice, state.selected)),
  );
  watch(["selected", "why"], drawReasons);
  watch(["selected", "columns"], drawPlatforms);
  watch(["selected", "features", "links"], () => {
    const picture = drawNeighbours(state.selected);
    fill(neighbours, picture && section("Requires and excludes", picture));
  });
  watch(["showsDetails"], () => panel.classList.toggle("open", state.showsDetails));
}
