// How the rest of the page points into the editor without loading it.
import { batch, signal } from "@preact/signals";
import type { SourceRange } from "../../../wasm-bindings/api/types.ts";
import { phonePage } from "../app/preferences.ts";
import { files, showPane, view } from "../workspace/state.ts";

/** A place that the editor should show, until it has. */
export const wantedPlace = signal<SourceRange | undefined>();

export function reveal(range: SourceRange): void {
  if (!files.value.some((file) => file.path === range.file)) return;
  batch(() => {
    showPane("source", true);
    phonePage.value = "model";
    view.source.value = "code";
    view.file.value = range.file;
    wantedPlace.value = range;
  });
}
