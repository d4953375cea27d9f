// The table of features, settings and probes by platform. Of a long one, only the rows near the window exist.

import { setPlatform, showDetails } from "./actions.js";
import { controlInRow, showRequest } from "./controls.js";
import { byId, classes, counted, fill, html } from "./dom.js";
import { badge } from "./parts.js";
import { shortener } from "./short_names.js";
import { state, unsaved, update, watch } from "./state.js";

const ROWS_DRAWN_WHOLE = 100; // So that the browser's own search finds them.
const SPARE_ROWS = 4;
const LETTER_PIXELS = 7.9;
const NAME_MARGIN_PIXELS = 24;

const scroller = byId("scroller");
const table = byId("table");
const body = byId("rows");
const rowHeight = parseFloat(getComputedStyle(table).getPropertyValue("--row-height"));
const narrow = matchMedia("(width < 680px)"); // As in table.css.
const [above, below] = [0, 1].map(() => html("tr", { "aria-hidden": true }));

/** @type {Map<string, HTMLElement>} Rows are kept, since a click is lost if its row is replaced. */
let rows = new Map();

let nameRoom = 0;
let shorten = shortener([], Infinity);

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

/** @type {(entry: Entry, column: Column, colspan?: number) => HTMLElement} */
function cell({ id, label }, { values, isChosen, title }, colspan) {
  const shown = values.get(id);
  if (!shown) return html("td", { class: "cell" });
  const changed = isChosen && state.changed.has(id);
  return html(
    "td",
    {
      class: `cell ${shown.state} ${classes({ chosen: isChosen, changed })}`,
      title: `${label} on ${title}: ${shown.text}, ${shown.reason}`,
      colspan,
    },
    badge(shown),
    html("div", { class: "reason" }, shown.reason),
  );
}

/**
 * A setting about this machine has one value, which takes the room of all columns in sight.
 * @param {Entry} entry
 */
function cells(entry) {
  if (!entry.isLocal) return state.columns.map((column) => cell(entry, column));
  const span = narrow.matches ? 1 : state.columns.length;
  return state.columns.flatMap((column) => (column.isChosen ? [cell(entry, column, span)] : []));
}

/** @param {Entry} entry */
function newRow(entry) {
  const { id, label, help, tag, kind } = entry;
  const click = () => update({ selected: id });
  return html(
    "tr",
    { id: `row-${id}`, class: kind, click },
    html(
      "th",
      { scope: "row", title: `${label}\n${help}`, click: () => showDetails(id) },
      html("div", { class: "name" }, shorten(label)),
      html("div", { class: "help" }, tag !== "" && html("span", { class: "tag" }, tag), help),
    ),
    html("td", { class: "switches" }, controlInRow(entry)),
    ...cells(entry),
  );
}

/** Forgets the rows if their names are to be cut otherwise. */
function fitNames(areNew = false) {
  const width = byId("columns").firstElementChild?.clientWidth || Infinity;
  const room = Math.floor((width - NAME_MARGIN_PIXELS) / LETTER_PIXELS);
  if (room === nameRoom && !areNew) return;
  nameRoom = room;
  shorten = shortener(
    [...state.entries.values()].map(({ label }) => label),
    room,
  );
  rows.clear();
}

function takeEntries() {
  const longest = [...state.entries.values()].reduce(
    (most, { label }) => Math.max(most, label.length),
    0,
  );
  table.style.setProperty(
    "--longest-name",
    `${longest * LETTER_PIXELS + NAME_MARGIN_PIXELS + 2}px`,
  );
  fitNames(true);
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
  const entries = state.visible.slice(first, end).flatMap((id) => state.entries.get(id) ?? []);
  rows = new Map(entries.map((entry) => [entry.id, rows.get(entry.id) ?? newRow(entry)]));
  above.style.height = `${first * rowHeight}px`;
  below.style.height = `${(state.visible.length - end) * rowHeight}px`;
  const wanted = [above, ...rows.values(), below];
  if (wanted.some((row, index) => body.children[index] !== row)) fill(body, ...wanted);

  const edited = unsaved();
  [...rows.values()].forEach((row, index) => {
    row.setAttribute("aria-rowindex", String(first + index + 2));
    row.setAttribute("aria-selected", String(entries[index].id === state.selected));
    row.classList.toggle("unsaved", edited.has(entries[index].id));
    showRequest(row, entries[index]);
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
    html("th", { scope: "col" }, "Name"),
    html("th", { scope: "col", class: "switches" }, "Your request"),
    ...columns.map(heading),
  );
  fitNames();
  for (const [id, row] of rows) {
    const entry = state.entries.get(id);
    for (const old of row.querySelectorAll(".cell")) old.remove();
    if (entry) row.append(...cells(entry));
  }
  drawRows();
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
  fitNames();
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
  watch(["entries"], takeEntries);
  watch(["columns"], drawColumns);
  watch(["visible", "edits", "saved", "selected"], drawRows);
  watch(["selected", "view"], revealSelectedRow);
  watch(["columns"], revealChosenColumn);
  watch(["isTableBehind"], () => table.classList.toggle("behind", state.isTableBehind));
  narrow.addEventListener("change", drawColumns);
  scroller.addEventListener("scroll", drawRows);
  new ResizeObserver(followResize).observe(scroller);
  byId("search").addEventListener("input", revealSelectedRow);
  byId("filter").addEventListener("change", revealSelectedRow);
  // Rows come and go, so the focus stays on the table itself.
  const focusTable = () => table.focus({ preventScroll: true });
  body.addEventListener("change", focusTable);
  body.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("select, .edit"))) focusTable();
  });
}
