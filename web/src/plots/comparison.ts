import { pinned, result } from "../simulation/state.ts";
import { formatQuantity } from "../units/display.ts";

let pins = 0;

/** Keeps the run shown as dashed curves, named after the parameters that were changed for it. */
export function pinRun(): void {
  const shown = result.value;
  if (!shown) return;
  pins = pinned.value.length === 0 ? 1 : pins + 1;
  const changes = Object.entries(shown.parameters).map(([name, text]) => {
    const variable = shown.model.byName.get(name);
    return `${name} = ${variable && Number.isFinite(Number(text)) ? formatQuantity(Number(text), variable) : text}`;
  });
  const label = changes.length === 1 || changes.length === 2 ? changes.join(", ") : `Pinned run ${pins}`;
  pinned.value = [...pinned.value, { ...shown, label, poses: undefined }];
}

export function unpinRun(id: number): void {
  pinned.value = pinned.value.filter((run) => run.id !== id);
}
