// The picture of what requires and excludes what: of the whole catalogue, or around one feature.

import { byId, classes, counted, fill, html, svg } from "./dom.js";
import { isDirected, layOut, linksByFeature, surroundings } from "./graph_layout.js";
import { nameOf } from "./requests.js";
import { shortener } from "./short_names.js";
import { state, update, watch } from "./state.js";

const MAX_WHOLE = 60; // More than this cannot be read in one picture.
const MAX_AROUND = 40;
const MAX_ON_REQUEST = 301; // Placing them takes time that grows with the square of this.
const MAX_NEIGHBOURS = 9;

const LARGE = {
  character: 8.2,
  padding: 30,
  longest: 24,
  height: 30,
  pitch: 42,
  gap: 64,
  bulge: 44,
};
const SMALL = {
  character: 6.8,
  padding: 16,
  longest: 16,
  height: 24,
  pitch: 32,
  gap: 40,
  bulge: 30,
};

/** @type {Record<Link["kind"], string>} */
const LEGEND = {
  needs: "requires",
  may_use: "requires one of",
  excludes: "excludes",
  may_exclude: "may exclude",
  follows: "default depends on",
  rule: "share a rule",
};

/** @type {Map<string, Link[]>} */
let linksAt = new Map();

/** @typedef {{x: number, y: number, width: number}} Box Its left edge and its middle. */

/**
 * Within a column, a link is an arc on the left; between columns, it curves through the gaps.
 * @param {Box[]} stops From left to right.
 * @param {number} inset Room for an arrowhead at the first.
 * @param {typeof LARGE} size
 */
function pathThrough([first, ...rest], inset, size) {
  if (rest[0].x === first.x) {
    const bend = first.x - Math.min(size.bulge, 12 + Math.abs(first.y - rest[0].y) / 3);
    return `M${first.x},${first.y} C${bend},${first.y} ${bend},${rest[0].y} ${first.x},${rest[0].y}`;
  }
  const curves = rest.map(({ x, y }, index) => {
    const bend = x - size.gap / 2;
    const from = index === 0 ? first.y : rest[index - 1].y;
    return `${index > 0 ? `H${x - size.gap}` : ""} C${bend},${from} ${bend},${y} ${x},${y}`;
  });
  return `M${first.x + first.width + inset},${first.y} ${curves.join(" ")}`;
}

/**
 * @param {Link} link
 * @param {Box[]} stops
 * @param {typeof LARGE} size
 */
function linkShape(link, stops, size) {
  const arrow = isDirected(link) ? 7 : 0;
  const [x, y] = [stops[0].x + stops[0].width, stops[0].y];
  const isNear = link.from === state.selected || link.to === state.selected;
  return svg(
    "g",
    { class: `link ${link.kind} ${classes({ near: isNear })}` },
    svg("title", {}, link.text),
    svg("path", { d: pathThrough(stops, arrow, size) }),
    arrow > 0 &&
      svg("polygon", { points: `${x},${y} ${x + arrow},${y - 4} ${x + arrow},${y + 4}` }),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Box} box
 * @param {typeof LARGE} size
 */
function nodeShape(name, label, { x, y, width }, size) {
  const feature = state.values.get(name);
  const value = feature?.state ?? "off";
  const marks = { selected: name === state.selected, faded: !state.visible.includes(name) };
  const node = svg(
    "g",
    {
      class: `node ${value} ${classes(marks)}`,
      role: "button",
      tabindex: 0,
      "aria-label": `${name}: ${value}`,
    },
    svg("title", {}, `${name}: ${feature?.reason ?? ""}`),
    svg("rect", { x, y: y - size.height / 2, width, height: size.height, rx: 6 }),
    svg("text", { x: x + width / 2, y }, label),
  );
  node.addEventListener("click", () => update({ selected: name }));
  node.addEventListener("keydown", ({ key }) => key === "Enter" && update({ selected: name }));
  return node;
}

/**
 * @param {string[]} names
 * @param {Link[]} links
 * @param {typeof LARGE} size
 */
function picture(names, links, size) {
  const { nodes, paths, rows } = layOut(names, links);
  const longest = Math.min(size.longest, Math.max(...names.map(({ length }) => length)));
  const shorten = shortener(names.map(nameOf), size.longest);
  const width = longest * size.character + size.padding;
  /** @type {(slot: import("./graph_layout.js").Slot) => Box} */
  const boxOf = ({ column, row }) => ({
    x: size.bulge + column * (width + size.gap),
    y: row * size.pitch,
    width,
  });
  const right = Math.max(...[...nodes.values()].map((slot) => boxOf(slot).x)) + width + 4;
  const viewBox = `0 0 ${right} ${rows * size.pitch}`;
  const drawing = svg(
    "svg",
    { class: "picture", width: right, viewBox, role: "group" },
    ...[...paths].map(([link, slots]) => linkShape(link, slots.map(boxOf), size)),
    ...[...nodes].map(([name, slot]) => nodeShape(name, shorten(nameOf(name)), boxOf(slot), size)),
  );
  drawing.style.setProperty("--natural-width", `${right}px`);
  return drawing;
}

/** @param {Link[]} links */
function legend(links) {
  const entries = Object.entries(LEGEND)
    .filter(([kind]) => links.some((link) => link.kind === kind))
    .map(([kind, text]) =>
      html(
        "li",
        {},
        svg(
          "svg",
          { width: 24, height: 8, class: `link near ${kind}` },
          svg("path", { d: "M0,4 H24" }),
        ),
        text,
      ),
    );
  return html("ul", { class: "legend" }, ...entries);
}

/** @type {(links: Link[], names: string[]) => Link[]} */
function linksAmong(links, names) {
  const shown = new Set(names);
  return links.filter(({ from, to }) => shown.has(from) && shown.has(to));
}

/**
 * The feature and those that it has a link to. Nothing, if there are none.
 * @param {string} name
 */
export function drawNeighbours(name) {
  const own = linksAt.get(name);
  if (!own) return undefined;
  const all = [...new Set([name, ...own.flatMap(({ from, to }) => [from, to])])];
  const names = all.slice(0, MAX_NEIGHBOURS + 1);
  const links = linksAmong(own, names);
  const more = all.length - names.length;
  return html(
    "div",
    { class: "neighbours" },
    picture(names, links, SMALL),
    legend(links),
    more > 0 &&
      html("button", { class: "link", click: () => update({ view: "graph" }) }, `and ${more} more`),
  );
}

/** @type {string | undefined} The feature around which the user has asked for all. */
let unabridged;

/**
 * Says what the picture leaves out.
 * @param {string[]} all
 * @param {string[]} drawn
 */
function caption(all, drawn) {
  if (linksAt.size <= MAX_WHOLE) {
    const isAlone = (/** @type {Entry} */ { id, kind }) => kind === "feature" && !linksAt.has(id);
    const alone = [...state.entries.values()].filter(isAlone).length;
    return [alone > 0 && `Not drawn: ${counted(alone, "feature")} without a link to another.`];
  }
  const areFeatures = all.every((id) => state.entries.get(id)?.kind === "feature");
  const around = `${counted(all.length - 1, areFeatures ? "feature" : "row")} around ${state.selected}`;
  if (drawn.length === all.length) return [`The ${around}. Select another to move on.`];
  const drawAll = () => {
    unabridged = state.selected;
    drawWhole();
  };
  const most = Math.min(all.length, MAX_ON_REQUEST) - 1;
  return [
    `Only ${drawn.length - 1} of the ${around} are drawn. `,
    drawn.length <= most &&
      html(
        "button",
        { class: "link", click: drawAll },
        most < all.length - 1 ? `Draw ${most}` : "Draw all",
      ),
  ];
}

function drawWhole() {
  if (state.view !== "graph") return;
  const panel = byId("graph");
  const hadFocus = panel.contains(document.activeElement);
  const isWhole = linksAt.size <= MAX_WHOLE;
  const all = isWhole
    ? [...state.entries.keys()].filter((name) => linksAt.has(name))
    : surroundings(state.selected, linksAt);
  if (all.length < 2) {
    const text = isWhole
      ? "No feature requires or excludes another."
      : "The selected row has no link to another, and the catalogue is too large to draw whole.";
    return fill(panel, html("p", { class: "empty" }, text));
  }
  const names = isWhole
    ? all
    : all.slice(0, unabridged === state.selected ? MAX_ON_REQUEST : MAX_AROUND);
  const links = linksAmong(state.links, names);
  const note = html("p", { class: "dim" }, ...caption(all, names));
  fill(panel, html("div", { class: "key" }, legend(links), note), picture(names, links, LARGE));
  const selected = panel.querySelector(/** @type {"g"} */ (".selected"));
  selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) selected?.focus();
}

export function startGraph() {
  watch(["links"], () => (linksAt = linksByFeature(state.links)));
  watch(["view", "links", "selected", "visible"], drawWhole);
}
