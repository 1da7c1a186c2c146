// The open workspace, a signal per field so that a slider or the camera redraws only what depends on it.
import { batch, computed, type Signal, signal } from "@preact/signals";
import { folderOf, isPackageFile, isSource } from "../../../wasm-bindings/workspace/kinds.ts";
import { namedFiles } from "../../../wasm-bindings/workspace/mentions.ts";
import { homeOf, withOrderKept } from "../../../wasm-bindings/workspace/packages.ts";
import {
  type Workspace,
  type WorkspaceFile,
  withFilesRenamed,
  withText,
} from "../../../wasm-bindings/workspace/workspace.ts";
import type { Studies, StudyKind } from "./studies.ts";
import { parseView, VIEW_FIELDS, type View } from "./view.ts";

/** What the engine needs: measured data that no model reads would only slow down each edit. */
function sourcesOf(all: WorkspaceFile[], strings: string): WorkspaceFile[] {
  const isNamed = namedFiles([...all, { path: "values.mo", text: strings }]);
  return all.filter(({ path }) => isSource(path) || isNamed(path));
}

/** A string that is set for a parameter may name a file too. */
const stringsAmong = (parameters: Workspace["parameters"]): string =>
  Object.values(parameters)
    .filter((value) => value.includes('"'))
    .join();

export const name = signal("");
export const example = signal<string | undefined>();
export const files = signal<WorkspaceFile[]>([]);
export const emptyFolders = signal<Workspace["folders"]>();
export const chosenModel = signal<string | undefined>();
export const settings = signal<Workspace["settings"]>({});
export const overrides = signal<Workspace["parameters"]>({});
/** What Reset returns to in place of the text's values: in an embed, those that its author chose. */
export const presets = signal<Workspace["parameters"]>({});
/** The model that the settings, parameters and charts belong to. Unknown until the engine has listed the models. */
export const setupOwner = signal<string | undefined>();
export const setups = signal<Workspace["setups"]>({});
export const libraries = signal<string[]>([]);

const setStrings = computed(() => stringsAmong(overrides.value));
export const sources = computed(() => sourcesOf(files.value, setStrings.value));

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
    folders: emptyFolders.value,
    model: chosenModel.value,
    settings: settings.value,
    parameters: overrides.value,
    setups: setups.value,
    libraries: libraries.value,
    view: Object.fromEntries(
      shown.filter(([field, value]) =>
        defaultView[field] === undefined
          ? value !== undefined
          : JSON.stringify(value) !== JSON.stringify(defaultView[field]),
      ),
    ),
  };
});

export function loadWorkspace(next: Workspace): void {
  const shown = parseView(next.view);
  shown.pins = shown.pins?.map((pin) => ({
    ...pin,
    files: pin.files ?? sourcesOf(next.files, stringsAmong(next.parameters)),
  }));
  batch(() => {
    name.value = next.name;
    example.value = next.example;
    files.value = next.files;
    emptyFolders.value = next.folders;
    chosenModel.value = next.model;
    settings.value = next.settings;
    overrides.value = next.parameters;
    setupOwner.value = undefined;
    setups.value = next.setups;
    libraries.value = next.libraries;
    for (const field of VIEW_FIELDS) (view[field] as Signal<unknown>).value = shown[field];
    opened.value++;
  });
}

export const activeFile = computed((): WorkspaceFile | undefined => {
  return files.value.find((file) => file.path === view.file.value) ?? files.value[0];
});

/** Changes some fields of one study's question. */
export function changeStudy<Kind extends StudyKind>(kind: Kind, fields: Studies[Kind]): void {
  view.studies.value = { ...view.studies.value, [kind]: { ...view.studies.value?.[kind], ...fields } };
}

export function setText(path: string, text: string): void {
  files.value = files.value.map((file) => (file.path === path ? withText(file, text) : file));
}

/** Adds and shows a file, unless it is there already, numbering its name if that is taken. Returns the name it got. */
export function addFile(wanted: string, text: string, rest: Partial<WorkspaceFile> = {}): string {
  const all = files.value;
  const file = { ...rest, path: wanted, text };
  const isThere =
    (text || file.base64) &&
    all.some((other) => other.path === wanted && (text ? other.text === text : other.base64 === file.base64));
  for (let n = 2; !isThere && all.some(({ path }) => path === file.path); n++) {
    file.path = wanted.replace(/(\.\w+)?$/, `${n}$1`);
  }
  const listed = homeOf(file, all) === file.path ? file.path : undefined;
  batch(() => {
    if (!isThere) files.value = withOrderKept([...all, file], undefined, listed);
    view.file.value = file.path;
  });
  return file.path;
}

/** A package's own file takes its folder along. Nothing happens, and it returns false, if a name is taken. */
export function renameFile(from: string, to: string): boolean {
  const [old, folder] = [folderOf(from), folderOf(to)];
  const whole = isPackageFile(from) && isPackageFile(to) && old !== "" && !folder.startsWith(old);
  const moving = whole ? files.value.map(({ path }) => path).filter((path) => path.startsWith(old)) : [];
  const renamed = new Map([[from, to], ...moving.map((path) => [path, folder + path.slice(old.length)] as const)]);
  const moved = files.value.map((file) => {
    const path = renamed.get(file.path);
    return path === undefined ? file : { ...file, path };
  });
  if (new Set(moved.map(({ path }) => path)).size < moved.length) return false;
  batch(() => {
    view.file.value = renamed.get(activeFile.value?.path ?? "") ?? view.file.value;
    files.value = withOrderKept(moved, from, to);
    if (whole)
      emptyFolders.value &&= emptyFolders.value.map((path) =>
        path.startsWith(old) ? folder + path.slice(old.length) : path,
      );
    view.charts.value &&= withFilesRenamed(view.charts.value, renamed);
    view.studies.value &&= withFilesRenamed(view.studies.value, renamed);
    setups.value = withFilesRenamed(setups.value, renamed);
  });
  return true;
}

export function removeFile(path: string): void {
  files.value = withOrderKept(
    files.value.filter((file) => file.path !== path),
    path,
  );
}
