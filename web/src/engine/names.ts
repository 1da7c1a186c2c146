// Results are addressed by text, as in a CSV header: `a.x[1,2]`, `der(a.x[1,2])`.
import type { Variable } from "../../../wasm-bindings/api/types.ts";

export function elementCount(dimensions: number[]): number {
  return dimensions.reduce((count, size) => count * size, 1);
}

/** The first `limit` elements' names, row-major. */
export function elementNames(name: string, dimensions: number[], limit = Number.POSITIVE_INFINITY): string[] {
  if (dimensions.length === 0) return [name];
  return Array.from({ length: Math.min(limit, elementCount(dimensions)) }, (_, index) => {
    const subscripts = dimensions.map(
      (size, axis) => (Math.floor(index / elementCount(dimensions.slice(axis + 1))) % size) + 1,
    );
    return `${name}[${subscripts.join(",")}]`;
  });
}

/** The components of a name. A dot inside quotes separates nothing. */
export function splitName(name: string): string[] {
  return name.match(/(?:'(?:[^'\\]|\\.)*'|[^.'])+/g) ?? [name];
}

/** For an element of an array of components, such as `link[3]`, the heading that gathers them: `link[…]`. */
export function familyOf(component: string): string | undefined {
  return component.endsWith("]") ? component.replace(/\[[^[]*$/, "[…]") : undefined;
}

/** For a start value such as `x.start`, its variable's name. */
export function startedBy(name: string): string | undefined {
  return /^(.*)\.start$/.exec(name)?.[1];
}

/** A component may have a parameter called `start` too. */
export function isStartValue(name: string, variables: ReadonlyMap<string, Variable> | undefined): boolean {
  const started = startedBy(name) ?? "";
  return variables !== undefined && (variables.has(started) || scalarOf(started, variables) !== undefined);
}

/** Whether `Parameters` may hold this name: that of a settable parameter, or of a variable's start value. */
export function isSettable(name: string, variables: ReadonlyMap<string, Variable>): boolean {
  return variables.get(name)?.settable ?? isStartValue(name, variables);
}

export type Quantity = Pick<Variable, "unit" | "displayUnit" | "description" | "difference">;

/** What a scalar result is, or undefined if the model has none of that name. */
export function quantityOf(name: string, variables: ReadonlyMap<string, Variable>): Quantity | undefined {
  if (name === "time") return { unit: "s", displayUnit: "", description: "Time" };
  const [, differentiated] = /^der\((.*)\)$/.exec(name) ?? [];
  const variable = scalarOf(differentiated ?? name, variables);
  if (!differentiated) return variable;
  if (variable?.kind !== "state") return undefined;
  return { unit: perSecond(variable.unit), displayUnit: "", description: `Rate of ${differentiated}` };
}

/** The variable of this name, or the array that has this element. */
export function scalarOf(name: string, variables: ReadonlyMap<string, Variable>): Variable | undefined {
  const [, array, list] = /^(.*)\[([\d,]+)\]$/.exec(name) ?? [];
  const variable = variables.get(array ?? name);
  const subscripts = list?.split(",").map(Number) ?? [];
  if (!variable || variable.type === "String" || subscripts.length !== variable.dimensions.length) return undefined;
  return subscripts.every((index, axis) => index >= 1 && index <= variable.dimensions[axis]) ? variable : undefined;
}

function perSecond(unit: string): string {
  if (unit === "") return "";
  const [, numerator, power] = /^([^/]*)\/s(\d?)$/.exec(unit) ?? [];
  if (numerator) return `${numerator}/s${Number(power || 1) + 1}`;
  return unit.includes("/") ? `(${unit})/s` : `${unit}/s`;
}
