// What is selected, wherever that was done. The text, the diagram, the plots and the 3D view each mark their part of it.
import { signal } from "@preact/signals";
import { splitName } from "../engine/names.ts";
import { chosenModel, opened } from "./state.ts";

/** The full name of a component, a variable or a shape. */
export const selection = signal<string | undefined>();

/** `der(a.x)` belongs where `a.x` does. */
export const withoutDer = (name: string): string => name.replace(/^(?:der\()+(.*?)\)+$/, "$1");

export function isWithin(name: string, owner: string): boolean {
  return name.startsWith(owner) && ["", ".", "["].includes(name.charAt(owner.length));
}

/** The positions of the names within `selected` or, if there are none, within the nearest component around it. */
export function relatedTo(selected: string | undefined, names: string[]): Set<number> {
  const parts = selected === undefined ? [] : splitName(withoutDer(selected));
  for (; parts.length > 0; parts.pop()) {
    const owner = parts.join(".");
    const found = names.flatMap((name, index) => (isWithin(withoutDer(name), owner) ? [index] : []));
    if (found.length > 0) return new Set(found);
  }
  return new Set();
}

for (const change of [opened, chosenModel]) {
  change.subscribe(() => {
    selection.value = undefined;
  });
}
