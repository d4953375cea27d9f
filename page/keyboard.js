// The keys that the dialog "Keys" lists. y and n are those of menuconfig.

import { save, setSwitch, showDetails } from "./actions.js";
import { switchOf } from "./choice.js";
import { byId } from "./dom.js";
import { applyFix } from "./outcome.js";
import { SWITCHES } from "./parts.js";
import { state, update } from "./state.js";
import { revealSelectedRow, rowsPerPage } from "./table.js";
import { clearSearch } from "./toolbar.js";

/** @param {number} rows */
function move(rows) {
  const { visible } = state;
  const index = Math.max(0, Math.min(visible.length - 1, visible.indexOf(state.selected) + rows));
  if (visible.length > 0) update({ selected: visible[index] });
}

/** @param {Switch} value */
function setSelected(value) {
  if (state.visible.includes(state.selected)) setSwitch(state.selected, value);
}

/** @param {number} steps */
function stepSwitch(steps) {
  const index = SWITCHES.indexOf(switchOf(state.choice, state.selected));
  setSelected(SWITCHES[(index + steps + SWITCHES.length) % SWITCHES.length]);
}

function goToTable() {
  update({ view: "table", showsDetails: false });
  byId("table").focus({ preventScroll: true });
}

/** @typedef {Record<string, () => void>} Keys */

/** @type {Keys} */
const IN_TABLE = {
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  PageDown: () => move(rowsPerPage()),
  PageUp: () => move(-rowsPerPage()),
  Home: () => move(-Infinity),
  End: () => move(Infinity),
  ArrowRight: () => stepSwitch(1),
  ArrowLeft: () => stepSwitch(-1),
  " ": () => stepSwitch(1),
  Enter: () => {
    showDetails(state.selected);
    byId("details").focus();
  },
};

/** @type {Keys} */
const IN_SEARCH = {
  Enter: goToTable,
  ArrowDown: goToTable,
  Escape: () => {
    clearSearch();
    revealSelectedRow();
    goToTable();
  },
};

/** @type {Keys} */
const ANYWHERE = {
  y: () => setSelected("on"),
  n: () => setSelected("off"),
  a: () => setSelected("auto"),
  1: () => applyFix(0),
  2: () => applyFix(1),
  3: () => applyFix(2),
  "/": () => {
    byId("search").focus();
    /** @type {HTMLInputElement} */ (byId("search")).select();
  },
  p: () => byId("platform").focus(),
  g: () => (state.view === "graph" ? goToTable() : update({ view: "graph" })),
  "?": () => byId("show-keys").click(),
  Escape: goToTable,
};

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return key === "s" && !altKey ? () => save() : undefined;
  if (document.querySelector("dialog[open]") || byId("main").inert) return undefined;
  if (target === byId("search")) return IN_SEARCH[key];
  // In a menu, letters choose an entry.
  if (target instanceof HTMLSelectElement) return key === "Escape" ? goToTable : undefined;
  const isInTable =
    target === document.body || byId("table").contains(/** @type {Node} */ (target));
  return (isInTable && state.view === "table" && IN_TABLE[key]) || ANYWHERE[key];
}

export function startKeyboard() {
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
