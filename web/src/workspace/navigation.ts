// How the rest of the page points into the editor without loading it.

import { batch, signal } from "@preact/signals";
import type { Place } from "../../../wasm-bindings/api/editor-types.ts";
import { phonePage } from "../ui/preferences.ts";
import { showPane } from "./panes.ts";
import { files, opened, view } from "./state.ts";
import type { StudyKind } from "./studies.ts";

/** A place that the editor should show, until it has. */
export const wantedPlace = signal<Place | undefined>();
/** The id of a Monaco action that the editor should run, until it has. */
export const wantedAction = signal<string | undefined>();
/** A library's file, shown read-only in front of the workspace's. */
export const libraryFile = signal<string | undefined>();

/** The class that the Library tab shows; empty for the top level. */
export const browsedClass = signal("");

export function browseClass(name: string): void {
  batch(() => {
    browsedClass.value = name;
    view.source.value = "library";
  });
}

export function showStudy(kind: StudyKind): void {
  batch(() => {
    showPane("source", true);
    phonePage.value = "model";
    view.source.value = "study";
    view.study.value = kind;
  });
}

export function showFile(path: string): void {
  const own = files.value.some((file) => file.path === path);
  batch(() => {
    libraryFile.value = own ? undefined : path;
    if (own) view.file.value = path;
  });
}

export function reveal(place: Place): void {
  batch(() => {
    showPane("source", true);
    phonePage.value = "model";
    view.source.value = "code";
    showFile(place.file);
    wantedPlace.value = place;
  });
}

for (const change of [opened, view.file]) {
  change.subscribe(() => {
    libraryFile.value = undefined;
  });
}
