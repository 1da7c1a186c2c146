import { computed } from "@preact/signals";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { scalarOf } from "../engine/names.ts";
import { model } from "../simulation/state.ts";
import { unitOf } from "../units/display.ts";
import { changeStudy, view } from "../workspace/state.ts";

const USUAL_SHARE = 0.05;

export const storedTolerances = computed(() => view.studies.value?.tolerances?.vary);

/** Those of parameters that the model has. */
export const tolerances = computed(
  () => storedTolerances.value?.filter(({ name }) => model.value && scalarOf(name, model.value.byName)?.settable) ?? [],
);

export function toggleTolerance(variable: Variable, value: number): void {
  const all = storedTolerances.value ?? [];
  const others = all.filter(({ name }) => name !== variable.name);
  const unit = unitOf(variable);
  // A share of zero is nothing, and one of a temperature would be one of its kelvins.
  const relative = value !== 0 && unit.offset === 0;
  const width = relative ? USUAL_SHARE : unit.scale;
  const added = { name: variable.name, distribution: "uniform", width, relative } as const;
  changeStudy("tolerances", { vary: others.length < all.length ? others : [...all, added] });
}
