import { version } from "../../../package.json";
import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { model, result, stale } from "../simulation/state.ts";
import { neededLibraries } from "../storage/libraries.ts";
import { download } from "../ui/download.ts";
import { sources, view, workspace } from "../workspace/state.ts";

/** The open workspace with everything that was implicit spelled out, so that it runs the same anywhere. */
export function sharedWorkspace(): Workspace {
  const open = workspace.value;
  const text = JSON.stringify(sources.value);
  const pins = view.pins.value?.map((pin) => (JSON.stringify(pin.files) === text ? { ...pin, files: undefined } : pin));
  // A run too large to store whole was given a longer interval.
  const interval = stale.value ? undefined : result.value?.asked.interval;
  return {
    ...open,
    settings: interval === undefined ? open.settings : { ...open.settings, interval },
    view: pins ? { ...open.view, pins } : open.view,
    model: model.value?.name ?? open.model,
    libraries: neededLibraries.value,
    engine: version,
  };
}

export async function downloadWorkspace(): Promise<void> {
  const { writeArchive } = await import("../../../wasm-bindings/workspace/archive.ts");
  const shared = sharedWorkspace();
  download(`${shared.name}.zip`, new Blob([writeArchive(shared)], { type: "application/zip" }));
}
