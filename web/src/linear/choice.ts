import { computed } from "@preact/signals";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { charts } from "../plots/charts.ts";
import { quantityOf, splitName } from "../simulation/names.ts";
import { model } from "../simulation/state.ts";
import { view } from "../workspace/state.ts";
import type { LinearChoice } from "../workspace/view.ts";

/** A comma between brackets or quotes separates nothing. */
export function namesIn(list = ""): string[] {
  return list.match(/(?:\[[^\]]*\]|'(?:[^'\\]|\\.)*'|[^,\s])+/g) ?? [];
}

/** The model's own input, else the output of a source of signals, else the level of a source of voltage or current. */
function likelyInput(variables: Variable[]): string | undefined {
  const reals = variables.filter(({ type, dimensions }) => type === "Real" && dimensions.length === 0);
  const owned = Map.groupBy(reals, ({ name }) => splitName(name)[0]);
  const inputs = reals.filter(({ name, causality }) => causality === "input" && splitName(name).length === 1);
  const signals = [...owned].flatMap(([owner, own]) => {
    const listens = own.some(({ name, causality }) => causality === "input" || splitName(name).length > 2);
    return listens ? [] : own.filter(({ name, causality }) => name === `${owner}.y` && causality === "output");
  });
  const levels = [...owned].flatMap(([owner, own]) =>
    ["offset", "V", "I"].flatMap((level) =>
      own.filter(({ name, tunable, unit }) => name === `${owner}.${level}` && tunable && /^[VA]$/.test(unit)),
    ),
  );
  return [...inputs, ...signals, ...levels][0]?.name;
}

/** What the user chose; until then, from the likely input to the first curve that is plotted. */
export const choice = computed((): LinearChoice => {
  const compiled = model.value;
  if (view.linear.value || !compiled) return view.linear.value ?? {};
  const from = likelyInput(compiled.variables);
  const curves = charts.value.flatMap((chart) => chart.curves).filter(({ file }) => !file);
  const to = curves.find(({ name }) => {
    const isSource = splitName(name)[0] === splitName(from ?? "")[0];
    return !isSource && quantityOf(name, compiled.byName) && compiled.byName.get(name)?.kind !== "discrete";
  })?.name;
  return from && to ? { from, to } : {};
});
