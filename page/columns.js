// The columns of the table: platforms that agree in every row share one.

import { state, update, watch } from "./state.js";
import { valuesOf } from "./values.js";

/** @returns {Column[]} */
function currentColumns() {
  const { report: chosen, table } = state;
  if (!chosen) return [];
  const groups = (table?.table?.columns ?? []).map((column, index) => ({
    ...column,
    report: table?.platforms[index] ?? chosen,
  }));
  if (!groups.some(({ platforms }) => platforms.includes(chosen.platform))) {
    groups.unshift({ title: "", platforms: [chosen.platform], ok: chosen.ok, report: chosen });
  }
  return groups.map(({ title, platforms, report }) => {
    const isChosen = platforms.includes(chosen.platform);
    if (isChosen) {
      return {
        title: chosen.platform,
        platforms,
        report: chosen,
        values: state.values,
        isChosen,
      };
    }
    return { title, platforms, report, values: valuesOf(report), isChosen };
  });
}

export function startColumns() {
  watch(["report", "table"], () => update({ columns: currentColumns() }));
}
