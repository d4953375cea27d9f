// Below the table: what the last step changed, and the flags of the requests or their conflict.

import { changesOf, obstacleToSaving, requestOf, save, showDetails } from "./actions.js";
import { editInDetails } from "./controls.js";
import { byId, copy, counted, fill, html } from "./dom.js";
import { badge, capitalised, chain, diagnosticList, fixLabel } from "./parts.js";
import { allAuto, AUTO, describe, nameOf, only } from "./requests.js";
import { isKnown, state, watch } from "./state.js";
import { discard, step } from "./steps.js";

const MAX_CHANGES = 5;
const LATE_MILLISECONDS = 1000;

let isLate = false;
let lateTimer = 0;

/** @param {number} index */
export function applyFix(index) {
  const fix = state.report?.refusal?.fixes[index];
  if (!fix) return;
  byId("table").focus({ preventScroll: true });
  step(changesOf(fix));
}

/** @param {ApiReport} saving */
function saveNews({ ok, files, diagnostics }) {
  const worthShowing = diagnostics.filter(
    ({ rule, role }) => role !== "preamble" && rule !== "saved-platform",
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
      .map((shown) =>
        html(
          "button",
          { class: "chip", title: shown.reason, click: () => showDetails(shown.id) },
          nameOf(shown.id),
          " ",
          badge(shown),
        ),
      ),
    followers.length === 1 &&
      html("span", { class: "dim" }, `${nameOf(followers[0].id)}: ${followers[0].reason}`),
    more > 0 && html("button", { class: "link", click: showAll }, `and ${more} more`),
  ];
}

/** @type {(text: string, label?: string, click?: () => void) => HTMLElement} */
const warning = (text, label, click) =>
  html(
    "span",
    { class: "warning" },
    text,
    " ",
    label && html("button", { class: "link", click }, label),
  );

function warnings() {
  const { notice, report, besideLink, saving } = state;
  const unsupported = report?.diagnostics.find(({ rule }) => rule === "unsupported-platform");
  const hasHidden = report?.diagnostics.some(({ role }) => role === "left_out");
  const waiting = only(state.edits, (id, edit) => !isKnown(id, edit));
  const names = [...waiting.keys()].map(nameOf).join(", ");
  return [
    saving === "held back" && obstacleToSaving() && warning(`Not saved. ${obstacleToSaving()}`),
    notice && warning(notice),
    ...(report?.diagnostics ?? []).map(
      ({ subject, severity, message }) =>
        subject && severity === "warning" && warning(`${capitalised(message)}.`),
    ),
    unsupported && warning(unsupported.message),
    hasHidden &&
      warning("Without the token, this leaves out the settings of the server's machine."),
    waiting.size > 0 &&
      warning(
        `The catalogue has no such feature, setting or probe: ${names}. Your request waits for it.`,
        "Forget it",
        () => discard(waiting),
      ),
    besideLink.size > 0 &&
      warning(
        `The link says nothing of what is also asked for here, which stays: ${describe(besideLink).join(", ")}.`,
        "Show the link alone",
        () => step(allAuto(besideLink)),
      ),
  ].filter(Boolean);
}

function drawNews() {
  const { saving, report, rejections, flags } = state;
  if (isLate) return fill(byId("news"), warning("Waiting for the server…"));
  const news = [...(typeof saving === "object" ? saveNews(saving) : changeNews()), ...warnings()];
  const isQuiet = news.length === 0 && report?.ok && rejections.length === 0 && flags?.report.ok;
  fill(
    byId("news"),
    ...news,
    isQuiet && html("span", { class: "dim" }, `This configuration holds on ${report.platform}.`),
  );
}

/** Flags for earlier requests must not be copied. */
function drawWaiting() {
  const isBehind = state.isBehind || state.flags?.query !== state.query;
  byId("flags").inert = isBehind;
  clearTimeout(lateTimer);
  isLate = false;
  if (!state.isBehind) drawNews();
  if (!isBehind) return;
  lateTimer = setTimeout(() => {
    isLate = true;
    drawNews();
  }, LATE_MILLISECONDS);
}

function drawRejections() {
  const buttons = state.rejections
    .flatMap(({ subject = "" }) => state.entries.get(subject) ?? [])
    .flatMap((entry) => [
      html("button", { click: () => editInDetails(entry.id) }, `Correct ${entry.label}`),
      html("button", { click: () => discard(requestOf(entry, AUTO)) }, "Take that change back"),
    ]);
  fill(
    byId("conflict"),
    diagnosticList(state.rejections),
    html("div", { class: "fixes", role: "group", "aria-label": "Fixes" }, ...buttons),
  );
}

function drawConflict() {
  const refusal = state.report?.refusal;
  const isRejected = state.rejections.length > 0;
  byId("outcome").classList.toggle("refused", isRejected || refusal !== undefined);
  if (isRejected) return drawRejections();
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
 * @param {"bazel" | "cmake"} build
 * @param {FlagsReport} flags
 */
function flagPane(build, flags) {
  const title = { bazel: "Bazel", cmake: "CMake" }[build];
  const line = flags[build];
  const where = build === "cmake" ? " in a new build folder" : ""; // An old one keeps its -D.
  const told = flags.diagnostics.filter(({ subject }) => subject === build);
  const fault = told.find(({ severity }) => severity === "error");
  const caveats = told.map(({ message, help }) =>
    html("span", { class: "warning" }, `${capitalised(message)}; ${help}. `),
  );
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
    html(
      "div",
      { class: "words" },
      line !== "" && code,
      line === "" &&
        html(
          "span",
          { class: "dim" },
          fault ? "No flags give this." : `No flags are needed${where}.`,
        ),
    ),
    caveats.length > 0 && html("p", { class: "caveats" }, ...caveats),
  );
}

function drawFlags() {
  const { flags, report, rejections } = state;
  if (!flags || !report?.ok || rejections.length > 0) return fill(byId("flags"));
  fill(byId("flags"), ...(flags.report.builds ?? []).map((build) => flagPane(build, flags.report)));
}

export function startOutcome() {
  watch(["changed", "saving", "notice", "besideLink", "status"], drawNews);
  watch(["isBehind", "query", "flags"], drawWaiting);
  watch(["report", "rejections"], drawConflict);
  watch(["flags", "report", "rejections"], drawFlags);
}
