// Places features in columns, so that a feature stands to the right of all that it needs.

/** @typedef {{column: number, row: number}} Slot The row is that of its middle. */

const LANE = "lane:"; // No row's id starts so.
const LANE_ROWS = 0.3;
const GROUP_GAP_ROWS = 0.4;
const SWEEPS = 4;

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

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
 * Gives a link a lane in each column that it passes, so that it never runs behind a feature.
 * @param {Link} link
 * @param {string[][]} columns
 * @returns {string[]} Its two features and the lanes between them, from left to right.
 */
function route(link, columns) {
  const [left, right] = [link.from, link.to]
    .map((name) => ({ name, column: columns.findIndex((names) => names.includes(name)) }))
    .sort((a, b) => a.column - b.column);
  const lanes = columns.slice(left.column + 1, right.column).map((names, step) => {
    const lane = `${LANE}${left.column + step}.${names.length}`;
    names.push(lane);
    return lane;
  });
  return [left.name, ...lanes, right.name];
}

/**
 * Moves each feature and lane towards the mean row of its neighbours, which undoes most crossings.
 * @param {string[][]} columns
 * @param {string[][]} routes
 */
function placeGroup(columns, routes) {
  /** @type {(name: string) => number} */
  const rowsOf = (name) => (name.startsWith(LANE) ? LANE_ROWS : 1);
  const heights = columns.map((names) => sum(names.map(rowsOf)));
  const height = Math.max(...heights);
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  /** @type {(names: string[], column: number) => void} */
  const centre = (names, column) => {
    let top = (height - heights[column]) / 2;
    for (const name of names) {
      slots.set(name, { column, row: top + rowsOf(name) / 2 });
      top += rowsOf(name);
    }
  };
  const steps = routes.flatMap((stops) =>
    stops.slice(1).map((stop, index) => [stops[index], stop]),
  );
  /** @type {(name: string) => number} */
  const pull = (name) => {
    const own = slots.get(name) ?? { column: 0, row: 0 };
    const rows = steps
      .filter((ends) => ends.includes(name))
      .map(([left, right]) => slots.get(left === name ? right : left) ?? own)
      .filter(({ column }) => column !== own.column)
      .map(({ row }) => row);
    return rows.length > 0 ? sum(rows) / rows.length : own.row;
  };
  columns.forEach(centre);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((names, column) => {
      const pulls = names.map((name) => ({ name, row: pull(name) })).sort((a, b) => a.row - b.row);
      centre(
        pulls.map(({ name }) => name),
        column,
      );
    });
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
  const nodes = new Map();
  /** @type {Map<Link, Slot[]>} From left to right. */
  const paths = new Map();
  let top = 0;
  for (const name of names) {
    if (nodes.has(name)) continue;
    const members = reachedFrom(name, linksAt);
    const columns = inColumns(members, linksAt);
    const own = links.filter(({ from }) => members.includes(from));
    const routes = own.map((link) => route(link, columns));
    const { slots, height } = placeGroup(columns, routes);
    /** @type {(stop: string) => Slot} */
    const slotOf = (stop) => {
      const { column = 0, row = 0 } = slots.get(stop) ?? {};
      return { column, row: top + row };
    };
    for (const member of members) nodes.set(member, slotOf(member));
    own.forEach((link, index) => paths.set(link, routes[index].map(slotOf)));
    top += height + GROUP_GAP_ROWS;
  }
  return { nodes, paths, rows: top - GROUP_GAP_ROWS };
}
