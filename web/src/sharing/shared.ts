import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { neededLibraries } from "../libraries/store.ts";
import { engineVersion, model } from "../simulation/state.ts";
import { download } from "../ui/download.ts";
import { workspace } from "../workspace/state.ts";

/** The open workspace with everything that was implicit spelled out, so that it runs the same anywhere. */
export function sharedWorkspace(): Workspace {
  const open = workspace.value;
  return {
    ...open,
    model: model.value?.name ?? open.model,
    libraries: neededLibraries.value,
    engine: engineVersion.value,
  };
}

export async function downloadWorkspace(): Promise<void> {
  const { writeArchive } = await import("../../../wasm-bindings/workspace/archive.ts");
  const shared = sharedWorkspace();
  download(`${shared.name}.zip`, new Blob([writeArchive(shared)], { type: "application/zip" }));
}
