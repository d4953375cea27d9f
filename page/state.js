// All that the page knows. Views draw it, and draw it again when a part that they watch is replaced.

import { differing, only, PLATFORM, valueIn } from "./requests.js";

/**
 * @typedef {object} State
 * @property {ServerStatus} [status]
 * @property {boolean} isOffline
 * @property {Diagnostic[]} faults Why the catalogue or the saved requests cannot be read.
 * @property {Diagnostic[]} warnings
 * @property {Routes["catalogue"]} [catalogue]
 * @property {Map<string, Entry>} entries In the table's order.
 * @property {Link[]} links
 * @property {Requests} saved
 * @property {Requests} edits What was changed in the page, and is not saved yet.
 * @property {boolean} isBehind The answers below are still those of earlier requests.
 * @property {object} query What they were asked with.
 * @property {ApiReport} [report] For the chosen platform.
 * @property {Diagnostic[]} rejections Why the server takes some edits, or all, for no requests.
 * @property {Map<string, Shown>} values Those of the report.
 * @property {Map<string, Shown>} changed Those that the last step changed.
 * @property {{query: object, report: FlagsReport}} [flags]
 * @property {ApiReport} [table] For all platforms.
 * @property {boolean} isTableBehind It is still that of an earlier report.
 * @property {Column[]} columns Made from the report and the table.
 * @property {{id: string, report?: ApiReport}} [why] For the selected row.
 * @property {boolean} isSaving
 * @property {ApiReport | "held back"} [saving] How a save ended, until a step or a file changes.
 * @property {string} notice
 * @property {Requests} besideLink The requests that the link which was just opened lacks.
 * @property {string} selected
 * @property {string[]} visible The rows that the search and the filter leave.
 * @property {"table" | "graph"} view
 * @property {boolean} showsDetails In a narrow window, where they cover the table.
 */

/** @type {State} */
export const state = {
  isOffline: false,
  faults: [],
  warnings: [],
  entries: new Map(),
  links: [],
  saved: new Map(),
  edits: new Map(),
  isBehind: true,
  query: {},
  rejections: [],
  values: new Map(),
  changed: new Map(),
  isTableBehind: false,
  columns: [],
  isSaving: false,
  notice: "",
  besideLink: new Map(),
  selected: "",
  visible: [],
  view: "table",
  showsDetails: false,
};

/** @param {string} id */
export const requestFor = (id) => valueIn(state.edits.has(id) ? state.edits : state.saved, id);

/**
 * A link, or an edit of the catalogue, can leave an edit of something that is not there now.
 * @type {(id: string, request: Wish, entries?: Map<string, Entry>) => boolean}
 */
export const isKnown = (id, { kind, value }, entries = state.entries) =>
  id === PLATFORM || (entries.has(id) && (!value || entries.get(id)?.asks === kind));

/** The saved requests, with the edits in their places. */
export const allRequests = () => new Map([...state.saved, ...state.edits]);

/** What Save would change. */
export const unsaved = () => only(differing(state.edits, state.saved), isKnown);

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
