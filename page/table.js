// The table of features by platform. Of a long one, only the rows near the window exist.

import { setPlatform, showDetails } from "./actions.js";
import { switchOf } from "./choice.js";
import { byId, classes, counted, fill, html } from "./dom.js";
import { badge, showSwitch, switchControl } from "./parts.js";
import { state, update, watch } from "./state.js";

const ROWS_DRAWN_WHOLE = 100; // So that the browser's own search finds them.
const SPARE_ROWS = 4;

const scroller = byId("scroller");
const table = byId("table");
const body = byId("rows");
const rowHeight = parseFloat(getComputedStyle(table).getPropertyValue("--row-height"));
const [above, below] = [0, 1].map(() => html("tr", { "aria-hidden": true }));

/** @type {Map<string, HTMLElement>} Rows are kept, since a click is lost if its row is replaced. */
let rows = new Map();

export const rowsPerPage = () => Math.max(1, Math.floor(scroller.clientHeight / rowHeight) - 1);

/** @param {Column} column */
function heading({ title, platforms, report, isChosen }) {
  const others = platforms.length - 1;
  const size =
    isChosen && others > 0 ? `and ${others} alike` : counted(platforms.length, "platform");
  const note = report.ok ? size : "conflict";
  const button = html(
    "button",
    {
      tabindex: -1,
      title: [report.refusal?.message, ...platforms].filter(Boolean).join("\n"),
      click: () => isChosen || setPlatform(platforms[0]),
    },
    html("b", {}, title),
    html("small", { class: classes({ error: !report.ok }) }, note),
  );
  return html("th", { scope: "col", class: classes({ cell: true, chosen: isChosen }) }, button);
}

/** @param {string} name */
function cells(name) {
  return state.columns.map(({ features, isChosen, title }) => {
    const feature = features.get(name);
    if (!feature) return html("td", { class: "cell" });
    const changed = isChosen && state.changed.has(name);
    return html(
      "td",
      {
        class: `cell ${feature.value} ${classes({ chosen: isChosen, changed })}`,
        title: `${name} on ${title}: ${feature.reason}`,
      },
      badge(feature),
      html("div", { class: "reason" }, feature.reason),
    );
  });
}

/** @param {string} name */
function newRow(name) {
  const { help = "", manual = false } = state.definitions.get(name) ?? {};
  return html(
    "tr",
    { id: `row-${name}`, click: () => update({ selected: name }) },
    html(
      "th",
      { scope: "row", title: `${name}\n${help}`, click: () => showDetails(name) },
      html("div", { class: "name" }, name, manual && html("span", { class: "tag" }, "manual")),
      html("div", { class: "help" }, help),
    ),
    html("td", { class: "switches" }, switchControl(name, -1)),
    ...cells(name),
  );
}

function rangeToDraw() {
  const count = state.visible.length;
  if (count <= ROWS_DRAWN_WHOLE) return [0, count];
  const page = rowsPerPage();
  const top = Math.min(Math.floor(scroller.scrollTop / rowHeight), count - page);
  return [Math.max(0, top - SPARE_ROWS), Math.min(count, top + page + 2 * SPARE_ROWS)];
}

function drawRows() {
  const [first, end] = rangeToDraw();
  const names = state.visible.slice(first, end);
  rows = new Map(names.map((name) => [name, rows.get(name) ?? newRow(name)]));
  above.style.height = `${first * rowHeight}px`;
  below.style.height = `${(state.visible.length - end) * rowHeight}px`;
  const wanted = [above, ...rows.values(), below];
  if (wanted.some((row, index) => body.children[index] !== row)) fill(body, ...wanted);

  [...rows].forEach(([name, row], index) => {
    row.setAttribute("aria-rowindex", String(first + index + 2));
    row.setAttribute("aria-selected", String(name === state.selected));
    const isUnsaved = switchOf(state.choice, name) !== switchOf(state.saved, name);
    row.classList.toggle("unsaved", isUnsaved);
    showSwitch(row, switchOf(state.choice, name));
  });
  table.setAttribute("aria-rowcount", String(state.visible.length + 1));
  table.setAttribute("aria-activedescendant", rows.get(state.selected)?.id ?? "");
  byId("no-rows").hidden = state.visible.length > 0 || !state.report;
}

function drawColumns() {
  const { columns } = state;
  table.style.setProperty("--columns", String(columns.length));
  fill(
    byId("columns"),
    html("th", { scope: "col" }, "Feature"),
    html("th", { scope: "col", class: "switches" }, "Your request"),
    ...columns.map(heading),
  );
  for (const [name, row] of rows) {
    for (const cell of row.querySelectorAll(".cell")) cell.remove();
    row.append(...cells(name));
  }
}

export function revealSelectedRow() {
  const top = state.visible.indexOf(state.selected) * rowHeight;
  const room = scroller.clientHeight - byId("columns").offsetHeight;
  if (top < 0 || room <= 0) return;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + rowHeight - room));
  drawRows();
}

let lastHeight = 0;

/** A conflict takes room from the table, and must not cover the row that caused it. */
function followResize() {
  const offset = state.visible.indexOf(state.selected) * rowHeight - scroller.scrollTop;
  const wasInSight = offset >= 0 && offset + byId("columns").offsetHeight < lastHeight;
  lastHeight = scroller.clientHeight;
  drawRows();
  if (wasInSight) revealSelectedRow();
}

/** @type {string | undefined} */
let revealedPlatform;

function revealChosenColumn() {
  if (!state.table || revealedPlatform === state.report?.platform) return;
  revealedPlatform = state.report?.platform;
  const chosen = byId("columns").querySelector(".chosen")?.getBoundingClientRect();
  const fixed = byId("columns").querySelector(".switches")?.getBoundingClientRect();
  if (!chosen || !fixed) return;
  const right = scroller.getBoundingClientRect().left + scroller.clientWidth;
  scroller.scrollLeft += Math.min(chosen.left - fixed.right, Math.max(0, chosen.right - right));
}

export function startTable() {
  watch(["definitions"], () => rows.clear());
  watch(["columns"], drawColumns);
  watch(["visible", "choice", "saved", "selected"], drawRows);
  watch(["selected", "view"], revealSelectedRow);
  watch(["columns"], revealChosenColumn);
  watch(["isTableBehind"], () => table.classList.toggle("behind", state.isTableBehind));
  scroller.addEventListener("scroll", drawRows);
  new ResizeObserver(followResize).observe(scroller);
  byId("search").addEventListener("input", revealSelectedRow);
  byId("filter").addEventListener("change", revealSelectedRow);
  // Rows come and go, so the focus stays on the table itself.
  body.addEventListener("click", () => table.focus({ preventScroll: true }));
}
