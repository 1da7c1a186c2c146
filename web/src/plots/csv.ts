import Papa from "papaparse";
import { groupBy } from "../ui/groups.ts";
import type { Trace } from "./traces.ts";

const ORDER = ["main", "swept", "pinned", "proposed", "measured"];

function prefixOf({ role, run, curve }: Trace): string {
  if (role === "main") return "";
  return role === "measured" ? `${curve.file}: ` : `${role === "pinned" ? "pinned, " : ""}${run}: `;
}

/** All that a chart draws, in SI units. Runs have rows at different times, so each has a column of its own for those. */
export function csvOf(traces: Trace[]): string {
  const ordered = traces.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
  const columns = [...groupBy(ordered, (trace) => (trace.role === "measured" ? trace : trace.time)).values()].flatMap(
    (lines) => {
      const named = new Map([["time", lines[0].time]]);
      for (const { curve, source } of lines) named.set(source.abscissa, source.x).set(curve.name, source.y);
      return [...named].map(([name, values]) => ({ heading: prefixOf(lines[0]) + name, values }));
    },
  );
  const header = Papa.unparse([columns.map(({ heading }) => heading)], { quotes: true, escapeFormulae: true });
  const rows = Array.from({ length: Math.max(...columns.map(({ values }) => values.length)) }, (_, row) =>
    columns.map(({ values }) => (row < values.length && !Number.isNaN(values[row]) ? values[row] : "")).join(","),
  );
  return `${header}\n${rows.join("\n")}\n`;
}
