// The top of the page: the platform, Save, and whatever keeps the page from working.

import { obstacleToSaving, save, setPlatform } from "./actions.js";
import { byId, copy, counted, fill, html } from "./dom.js";
import { diagnosticList } from "./parts.js";
import { describe, PLATFORM } from "./requests.js";
import { requestFor, state, unsaved, watch } from "./state.js";
import { discard } from "./steps.js";
import { check } from "./sync.js";

const platformMenu = /** @type {HTMLSelectElement} */ (byId("platform"));

function drawCatalogue() {
  const name = state.catalogue?.project || state.status?.workspace || "tfconfig";
  byId("project").textContent = name;
  document.title = `${name} · tfconfig`;
}

function drawPlatforms() {
  const platform = requestFor(PLATFORM);
  const names = [...new Set([...(state.catalogue?.listing?.platforms ?? []), platform])];
  // Replacing the options would close the menu under the user's hand.
  if (names.join() !== [...platformMenu.options].map(({ value }) => value).join()) {
    fill(platformMenu, ...names.map((name) => html("option", {}, name)));
  }
  platformMenu.value = platform;
}

/** @param {number} changes */
function saveLabel(changes) {
  if (state.status?.read_only) return "Read-only";
  if (state.status?.can_save === false) return "No token to save";
  if (state.isSaving) return "Saving…";
  return changes > 0 ? `Save ${counted(changes, "change")}` : "Save";
}

function drawSave() {
  const changes = describe(unsaved());
  const button = /** @type {HTMLButtonElement} */ (byId("save"));
  button.textContent = saveLabel(changes.length);
  button.disabled = obstacleToSaving() !== "";
  button.title = obstacleToSaving() || changes.join("\n") || "Write the local files again";
  button.classList.toggle("primary", changes.length > 0);
  byId("discard").hidden = changes.length === 0;
}

function drawProblems() {
  const { isOffline, faults } = state;
  byId("main").inert = isOffline || faults.length > 0;
  byId("problems").hidden = !byId("main").inert;
  fill(
    byId("problems"),
    html("h2", {}, isOffline ? "The server does not answer" : "tfconfig cannot read its files"),
    !isOffline && diagnosticList(faults),
    html(
      "p",
      { class: "dim" },
      "Your changes are kept. The page goes on by itself once ",
      isOffline ? "tfconfig serve answers again." : "this is mended.",
    ),
  );
}

function drawWarnings() {
  const serious = state.warnings.filter(({ severity }) => severity !== "note").length;
  const button = byId("show-warnings");
  button.hidden = state.warnings.length === 0;
  button.textContent =
    serious > 0 ? counted(serious, "warning") : counted(state.warnings.length, "note");
  button.classList.toggle("warning", serious > 0);
  fill(
    byId("warning-list"),
    button.hidden ? "It has nothing to say now." : diagnosticList(state.warnings),
  );
}

export function startHeader() {
  platformMenu.addEventListener("change", () => setPlatform(platformMenu.value));
  byId("save").addEventListener("click", () => save());
  byId("discard").addEventListener("click", () => discard(state.edits));
  byId("share").addEventListener("click", () => copy(location.href, byId("share")));
  for (const id of ["warnings", "keys"]) {
    const dialog = /** @type {HTMLDialogElement} */ (byId(id));
    byId(`show-${id}`).addEventListener("click", () => dialog.showModal());
  }
  byId("show-warnings").addEventListener("click", check);
  watch(["catalogue"], drawCatalogue);
  watch(["catalogue", "edits"], drawPlatforms);
  watch(["saved", "edits", "rejections", "status", "faults", "isOffline", "isSaving"], drawSave);
  watch(["faults", "isOffline"], drawProblems);
  watch(["warnings"], drawWarnings);
}
