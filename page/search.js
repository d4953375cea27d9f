// Finds a row by its name, its help, or any name that a script or a build file has for it.

/**
 * The name within a flag, a variable or a label, however that is written: `tf_enable_nccl` for
 * `-DTF_ENABLE_NCCL:BOOL=ON`, and `//tfconfig:nccl` for `"@repo//tfconfig:nccl",`.
 * @param {string} word
 */
const bareName = (word) =>
  word
    .replace(/^["'`$({]+|["'`)},:]+$/g, "")
    .replace(/^(--(config|define|(host_)?(repo|action|test)_env|copt)(=|$))?(-[DU])?/, "")
    .replace(/^(build|common|test):/, "")
    .replace(/^(--(no(?=[/@]))?)?(@+[\w.+~-]*(?=\/\/))?/, "")
    .replace(/(:(BOOL|STRING|PATH|FILEPATH|INTERNAL|UNINITIALIZED))?(=.*)?$/i, "")
    .toLowerCase();

/** @type {WeakMap<Entry, string[]>} */
const bareNames = new WeakMap();

/** @param {Entry} entry */
function namesOf(entry) {
  if (!bareNames.has(entry)) {
    const spelled = [...entry.spellings.flatMap(([, values]) => values), ...entry.otherNames];
    const names = [entry.label, entry.target, ...entry.formerly, ...spelled]
      .filter(Boolean)
      .map(bareName);
    // A label is also written without its package.
    bareNames.set(entry, [...new Set([...names, ...names.map((name) => name.replace(/.*:/, ""))])]);
  }
  return bareNames.get(entry) ?? [];
}

/**
 * Returns a function that tells how well an entry fits: 0 for not at all, and more for better.
 * @param {string} typed
 * @returns {(entry: Entry) => number}
 */
export function matcher(typed) {
  const words = typed
    .split(/\s+/)
    .map((word) => ({ text: word.toLowerCase(), bare: bareName(word).replace(/^:/, "") }))
    .filter(({ bare }) => bare);
  /** @type {(entry: Entry, word: {text: string, bare: string}) => number} */
  const fit = (entry, { text, bare }) => {
    const id = entry.id.toLowerCase();
    if (id === text) return 5;
    if (namesOf(entry).includes(bare)) return 4;
    if (id.includes(text)) return 3;
    if ([entry.help, ...entry.formerly].some((one) => one.toLowerCase().includes(text))) return 2;
    // For plain words, `enable` would be a part of everything.
    return /[-_=/:]/.test(text) && namesOf(entry).some((name) => name.includes(bare)) ? 1 : 0;
  };
  return (entry) => Math.min(5, ...words.map((word) => fit(entry, word)));
}
