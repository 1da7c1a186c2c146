import { computed, signal } from "@preact/signals";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { quantityOf, splitName } from "../engine/names.ts";
import { charts } from "../plots/charts.ts";
import { model } from "../simulation/state.ts";
import { groupBy } from "../ui/groups.ts";
import { view } from "../workspace/state.ts";
import type { LinearChoice } from "../workspace/view.ts";

const MOST_GUESSES = 3;

/** A comma between brackets or quotes separates nothing. */
export function namesIn(list = ""): string[] {
  return list.match(/(?:\[[^\]]*\]|'(?:[^'\\]|\\.)*'|[^,\s])+/g) ?? [];
}

/** Guesses that the engine could not take as an input. */
export const refused = signal<string[]>([]);
model.subscribe(() => {
  refused.value = [];
});

/** The model's own inputs, then the outputs of sources of signals, then the levels of sources of voltage or current. */
function likelyInputs(variables: Variable[]): string[] {
  const reals = variables.filter(({ type, dimensions }) => type === "Real" && dimensions.length === 0);
  const owned = groupBy(reals, ({ name }) => splitName(name)[0]);
  const inputs = reals.filter(({ name, causality }) => causality === "input" && splitName(name).length === 1);
  const signals = [...owned].flatMap(([owner, own]) => {
    const listens = own.some(({ name, causality }) => causality === "input" || splitName(name).length > 2);
    const output = own.find(({ name, causality }) => name === `${owner}.y` && causality === "output");
    return listens || !output ? [] : [output, ...own.filter(({ name }) => name === `${owner}.offset`)];
  });
  const levels = [...owned].flatMap(([owner, own]) =>
    ["offset", "V", "I"].flatMap((level) =>
      own.filter(({ name, tunable, unit }) => name === `${owner}.${level}` && tunable && /^[VA]$/.test(unit)),
    ),
  );
  return [...inputs, ...signals, ...levels].slice(0, MOST_GUESSES).map(({ name }) => name);
}

/** What the user chose; until then, from the likely input to the first curve that is plotted. */
export const choice = computed((): LinearChoice => {
  const compiled = model.value;
  if (view.linear.value || !compiled) return view.linear.value ?? {};
  const from = likelyInputs(compiled.variables).find((name) => !refused.value.includes(name));
  const curves = charts.value.flatMap((chart) => chart.curves).filter(({ file }) => !file);
  const to = curves.find(({ name }) => {
    const isSource = splitName(name)[0] === splitName(from ?? "")[0];
    return !isSource && quantityOf(name, compiled.byName) && compiled.byName.get(name)?.kind !== "discrete";
  })?.name;
  return from && to ? { from, to } : {};
});
