// What the user makes a request with: segments, a menu, or a field for any text.

import { request, showDetails } from "./actions.js";
import { byId, html } from "./dom.js";
import { AUTO } from "./requests.js";
import { requestFor } from "./state.js";

/** @type {(entry: Entry, tabindex: number) => HTMLElement} */
function segments(entry, tabindex) {
  const steps = entry.kind === "choice" ? entry.steps.slice(1) : entry.steps;
  const buttons = steps.map(({ value, label }) => {
    const isToggle = entry.kind === "choice";
    const click = () =>
      request(entry, isToggle && requestFor(entry.target) === value ? AUTO : value);
    return html("button", { value, tabindex, "data-label": label, click }, label);
  });
  const attributes = { class: "segments switch", role: "group", "aria-label": entry.label };
  return html("div", attributes, ...buttons);
}

/** @type {(entry: Entry, tabindex: number) => HTMLElement} */
function menu(entry, tabindex) {
  const options = entry.steps.map(({ value, label }) => html("option", { value }, label));
  const change = () => request(entry, element.value);
  const attributes = { class: "switch", "aria-label": entry.label, tabindex, change };
  const element = /** @type {HTMLSelectElement} */ (html("select", attributes, ...options));
  return element;
}

/** @type {(entry: Entry, text: string) => string} */
function typed({ takesAnyText }, text) {
  const value = text.trim();
  return value === "auto" && !takesAnyText ? AUTO : value;
}

/** @param {Entry} entry */
function field(entry) {
  const input = /** @type {HTMLInputElement} */ (
    html("input", {
      id: "value",
      "aria-label": `Your value for ${entry.label}`,
      "aria-describedby": "value-checks",
      placeholder: "auto",
      list: "suggestions",
      autocomplete: "off",
      spellcheck: false,
      change: () => request(entry, typed(entry, input.value)),
    })
  );
  const reset = () => {
    input.value = AUTO;
    request(entry, AUTO);
  };
  return html(
    "div",
    { class: "field" },
    input,
    html(
      "datalist",
      { id: "suggestions" },
      ...entry.suggestions.map((value) => html("option", { value })),
    ),
    html("button", { click: reset, title: "Take your value away" }, "auto"),
  );
}

/** @param {string} id */
export function editInDetails(id) {
  showDetails(id);
  const input = /** @type {HTMLInputElement | null} */ (byId("value"));
  (input ?? byId("details")).focus();
  input?.select();
}

/**
 * A row has no room for a field, so there it leads to that of the details.
 * @param {Entry} entry
 */
export const controlInRow = (entry) =>
  entry.control === "field"
    ? html("button", {
        class: "switch edit",
        tabindex: -1,
        "aria-label": `Edit ${entry.label}`,
        click: () => editInDetails(entry.id),
      })
    : { segments, menu }[entry.control](entry, -1);

/** @param {Entry} entry */
export const controlInDetails = (entry) => ({ segments, menu, field })[entry.control](entry, 0);

/**
 * @param {Element} around An element that holds the entry's control.
 * @param {Entry} entry
 */
export function showRequest(around, entry) {
  const value = requestFor(entry.target);
  for (const button of around.querySelectorAll(".segments.switch button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("value") === value));
  }
  const control = around.querySelector("select, input, .edit");
  // What is being typed stays, unless the request itself changes.
  if (!(control instanceof HTMLElement) || control.dataset.request === value) return;
  control.dataset.request = value;
  if (control instanceof HTMLButtonElement) control.textContent = value || "auto";
  else Object.assign(control, { value });
}
