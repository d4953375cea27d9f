// The pieces that several views show: values, chains of reasons, fixes and diagnostics.

import { html } from "./dom.js";

/** @param {Shown} shown */
export const badge = ({ state, text }) => html("span", { class: `value ${state}` }, text);

/** @type {(at: {file: string, line: number}) => HTMLElement | false} */
export const place = ({ file, line }) =>
  file !== "" && html("span", { class: "place" }, line > 0 ? `${file}:${line}` : file);

const MAX_INDENT = 6;

/** @param {Step[]} steps */
export function chain(steps) {
  const items = steps.map((step) => {
    const item = html("li", {}, html("span", {}, step.text), " ", place(step));
    item.style.setProperty("--depth", String(Math.min(step.depth, MAX_INDENT)));
    return item;
  });
  return html("ol", { class: "chain" }, ...items);
}

/**
 * The server's own text for a fix is about the command line.
 * @param {Fix} fix
 */
export function fixLabel(fix) {
  const dropped = [...fix.reset, ...fix.omit];
  const steps = [
    dropped.length > 0 && `set ${dropped.join(", ")} to auto`,
    ...fix.enable.map((name) => `turn ${name} on`),
    ...fix.disable.map((name) => `turn ${name} off`),
    ...fix.set.map((word) => `set ${word.replace("=", " to ")}`),
    ...fix.assume.map((word) => `assume ${word.replace("=", " is ")}`),
    fix.platform && `build for ${fix.platform}`,
  ];
  return capitalised(steps.filter(Boolean).join(" and "));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Diagnostic[]} diagnostics */
export function diagnosticList(diagnostics) {
  const items = diagnostics.map((diagnostic) => {
    const { severity, message, source_line: source, column, help } = diagnostic;
    const pointer = column > 0 ? `\n${" ".repeat(column - 1)}^` : "";
    return html(
      "li",
      {},
      html(
        "p",
        {},
        html("b", { class: severity }, `${severity}: `),
        message,
        " ",
        place(diagnostic),
      ),
      source !== "" && html("pre", {}, source + pointer),
      help !== "" && html("p", { class: "dim" }, help),
    );
  });
  return html("ul", { class: "diagnostics" }, ...items);
}
