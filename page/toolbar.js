// The search, the filter, and the choice between the table and the graph.

import { byId, counted } from "./dom.js";
import { state, update, watch } from "./state.js";

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const filterMenu = /** @type {HTMLSelectElement} */ (byId("filter"));

/** @type {Record<string, (feature: Feature) => boolean>} */
const FILTERS = {
  all: () => true,
  enabled: (feature) => feature.enabled,
  disabled: (feature) => !feature.enabled,
  unavailable: (feature) => !feature.available,
  switched: (feature) => feature.switch !== "auto",
  changed: (feature) => state.changed.has(feature.name),
};

/**
 * A feature can also be found by a flag that is seen in a script. Such a flag is typed with its
 * dashes or underscores; for plain words, `enable` would find everything.
 * @param {string} name
 * @param {Definition} definition
 * @param {string} word In lower case.
 */
function matches(name, { help, enable, disable, macro, formerly = [] }, word) {
  const texts = [name, help, ...formerly];
  if (/[-_=]/.test(word)) texts.push(macro, ...Object.values(enable), ...Object.values(disable));
  return texts.some((text) => text.toLowerCase().includes(word));
}

function findVisible() {
  const words = searchBox.value.toLowerCase().split(/\s+/).filter(Boolean);
  const visible = [...state.definitions]
    .filter(([name, definition]) => {
      const feature = state.features.get(name);
      return (
        feature &&
        FILTERS[filterMenu.value](feature) &&
        words.every((word) => matches(name, definition, word))
      );
    })
    .map(([name]) => name);
  const total = counted(state.definitions.size, "feature");
  const enabled = [...state.features.values()].filter((feature) => feature.enabled).length;
  byId("count").textContent =
    visible.length < state.definitions.size
      ? `${visible.length.toLocaleString("en")} of ${total}`
      : `${total}, ${enabled.toLocaleString("en")} on`;
  return visible;
}

function search() {
  const visible = findVisible();
  const typed = searchBox.value.trim().toLowerCase();
  const best =
    visible.find((name) => name.toLowerCase() === typed) ??
    (typed && visible.find((name) => name.toLowerCase().includes(typed)));
  const kept = visible.includes(state.selected) ? state.selected : visible[0];
  byId("scroller").scrollTop = 0; // Else the rows at the old position would be drawn first.
  update({ visible, selected: best || kept || state.selected });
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
  watch(["features"], () => update({ visible: findVisible() }));
  // A link can lead to a feature that the search hides.
  watch(["selected"], () => {
    if (state.features.has(state.selected) && !state.visible.includes(state.selected))
      clearSearch();
  });
  watch(["view"], drawView);
}
