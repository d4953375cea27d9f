// All that the page knows. Views draw it, and draw it again when a part that they watch is replaced.

import { noRequests } from "./choice.js";

/**
 * @typedef {object} State
 * @property {ServerStatus} [status]
 * @property {boolean} isOffline
 * @property {Diagnostic[]} faults Why the catalogue or the saved requests cannot be read.
 * @property {Diagnostic[]} warnings
 * @property {ApiReport} [catalogue]
 * @property {Map<string, Definition>} definitions In the catalogue's order.
 * @property {Link[]} links
 * @property {Choice} saved
 * @property {Choice} choice
 * @property {ApiReport} [report] The choice, solved on its platform.
 * @property {Map<string, Shown>} features Those of the report.
 * @property {Map<string, Shown>} changed Those whose value the last step changed.
 * @property {FlagsReport} [flags]
 * @property {ApiReport} [table] The choice, solved on all platforms.
 * @property {boolean} isTableBehind It is still that of an earlier choice.
 * @property {Column[]} columns Made from the report and the table.
 * @property {{feature: string, report: ApiReport}} [why] For the selected feature.
 * @property {ApiReport} [saving] The outcome of a save, until the next step.
 * @property {string} notice
 * @property {string} selected
 * @property {string[]} visible The features that the search and the filter leave.
 * @property {"table" | "graph"} view
 * @property {boolean} showsDetails In a narrow window, where they cover the table.
 */

/** @type {State} */
export const state = {
  isOffline: false,
  faults: [],
  warnings: [],
  definitions: new Map(),
  links: [],
  saved: noRequests(""),
  choice: noRequests(""),
  features: new Map(),
  changed: new Map(),
  isTableBehind: false,
  columns: [],
  notice: "",
  selected: "",
  visible: [],
  view: "table",
  showsDetails: false,
};

/** @type {{parts: (keyof State)[], react: () => void}[]} */
const watchers = [];

/**
 * @param {(keyof State)[]} parts
 * @param {() => void} react
 */
export function watch(parts, react) {
  watchers.push({ parts, react });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  const due = watchers.filter(({ parts }) => parts.some((part) => before[part] !== state[part]));
  for (const { react } of due) react();
}
