// The menu of profiles. Going through it by key only looks: Enter, or the button, loads one.

import { byId, fill, html } from "./dom.js";
import { allAuto, AUTO, each, only, PLATFORM, requestsOf } from "./requests.js";
import { allRequests, requestFor, state, watch } from "./state.js";
import { step } from "./steps.js";

const menu = /** @type {HTMLSelectElement} */ (byId("profile"));
const loadButton = byId("load-profile");
const profiles = () => state.catalogue?.listing?.profiles ?? [];

/** @type {{profile: Profile, platformBefore: string} | undefined} While the requests are its. */
let loaded;

/** @type {string | undefined} The platform that it led to, under its full name. */
let loadedPlatform;

/**
 * A profile decides everything but what is about this machine.
 * @param {Profile} profile
 * @returns {Requests}
 */
function requestsFor(profile) {
  const others = only(allRequests(), (id) => state.entries.get(id)?.isLocal === false);
  return new Map([...allAuto(others), ...requestsOf({ ...profile, platform: "" }, state.entries)]);
}

function showLoaded() {
  const fits =
    loaded && [...requestsFor(loaded.profile)].every(([id, { value }]) => value === requestFor(id));
  if (!fits) loaded = undefined;
  menu.value = loaded?.profile.name ?? AUTO;
  loadButton.hidden = true;
}

function load() {
  const profile = profiles().find(({ name }) => name === menu.value);
  if (!profile) return showLoaded();
  // The platform that another profile brought goes with it.
  const isBrought =
    loaded?.profile.platform && (loadedPlatform ?? requestFor(PLATFORM)) === requestFor(PLATFORM);
  const platformBefore = loaded && isBrought ? loaded.platformBefore : requestFor(PLATFORM);
  loaded = { profile, platformBefore };
  loadedPlatform = undefined;
  const platform = each("platform", profile.platform || platformBefore, [PLATFORM]);
  step(new Map([...requestsFor(profile), ...platform]));
  showLoaded();
}

function drawMenu() {
  menu.hidden = profiles().length === 0;
  fill(
    menu,
    html("option", { value: AUTO }, "Load a profile…"),
    ...profiles().map((profile) => html("option", { title: profile.help }, profile.name)),
  );
  showLoaded();
}

export function startProfiles() {
  // A menu that is closed changes with each key, and one that is open only when it closes.
  let isKeyDown = false;
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !loadButton.hidden) {
      event.preventDefault();
      return load();
    }
    if (event.key === "Escape") return showLoaded();
    isKeyDown = event.key !== "Enter";
    setTimeout(() => (isKeyDown = false));
  });
  menu.addEventListener("change", () => {
    if (!isKeyDown) return load();
    loadButton.hidden = [AUTO, loaded?.profile.name].includes(menu.value);
  });
  loadButton.addEventListener("click", load);
  watch(["catalogue"], drawMenu);
  watch(["edits"], showLoaded);
  watch(["report"], () => (loadedPlatform ??= state.report?.platform));
}
