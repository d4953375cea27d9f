// The top of the page: the platform, profiles, Save, and whatever keeps the page from working.

import { choose, obstacleToSaving, save, setPlatform } from "./actions.js";
import { describeChanges, noRequests, withChanges } from "./choice.js";
import { byId, copy, counted, fill, html } from "./dom.js";
import { diagnosticList } from "./parts.js";
import { state, watch } from "./state.js";

const platformMenu = /** @type {HTMLSelectElement} */ (byId("platform"));
const profileMenu = /** @type {HTMLSelectElement} */ (byId("profile"));
const profiles = () => state.catalogue?.listing?.profiles ?? [];

function drawCatalogue() {
  const name = state.catalogue?.project || state.status?.workspace || "tfconfig";
  byId("project").textContent = name;
  document.title = `${name} · tfconfig`;
  profileMenu.hidden = profiles().length === 0;
  fill(
    profileMenu,
    html("option", { value: "" }, "Load a profile…"),
    ...profiles().map((profile) => html("option", { title: profile.help }, profile.name)),
  );
}

function drawPlatforms() {
  const { platform } = state.choice;
  const names = [...new Set([...(state.catalogue?.listing?.platforms ?? []), platform])];
  // Replacing the options would close the menu under the user's hand.
  if (names.join() !== [...platformMenu.options].map(({ value }) => value).join()) {
    fill(platformMenu, ...names.map((name) => html("option", {}, name)));
  }
  platformMenu.value = platform;
}

function drawSave() {
  const unsaved = describeChanges(state.saved, state.choice);
  const button = /** @type {HTMLButtonElement} */ (byId("save"));
  const { read_only: isReadOnly, can_save: canSave = true } = state.status ?? {};
  button.textContent = isReadOnly
    ? "Read-only"
    : !canSave
      ? "No token to save"
      : unsaved.length > 0
        ? `Save ${counted(unsaved.length, "change")}`
        : "Save";
  button.disabled = obstacleToSaving() !== "";
  button.title = obstacleToSaving() || unsaved.join("\n") || "Write the local files again";
  button.classList.toggle("primary", unsaved.length > 0);
  byId("discard").hidden = unsaved.length === 0;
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
      "Your choice is kept. The page goes on by itself once ",
      isOffline ? "tfconfig serve runs again." : "this is mended.",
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
  fill(byId("warning-list"), diagnosticList(state.warnings));
}

function loadProfile() {
  const profile = profiles().find(({ name }) => name === profileMenu.value);
  if (profile) choose(withChanges(noRequests(state.choice.platform), profile));
}

/** The menu names a profile for as long as the requests are that profile's. */
function markProfile() {
  const requests = { ...state.choice, platform: "" };
  /** @param {Profile} profile */
  const fits = ({ enable, disable }) =>
    describeChanges(requests, withChanges(noRequests(""), { enable, disable })).length === 0;
  if (!profiles().some((profile) => profile.name === profileMenu.value && fits(profile))) {
    profileMenu.value = "";
  }
}

export function startHeader() {
  platformMenu.addEventListener("change", () => setPlatform(platformMenu.value));
  profileMenu.addEventListener("change", loadProfile);
  byId("save").addEventListener("click", () => save());
  byId("discard").addEventListener("click", () => choose(state.saved));
  byId("share").addEventListener("click", () => copy(location.href, byId("share")));
  for (const id of ["warnings", "keys"]) {
    const dialog = /** @type {HTMLDialogElement} */ (byId(id));
    byId(`show-${id}`).addEventListener("click", () => dialog.showModal());
  }
  watch(["catalogue"], drawCatalogue);
  watch(["catalogue", "choice"], drawPlatforms);
  watch(["choice"], markProfile);
  watch(["saved", "choice", "report", "status", "faults", "isOffline"], drawSave);
  watch(["faults", "isOffline"], drawProblems);
  watch(["warnings"], drawWarnings);
}
