import type { Parameters, Variable } from "../../../wasm-bindings/api/types.ts";
import { digitsToTellApart, formatQuantity } from "../units/display.ts";
import type { Sweep } from "../workspace/view.ts";

export const labelOf = (variable: Variable, value: number, digits?: number): string =>
  `${variable.name} = ${formatQuantity(value, variable, digits)}`;

/** Evenly spaced values of the swept parameter; none if the model has no such parameter. */
export function sweepPoints(
  sweep: Sweep | undefined,
  parameters: ReadonlyMap<string, Variable>,
): { value: number; label: string; parameters: Parameters }[] {
  const variable = sweep && parameters.get(sweep.parameter);
  if (!sweep || !variable) return [];
  const values = Array.from({ length: sweep.runs }, (_, index) => {
    const value = sweep.from + ((sweep.to - sweep.from) * index) / (sweep.runs - 1);
    return variable.type === "Integer" ? Math.round(value) : Number(value.toPrecision(14));
  });
  const distinct = [...new Set(values)];
  const digits = digitsToTellApart(distinct, variable);
  return distinct.map((value) => ({
    value,
    label: labelOf(variable, value, digits),
    parameters: { [variable.name]: String(value) },
  }));
}
