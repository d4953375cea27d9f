// Below the table: what the last step changed, and the flags of the choice or its conflict.

import { choose, save, showDetails } from "./actions.js";
import { withFix } from "./choice.js";
import { byId, copy, counted, fill, html } from "./dom.js";
import { badge, chain, diagnosticList, fixLabel } from "./parts.js";
import { state, watch } from "./state.js";

const MAX_CHANGES = 5;

/** @param {number} index */
export function applyFix(index) {
  const fix = state.report?.refusal?.fixes[index];
  if (!fix) return;
  byId("table").focus({ preventScroll: true });
  choose(withFix(state.choice, fix));
}

/** @param {ApiReport} saving */
function saveNews({ ok, files, diagnostics }) {
  const worthShowing = diagnostics.filter(
    ({ rule }) => !["built-in-catalogue", "saved-platform"].includes(rule),
  );
  const written = files.filter((file) => file.state !== "unchanged").map(({ path }) => path);
  const isInTheWay = diagnostics.some(({ rule }) => rule === "foreign-file");
  return [
    html("b", { class: ok ? "success" : "error" }, ok ? "Saved." : "Not saved."),
    ok &&
      html(
        "span",
        {},
        written.length > 0 ? `Wrote ${written.join(", ")}` : "The files were up to date.",
      ),
    isInTheWay && html("button", { click: () => save(true) }, "Replace those files"),
    worthShowing.length > 0 && diagnosticList(worthShowing),
  ];
}

function changeNews() {
  const changed = [...state.changed.values()];
  if (changed.length === 0) return [];
  const followers = changed.filter(({ requested }) => !requested);
  const more = changed.length - MAX_CHANGES;
  const filterMenu = /** @type {HTMLSelectElement} */ (byId("filter"));
  const showAll = () => {
    filterMenu.value = "changed";
    filterMenu.dispatchEvent(new Event("change"));
  };
  return [
    html("b", {}, "Changed"),
    ...changed
      .slice(0, MAX_CHANGES)
      .map((feature) =>
        html(
          "button",
          { class: "chip", title: feature.reason, click: () => showDetails(feature.name) },
          feature.name,
          " ",
          badge(feature),
        ),
      ),
    followers.length === 1 &&
      html("span", { class: "dim" }, `${followers[0].name}: ${followers[0].reason}`),
    more > 0 && html("button", { class: "link", click: showAll }, `and ${more} more`),
  ];
}

function drawNews() {
  const { notice, saving, report } = state;
  const unsupported = report?.diagnostics.find(({ rule }) => rule === "unsupported-platform");
  const warnings = [notice, unsupported?.message].filter(Boolean);
  const news = saving ? saveNews(saving) : changeNews();
  const isQuiet = news.length + warnings.length === 0 && report?.ok;
  fill(
    byId("news"),
    ...news,
    ...warnings.map((text) => html("span", { class: "warning" }, text)),
    isQuiet && html("span", { class: "dim" }, `This choice holds on ${report.platform}.`),
  );
}

function drawConflict() {
  const refusal = state.report?.refusal;
  byId("outcome").classList.toggle("refused", refusal !== undefined);
  if (!refusal) return fill(byId("conflict"));
  const buttons = refusal.fixes.map((fix, index) =>
    html(
      "button",
      { click: () => applyFix(index) },
      html("kbd", { "aria-hidden": true }, String(index + 1)),
      fixLabel(fix),
    ),
  );
  fill(
    byId("conflict"),
    html("div", {}, html("h2", {}, refusal.message), chain(refusal.reasons)),
    html("div", { class: "fixes", role: "group", "aria-label": "Fixes" }, ...buttons, refusal.help),
  );
}

/**
 * @param {string} title
 * @param {string} line Words for a POSIX shell.
 * @param {string} whyNone
 */
function flagPane(title, line, whyNone = "No flags are needed.") {
  const words = line.match(/(?:'[^']*'|\\.|\S)+/g) ?? [];
  const button = html("button", { "aria-label": `Copy the ${title} flags` }, "Copy");
  button.addEventListener("click", () => copy(line, button));
  button.toggleAttribute("disabled", line === "");
  // Each word is kept whole, or lines would break after its dashes.
  const code = html("code", {}, ...words.flatMap((word) => [html("span", {}, word), " "]));
  return html(
    "section",
    { "aria-label": `${title} flags` },
    html("h3", {}, title, line !== "" && html("span", {}, ` · ${counted(words.length, "flag")}`)),
    button,
    line !== "" ? code : html("p", { class: "dim" }, whyNone),
  );
}

function drawFlags() {
  const { flags, report } = state;
  if (!flags || !report?.ok) return fill(byId("flags"));
  const fault = flags.diagnostics.find(({ severity }) => severity === "error");
  fill(
    byId("flags"),
    flagPane("Bazel", flags.bazel, fault && `${fault.message}; ${fault.help}`),
    flagPane("CMake", flags.cmake),
  );
}

export function startOutcome() {
  watch(["changed", "saving", "notice"], drawNews);
  watch(["report"], drawConflict);
  watch(["flags"], drawFlags);
}
