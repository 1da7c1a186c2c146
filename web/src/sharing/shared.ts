import { version } from "../../../package.json";
import { isHidden } from "../../../wasm-bindings/workspace/kinds.ts";
import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { sameFiles } from "../simulation/inputs.ts";
import { chosenClass, compiles, mainRun, model, overridesOf, stale } from "../simulation/state.ts";
import { resolution } from "../storage/libraries.ts";
import { withoutExampleFiles } from "../workspace/examples.ts";
import { sources, view, workspace } from "../workspace/state.ts";

/** Browsers take far more, but mail and chat programs cut links about here. */
export const MAX_LINK_LENGTH = 32_000;

/** The open workspace with everything that was implicit spelled out, so that it runs the same anywhere. */
export function sharedWorkspace(): Workspace {
  const open = workspace.value;
  const pins = view.pins.value?.map((pin) =>
    sameFiles(pin.files ?? [], sources.value) ? { ...pin, files: undefined } : pin,
  );
  const { used, missing } = resolution.value;
  // The model that compiled last may no longer be in the text.
  const compiled = compiles.value ? model.value : undefined;
  // A run too large to store whole was given a longer interval.
  const interval = stale.value ? undefined : mainRun.value?.asked.interval;
  return {
    ...open,
    settings: interval === undefined ? open.settings : { ...open.settings, interval },
    view: pins ? { ...open.view, pins } : open.view,
    model: chosenClass.value,
    parameters: compiled ? overridesOf(compiled) : open.parameters,
    libraries: [...used.map(({ name }) => name), ...missing],
    engine: version,
  };
}

/** A link leaves out hidden files that no model reads, which may be large or private. */
export function workspaceForLink(): Promise<Partial<Workspace>> {
  const shared = sharedWorkspace();
  const files = shared.files.filter((file) => !isHidden(file.path) || sources.value.includes(file));
  return withoutExampleFiles({ ...shared, files });
}

export async function downloadWorkspace(): Promise<void> {
  await (await import("./zipping.ts")).downloadZip(sharedWorkspace());
}
