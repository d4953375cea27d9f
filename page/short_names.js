// Names that are too long for their place, cut so that they can still be told apart.

/**
 * Keeps the letters nearest to the start, to the end, and above all to the places where the name
 * parts from another.
 * @param {string} name
 * @param {number[]} forks
 * @param {number} room
 */
function cut(name, forks, room) {
  /** @param {number} at */
  const distance = (at) =>
    Math.min(
      2 + at,
      3 + 2 * (name.length - 1 - at),
      ...forks.map((fork) => (at < fork ? 2 * (fork - at) : at - fork)),
    );
  const nearestFirst = [...Array(name.length).keys()].sort((a, b) => distance(a) - distance(b));
  for (let count = room; ; count--) {
    const kept = new Set(nearestFirst.slice(0, count));
    const letters = [...name].map((letter, at) => (kept.has(at) ? letter : "…"));
    const short = letters.join("").replace(/…+/g, "…");
    if (short.length <= room) return short;
  }
}

/** @type {(a: string, b: string) => number} */
function sharedLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * Returns a function that gives any of the names in at most `room` characters.
 * @param {string[]} names
 * @param {number} room
 * @returns {(name: string) => string}
 */
export function shortener(names, room) {
  const long = [...new Set(names.filter(({ length }) => length > room))];
  return (name) => {
    if (name.length <= room) return name;
    const others = long.filter((other) => other !== name);
    const forks = [...new Set(others.map((other) => sharedLength(name, other)))];
    if (forks.every((fork) => fork < room - 1)) return `${name.slice(0, room - 1)}…`;
    return cut(
      name,
      forks.map((fork) => Math.min(fork, name.length - 1)),
      Math.max(room, 1),
    );
  };
}
