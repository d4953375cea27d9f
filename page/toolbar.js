// The search, the filter, and the choice between the table and the graph.

import { byId, counted } from "./dom.js";
import { matcher } from "./search.js";
import { state, unsaved, update, watch } from "./state.js";

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const filterMenu = /** @type {HTMLSelectElement} */ (byId("filter"));

/** @type {Record<string, (shown: Shown, entry: Entry) => boolean>} */
const FILTERS = {
  all: () => true,
  enabled: (shown, { kind }) => kind === "feature" && shown.state === "on",
  disabled: (shown, { kind }) => kind === "feature" && shown.state !== "on",
  unavailable: (shown) => shown.state === "unavailable",
  switched: (shown) => shown.isSwitched,
  changed: ({ id }) => state.changed.has(id),
  unsaved: ({ id }) => edited.has(id),
  settings: (_, { asks }) => asks === "setting",
  probes: (_, { kind }) => kind === "probe" || kind === "compiler",
};

/** @type {Requests} */
let edited = new Map();

/** @type {Set<string>} Rows that the user has worked on stay until the search or filter changes. */
let pinned = new Set();

/** @param {number} shownCount */
function drawCount(shownCount) {
  const entries = [...state.entries.values()];
  /** @param {Entry["kind"]} kind */
  const ofKind = (kind) => entries.filter((entry) => entry.kind === kind);
  const on = ofKind("feature").filter(({ id }) => state.values.get(id)?.state === "on").length;
  const settings = ofKind("setting").length;
  byId("count").textContent =
    shownCount < entries.length
      ? `${shownCount.toLocaleString("en")} of ${counted(entries.length, "row")}`
      : `${counted(ofKind("feature").length, "feature")}, ${on.toLocaleString("en")} on` +
        (settings > 0 ? ` · ${counted(settings, "setting")}` : "");
}

/** Each row that is left, with how well it fits the search. */
function findVisible() {
  const fitOf = matcher(searchBox.value);
  edited = unsaved();
  const found = [...state.entries.values()].flatMap((entry) => {
    const shown = state.values.get(entry.id);
    const passes = shown && (pinned.has(entry.id) || FILTERS[filterMenu.value](shown, entry));
    const fit = passes ? fitOf(entry) : 0;
    return fit > 0 ? [{ id: entry.id, fit }] : [];
  });
  drawCount(found.length);
  return found;
}

function search() {
  pinned = new Set();
  const found = findVisible();
  const visible = found.map(({ id }) => id);
  const most = found.reduce((best, { fit }) => Math.max(best, fit), 0);
  const best = found.filter(({ fit }) => fit === most).map(({ id }) => id);
  const isKept = best.includes(state.selected) && !searchBox.value.trim();
  byId("scroller").scrollTop = 0; // Else the rows at the old position would be drawn first.
  update({ visible, selected: isKept ? state.selected : (best[0] ?? state.selected) });
}

export function clearSearch() {
  searchBox.value = "";
  filterMenu.value = "all";
  search();
}

function drawView() {
  byId("scroller").hidden = state.view !== "table";
  byId("graph").hidden = state.view !== "graph";
  for (const view of ["table", "graph"]) {
    byId(`show-${view}`).setAttribute("aria-pressed", String(state.view === view));
  }
}

export function startToolbar() {
  searchBox.addEventListener("input", search);
  filterMenu.addEventListener("change", search);
  byId("show-table").addEventListener("click", () => update({ view: "table" }));
  byId("show-graph").addEventListener("click", () => update({ view: "graph" }));
  watch(["edits"], () => state.visible.includes(state.selected) && pinned.add(state.selected));
  watch(["values"], () => update({ visible: findVisible().map(({ id }) => id) }));
  // A link can lead to a row that the search hides.
  watch(["selected"], () => {
    if (state.values.has(state.selected) && !state.visible.includes(state.selected)) clearSearch();
  });
  watch(["view"], drawView);
}
