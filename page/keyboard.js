// The keys that the dialog "Keys" lists. y and n are those of menuconfig.

import { request, save } from "./actions.js";
import { editInDetails } from "./controls.js";
import { byId } from "./dom.js";
import { applyFix } from "./outcome.js";
import { requestFor, state, update } from "./state.js";
import { revealSelectedRow, rowsPerPage } from "./table.js";
import { clearSearch } from "./toolbar.js";

/** @param {number} rows */
function move(rows) {
  const { visible } = state;
  const index = Math.max(0, Math.min(visible.length - 1, visible.indexOf(state.selected) + rows));
  if (visible.length > 0) update({ selected: visible[index] });
}

/** @param {(entry: Entry) => number} indexOf Of the step to take. */
function setSelected(indexOf) {
  const entry = state.visible.includes(state.selected) && state.entries.get(state.selected);
  const step = entry && entry.steps[indexOf(entry)];
  if (entry && step) request(entry, step.value);
}

/** @param {number} index Where the steps are auto, on and off. */
const switchTo = (index) =>
  setSelected(({ control }) => (control === "segments" || index === 0 ? index : -1));

/** @param {number} count */
function stepSwitch(count) {
  setSelected(({ control, steps, target }) => {
    if (control === "field") return -1;
    const index = Math.max(
      0,
      steps.findIndex(({ value }) => value === requestFor(target)),
    );
    return (index + count + steps.length) % steps.length;
  });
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
  Enter: () => editInDetails(state.selected),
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
  y: () => switchTo(1),
  n: () => switchTo(2),
  a: () => switchTo(0),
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

/** @param {HTMLInputElement} field */
function leaveField(field) {
  field.value = field.dataset.request ?? "";
  goToTable();
}

function saveAll() {
  // What is being typed counts too.
  if (document.activeElement === byId("value")) byId("value").dispatchEvent(new Event("change"));
  save();
}

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return key === "s" && !altKey ? saveAll : undefined;
  if (document.querySelector("dialog[open]") || byId("main").inert) return undefined;
  if (target === byId("search")) return IN_SEARCH[key];
  if (target instanceof HTMLInputElement)
    return key === "Escape" ? () => leaveField(target) : undefined;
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
