// The open workspace, a signal per field so that a slider or the camera redraws only what depends on it.
import { batch, computed, type Signal, signal } from "@preact/signals";
import { isModel, isNamedIn } from "../../../wasm-bindings/workspace/kinds.ts";
import type { Workspace, WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { parseView, VIEW_FIELDS, type View } from "./view.ts";

/** What the engine needs: measured data that no model reads would only slow down each edit. */
function sourcesOf(all: WorkspaceFile[]): WorkspaceFile[] {
  const models = all.filter(({ path }) => isModel(path));
  return all.filter(({ path }) => isModel(path) || isNamedIn(models, path));
}

export const name = signal("");
export const example = signal<string | undefined>();
export const files = signal<WorkspaceFile[]>([]);
export const chosenModel = signal<string | undefined>();
export const settings = signal<Workspace["settings"]>({});
export const overrides = signal<Workspace["parameters"]>({});
export const libraries = signal<string[]>([]);

export const sources = computed(() => sourcesOf(files.value));

const defaultView = parseView({});
export const view = Object.fromEntries(VIEW_FIELDS.map((field) => [field, signal(defaultView[field])])) as {
  [Field in keyof View]-?: Signal<View[Field]>;
};

/** Counts the workspaces opened, for whatever must start afresh with each. */
export const opened = signal(0);

export const workspace = computed((): Workspace => {
  const shown = VIEW_FIELDS.map((field) => [field, view[field].value] as const);
  return {
    name: name.value,
    example: example.value,
    files: files.value,
    model: chosenModel.value,
    settings: settings.value,
    parameters: overrides.value,
    libraries: libraries.value,
    view: Object.fromEntries(
      shown.filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(defaultView[field])),
    ),
  };
});

export function loadWorkspace(next: Workspace): void {
  const shown = parseView(next.view);
  shown.pins = shown.pins?.map((pin) => ({
    ...pin,
    files: pin.files ?? sourcesOf(next.files),
  }));
  batch(() => {
    name.value = next.name;
    example.value = next.example;
    files.value = next.files;
    chosenModel.value = next.model;
    settings.value = next.settings;
    overrides.value = next.parameters;
    libraries.value = next.libraries;
    for (const field of VIEW_FIELDS) (view[field] as Signal<unknown>).value = shown[field];
    opened.value++;
  });
}

/** Picks another model, dropping what only made sense for the last one. */
export function chooseModel(model: string): void {
  batch(() => {
    chosenModel.value = model;
    settings.value = {};
    overrides.value = {};
    for (const field of ["charts", "zoom", "sweep", "linear", "camera"] as const) view[field].value = undefined;
  });
}

export const activeFile = computed((): WorkspaceFile | undefined => {
  return files.value.find((file) => file.path === view.file.value) ?? files.value[0];
});

export function setText(path: string, text: string): void {
  files.value = files.value.map((file) => (file.path === path ? { path, text } : file));
}

/** Adds and shows a file, numbering its name if that is taken. Returns the name it got. */
export function addFile(wanted: string, text: string): string {
  let path = wanted;
  for (let n = 2; files.value.some((file) => file.path === path); n++) path = wanted.replace(/(\.\w+)?$/, `${n}$1`);
  batch(() => {
    files.value = [...files.value, { path, text }];
    view.file.value = path;
  });
  return path;
}

export function renameFile(from: string, to: string): void {
  batch(() => {
    files.value = files.value.map((file) => (file.path === from ? { ...file, path: to } : file));
    view.charts.value = view.charts.value?.map((chart) => ({
      ...chart,
      curves: chart.curves.map((curve) => (curve.file === from ? { ...curve, file: to } : curve)),
    }));
    view.file.value = to;
  });
}

export function removeFile(path: string): void {
  files.value = files.value.filter((file) => file.path !== path);
}
