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

/**
 * Those of the entry's names that hold the part.
 * @type {(entry: Entry, part: string) => string[]}
 */
function namesWith({ label, target, formerly, spellings, otherNames }, part) {
  const spelled = [
    label,
    target,
    ...formerly,
    ...otherNames,
    ...spellings.flatMap(([, all]) => all),
  ];
  return spelled
    .filter((name) => name?.toLowerCase().includes(part))
    .flatMap((name) => name.split(" "))
    .map(bareName)
    .filter((name) => name.includes(part));
}

/**
 * Returns a function that tells how well an entry fits: 0 for not at all, and more for better.
 * @param {string} typed
 * @returns {(entry: Entry) => number}
 */
export function matcher(typed) {
  const words = typed
    .replace(/^\s*(export|set|build|common|test|cmake|bazel( build)?)\s+(?=\S*[-=])/, "")
    .split(/\s+/)
    .map((word) => ({ text: word.toLowerCase(), bare: bareName(word).replace(/^:/, "") }))
    .filter(({ bare }) => bare);
  /** @type {(entry: Entry, word: {text: string, bare: string}) => number} */
  const fit = (entry, { text, bare }) => {
    const id = entry.id.toLowerCase();
    if (id === text) return 5;
    const names = namesWith(entry, bare);
    // A label is also written without its package.
    if (names.some((name) => name === bare || name.endsWith(`:${bare}`))) return 4;
    if (id.includes(text)) return 3;
    if ([entry.help, ...entry.formerly].some((one) => one.toLowerCase().includes(text))) return 2;
    // For plain words, `enable` would be a part of everything.
    return /[-_=/:]/.test(text) && names.length > 0 ? 1 : 0;
  };
  return (entry) => Math.min(5, ...words.map((word) => fit(entry, word)));
}
