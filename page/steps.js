// The user's steps. Each is an entry in the browser's history, so Back undoes it, and nothing else.
// Edits that are not saved are also kept for the tab, and so outlast a reload and a new URL.

import { fragmentOf, requestsIn } from "./link.js";
import { AUTO, differing, nameOf, only, PLATFORM, valueIn } from "./requests.js";
import { allRequests, requestFor, state, update, watch } from "./state.js";
import { recall, remember } from "./storage.js";

/** @type {Requests} The last that each step up to this entry asked for, saved since or not. */
let made = new Map();

/** @type {Requests} What the page's own saves replaced, for going back before them. */
let replaced = new Map();

/** @param {string} id */
const isShared = (id) => !state.entries.get(id)?.isLocal;

function record() {
  const shared = only(allRequests(), (id, { kind, value }) => {
    // A setting that the catalogue lacks for the moment may be a local one.
    const isPrivate = kind === "setting" && state.entries.get(id)?.isLocal !== false;
    return !isPrivate && (value !== AUTO || state.saved.has(id));
  });
  history.replaceState({ made }, "", fragmentOf(shared));
  const lists = [state.edits, made, replaced].map((requests) => [...requests]);
  remember("sessionStorage", draftKey(), JSON.stringify(lists));
}

const draftKey = () => `draft of ${state.status?.workspace}`;

/**
 * An edit that says what is saved is none. While a save is under way, that cannot be told.
 * @type {(changes: Requests, more?: Partial<typeof state>) => void}
 */
function apply(changes, more = {}) {
  const kept = only(state.edits, (id) => !changes.has(id));
  const edits = new Map([...kept, ...(state.isSaving ? changes : differing(changes, state.saved))]);
  update({ edits, saving: undefined, notice: "", besideLink: new Map(), ...more });
}

/** @type {(requests: Requests) => Requests} */
const asSaved = (requests) =>
  new Map([...requests].map(([id, { kind }]) => [id, { kind, value: valueIn(state.saved, id) }]));

/** @param {Requests} wanted */
export function step(wanted) {
  const changes = only(
    wanted,
    (id, { value }) =>
      value !== requestFor(id) || (state.edits.has(id) && value === valueIn(state.saved, id)),
  );
  if (changes.size === 0) return;
  made = new Map([...made, ...changes]);
  history.pushState(null, "");
  apply(changes);
}

/** @param {Requests} edits */
export const discard = (edits) => step(asSaved(edits));

/**
 * Corrects the last step, without being one.
 * @type {(changes: Requests, notice?: string) => void}
 */
export function amend(changes, notice = state.notice) {
  made = new Map([...made, ...changes]);
  apply(changes, { notice, besideLink: state.besideLink });
}

/**
 * Returns what to call once the outcome is known and the saved requests are loaded again.
 * @param {Requests} sent
 */
export function beginSave(sent) {
  const earlier = replaced;
  replaced = new Map([...asSaved(sent), ...earlier]);
  update({ isSaving: true, saving: undefined });
  return (/** @type {boolean} */ isSaved) => {
    // A value is saved in its one form, which need not be as it was typed.
    const done = only(sent, (id, request) => isSaved && state.edits.get(id) === request);
    made = new Map([...made, ...asSaved(done)]);
    if (!isSaved) replaced = earlier;
    update({ isSaving: false, edits: only(state.edits, (id) => !done.has(id)) });
  };
}

/** @param {Requests} there What the entry to go to had made. */
function travel(there) {
  const first = new Map([...asSaved(made), ...replaced]);
  const wanted = new Map([...only(first, (id) => made.has(id)), ...there]);
  const changes = only(wanted, (id, { value }) => {
    const here = made.get(id)?.value;
    const isChangedByOthers = here !== undefined && here !== requestFor(id);
    return value !== here && !isChangedByOthers;
  });
  made = there;
  apply(changes);
}

/** A link changes what it names. It cannot know what else is asked for here, so that stays. */
function openLink() {
  const all = requestsIn(location.hash, state.entries);
  const changes = only(all, (id, { value }) => isShared(id) && value !== requestFor(id));
  const local = [...all.keys()].filter((id) => !isShared(id)).map(nameOf);
  made = new Map([...made, ...changes]);
  apply(changes, {
    besideLink: only(
      allRequests(),
      (id, { value }) =>
        all.size > 0 && value !== AUTO && id !== PLATFORM && isShared(id) && !all.has(id),
    ),
    notice:
      local.length > 0 ? `A link cannot set ${local.join(", ")}, which is about this machine.` : "",
  });
}

function resume() {
  const draft = recall("sessionStorage", draftKey());
  const there = history.state?.made;
  if (draft) {
    [state.edits, made, replaced] = JSON.parse(draft).map(
      (/** @type {[string, Wish][]} */ list) => new Map(list),
    );
  }
  if (draft && there) travel(there);
  else openLink();
}

export function startSteps() {
  let hasResumed = false;
  watch(["entries"], () => {
    if (!hasResumed) resume();
    hasResumed = true;
  });
  watch(["edits", "saved"], record);
  addEventListener("popstate", ({ state: entry }) => {
    if (!hasResumed) return;
    if (entry?.made) travel(entry.made);
    else openLink();
  });
}
