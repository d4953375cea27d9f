// Places features in columns, so that a feature stands to the right of all that it needs.

/** @typedef {{column: number, row: number}} Slot */

/** @param {Link} link */
export const isDirected = ({ kind }) =>
  kind === "needs" || kind === "may_use" || kind === "follows";

/**
 * @param {Link[]} links
 * @returns {Map<string, Link[]>} The links at each feature that has any.
 */
export function linksByFeature(links) {
  const byFeature = new Map();
  for (const link of links) {
    for (const name of [link.from, link.to]) {
      if (!byFeature.has(name)) byFeature.set(name, []);
      byFeature.get(name).push(link);
    }
  }
  return byFeature;
}

/**
 * The features that links lead to from `start`, the nearest first.
 * @param {string} start
 * @param {Map<string, Link[]>} linksAt
 * @param {(link: Link, at: string) => boolean} follows
 */
function reachedFrom(start, linksAt, follows = () => true) {
  const reached = new Set([start]);
  for (const name of reached) {
    for (const link of linksAt.get(name) ?? []) {
      if (follows(link, name)) reached.add(link.from === name ? link.to : link.from);
    }
  }
  return [...reached];
}

/**
 * A feature, its neighbours, all that it needs through them, and then all that needs it.
 * @param {string} name
 * @param {Map<string, Link[]>} linksAt
 */
export const surroundings = (name, linksAt) => [
  ...new Set([
    ...reachedFrom(name, linksAt, (_, at) => at === name),
    ...reachedFrom(name, linksAt, (link, at) => isDirected(link) && link.from === at),
    ...reachedFrom(name, linksAt, (link, at) => isDirected(link) && link.to === at),
  ]),
];

/**
 * Requirements and defaults form no cycle: the catalogue's loader refuses one.
 * @param {string[]} names
 * @param {Map<string, Link[]>} linksAt
 */
function inColumns(names, linksAt) {
  /** @type {Map<string, number>} */
  const depths = new Map();
  /** @type {(name: string) => number} */
  const depthOf = (name) => {
    const depth =
      depths.get(name) ??
      Math.max(
        0,
        ...(linksAt.get(name) ?? [])
          .filter((link) => link.from === name && isDirected(link))
          .map(({ to }) => depthOf(to) + 1),
      );
    depths.set(name, depth);
    return depth;
  };
  const count = Math.max(...names.map(depthOf)) + 1;
  return Array.from({ length: count }, (_, depth) =>
    names.filter((name) => depthOf(name) === depth),
  );
}

/**
 * Moves each feature towards the mean row of its neighbours, which untangles most crossings.
 * @param {string[][]} columns
 * @param {Map<string, Link[]>} linksAt
 */
function placeGroup(columns, linksAt) {
  const height = Math.max(...columns.map((names) => names.length));
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  /** @type {(names: string[], column: number) => void} */
  const centre = (names, column) =>
    names.forEach((name, index) =>
      slots.set(name, { column, row: index + (height - names.length) / 2 }),
    );
  /** @param {string} name */
  const pull = (name) => {
    const ends = (linksAt.get(name) ?? [])
      .filter(isDirected)
      .map(({ from, to }) => (from === name ? to : from));
    const rows = (ends.length > 0 ? ends : [name]).map((end) => slots.get(end)?.row ?? 0);
    return rows.reduce((sum, row) => sum + row) / rows.length;
  };
  columns.forEach(centre);
  for (let sweep = 0; sweep < 4; sweep++) {
    columns.forEach((names, column) =>
      centre(
        names.sort((a, b) => pull(a) - pull(b)),
        column,
      ),
    );
  }
  return { slots, height };
}

/**
 * Groups that no link joins go one below the other.
 * @param {string[]} names
 * @param {Link[]} links Those among the names.
 */
export function layOut(names, links) {
  const linksAt = linksByFeature(links);
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  let top = 0;
  for (const name of names) {
    if (slots.has(name)) continue;
    const group = placeGroup(inColumns(reachedFrom(name, linksAt), linksAt), linksAt);
    for (const [member, { column, row }] of group.slots)
      slots.set(member, { column, row: top + row });
    top += group.height + 0.4;
  }
  return slots;
}
