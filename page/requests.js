// Requests by the id of what they are for. A map of them is a value: a change makes a new one.
//
// The page holds the saved requests and, apart from them, its own edits. Only edits are ever sent,
// so nothing that others have saved can be lost.

// No name in a catalogue has a colon.
export const PLATFORM = ":platform";
export const COMPILER = ":compiler";
export const AUTO = "";

/** @type {(requests: Requests, id: string) => string} */
export const valueIn = (requests, id) => requests.get(id)?.value ?? AUTO;

/** @type {(kind: RequestKind, value: string, ids: string[]) => [string, Wish][]} */
export const each = (kind, value, ids) => ids.map((id) => [id, { kind, value }]);

/** @type {(word: string) => [string, string]} */
function sides(word) {
  const [name, ...value] = word.split("=");
  return [name, value.join("=")];
}

/**
 * As the command line reads it. Any other word is left for the server to refuse.
 * @param {string} word
 */
const answerTo = (word) =>
  /^(|1|t|true|y|yes|on)$/i.test(word) ? "on" : /^(0|f|false|n|no|off)$/i.test(word) ? "off" : word;

/**
 * From the lists that fixes, profiles and links have.
 * @param {Partial<Words>} words
 * @param {Map<string, Entry>} entries
 * @returns {Requests}
 */
export function requestsOf(words, entries) {
  const { platform, enable = [], disable = [], reset = [], set = [], assume = [] } = words;
  /** @param {string} name */
  const isCompiler = (name) => entries.get(COMPILER)?.steps.some(({ value }) => value === name);
  return new Map([
    ...reset.flatMap((name) => {
      const id = isCompiler(name) ? COMPILER : name;
      return each(entries.get(id)?.asks ?? "feature", AUTO, [id]);
    }),
    ...each("feature", "on", enable),
    ...each("feature", "off", disable),
    ...set.map(sides).flatMap(([name, value]) => each("setting", value, [name])),
    ...assume
      .map(sides)
      .flatMap(([name, holds]) =>
        isCompiler(name)
          ? each("compiler", name, [COMPILER])
          : each("probe", answerTo(holds), [name]),
      ),
    ...(platform ? each("platform", platform, [PLATFORM]) : []),
  ]);
}

/**
 * The reverse.
 * @param {Requests} requests
 * @returns {Words}
 */
export function wordsOf(requests) {
  /** @type {Words} */
  const words = { platform: "", enable: [], disable: [], reset: [], set: [], assume: [] };
  for (const [id, { kind, value }] of requests) {
    if (kind === "platform") words.platform = value;
    else if (value === AUTO) words.reset.push(id);
    else if (kind === "feature") words[value === "on" ? "enable" : "disable"].push(id);
    else if (kind === "setting") words.set.push(`${id}=${value}`);
    else if (kind === "compiler") words.assume.push(value);
    else words.assume.push(value === "on" ? id : `${id}=${value === "off" ? "false" : value}`);
  }
  return words;
}

/** @type {(requests: Requests, keeps: (id: string, request: Wish) => boolean) => Requests} */
export const only = (requests, keeps) =>
  new Map([...requests].filter(([id, request]) => keeps(id, request)));

/** @type {(requests: Requests, entries: Map<string, Entry>) => Requests} */
export function underTodaysNames(requests, entries) {
  /** @param {string} id */
  const today = (id) =>
    entries.has(id)
      ? id
      : ([...entries.values()].find((one) => one.formerly.includes(id))?.id ?? id);
  return new Map([...requests].map(([id, request]) => [today(id), request]));
}

/** @type {(edits: Requests, saved: Requests) => Requests} */
export const differing = (edits, saved) =>
  only(edits, (id, { value }) => value !== valueIn(saved, id));

/** @type {(requests: Requests) => Requests} */
export const allAuto = (requests) =>
  new Map([...requests].map(([id, { kind }]) => [id, { kind, value: AUTO }]));

/**
 * What the server takes for these edits. It knows a compiler by its name.
 * @param {Requests} edits
 * @param {Requests} saved
 */
export function changesFor(edits, saved) {
  const words = wordsOf(edits);
  return { ...words, reset: words.reset.map((id) => (id === COMPILER ? valueIn(saved, id) : id)) };
}

/**
 * To try them, each saved request that an edit hides is left out, so that no fix counts on it.
 * @param {Requests} edits
 * @param {Requests} saved
 */
export function queryFor(edits, saved) {
  const hidden = allAuto(only(edits, (id) => saved.has(id)));
  return { ...wordsOf(edits), reset: changesFor(hidden, saved).reset };
}

/** @param {string} id */
export const nameOf = (id) => id.replace(":", "");

/** @param {Requests} requests */
export const describe = (requests) =>
  [...requests].map(([id, { kind, value }]) => {
    const shown = kind === "probe" ? ({ on: "true", off: "false" }[value] ?? value) : value;
    return `${nameOf(id)}: ${shown || "auto"}`;
  });
