// Brings in the user's files: a downloaded workspace, a package, models, or measured data.

import { Copy, FolderPen, Library, Replace } from "lucide-preact";
import { bytesOfFile } from "../../../wasm-bindings/workspace/bytes.ts";
import {
  folderOf,
  isLesson,
  isModel,
  isPackageFile,
  isPart,
  isPicture,
  isTable,
  isZip,
  nameOf,
} from "../../../wasm-bindings/workspace/kinds.ts";
import { namedFiles } from "../../../wasm-bindings/workspace/mentions.ts";
import { homeOf } from "../../../wasm-bindings/workspace/packages.ts";
import { readingView } from "../../../wasm-bindings/workspace/reading.ts";
import { isScript } from "../../../wasm-bindings/workspace/script.ts";
import {
  createWorkspace,
  decodeText,
  sameContent,
  WorkspaceError,
  type WorkspaceFile,
} from "../../../wasm-bindings/workspace/workspace.ts";
import { overlayTable } from "../plots/overlay.ts";
import { saveState } from "../storage/autosave.ts";
import { addLibrary } from "../storage/libraries.ts";
import { notify, notifyWhile } from "../ui/Notices.tsx";
import { showFile } from "../workspace/navigation.ts";
import { activeFile, addFile, example, files, view } from "../workspace/state.ts";
import { choose } from "./Choice.tsx";
import type { Chosen, Intent } from "./files.ts";
import { openWorkspace } from "./open.ts";
import { showScript } from "./Script.tsx";
import type { Order, Project, Unpacked } from "./unpack.ts";

export async function importFiles(chosen: Chosen, { apart = false, asLibrary = false }: Intent): Promise<void> {
  const use = asLibrary ? "library" : undefined;
  const zips = chosen.filter(([path]) => isZip(path) && !path.includes("/"));
  for (const [path, source] of zips) await importOne(path, { source, use }, true);
  const source = chosen.filter((entry) => !zips.includes(entry));
  const [first] =
    source.find(([path]) => isModel(path) || isTable(path)) ?? (zips.length > 0 ? [] : (source[0] ?? ["The folder"]));
  if (first) await importOne(first.split("/")[0], { source, use }, apart);
}

export async function unpack(origin: string, order: Order): Promise<Exclude<Unpacked, { fault: string }>> {
  const worker = new Worker(new URL("./unpack.ts", import.meta.url), { type: "module" });
  worker.postMessage(order);
  const answer = new Promise<Unpacked>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ fault: "The files could not be read. Check the connection and try again." });
  });
  const unpacked = await notifyWhile(`Reading ${origin}…`, answer).finally(() => worker.terminate());
  if ("fault" in unpacked) throw new WorkspaceError(unpacked.fault);
  return unpacked;
}

async function importOne(origin: string, order: Order, apart: boolean): Promise<void> {
  const unpacked = await unpack(origin, order);
  if ("workspace" in unpacked) return openWorkspace(unpacked.workspace, { keep: true });
  if ("library" in unpacked) return addLibrary(unpacked.library, unpacked.library.zip.buffer);
  if ("files" in unpacked) return order.use ? openProject(origin, unpacked) : take(origin, unpacked, apart);
  const use = await choose(`${origin} holds a package`, [
    {
      id: "files",
      label: "Edit it",
      icon: FolderPen,
      effect: "Its files become a new workspace, which you can download again.",
    },
    {
      id: "library",
      label: "Use it as a library",
      icon: Library,
      effect: "Any of your models can then use its classes, which stay as they are.",
    },
  ]);
  if (use) await importOne(origin, { ...order, use }, true);
}

async function openProject(origin: string, { files: all, folders }: Project): Promise<void> {
  const name = isModel(origin) || isZip(origin) ? origin.replace(/\.\w+$/, "") : origin;
  const models = all.filter(({ path }) => isModel(path));
  await openWorkspace(createWorkspace({ name, files: all, folders, view: readingView(all) }), { keep: true });
  const garbled = models.filter(({ base64 }) => base64 !== undefined).map(({ path }) => path);
  if (garbled.length === 0) return;
  const which = garbled.length > 1 ? `${garbled[0]} and ${garbled.length - 1} more are` : `${garbled[0]} is`;
  notify(`${which} not UTF-8 text. Characters that cannot be read are kept only in files that you do not edit.`, {
    alert: true,
  });
}

/** The open file that a dropped one is a version of: the one in its place, or else the only one of its name. */
function counterpartOf(file: WorkspaceFile): WorkspaceFile | undefined {
  const home = homeOf(file, files.value);
  const namesakes = files.value.filter(({ path }) => nameOf(path) === file.path);
  return (
    files.value.find(({ path }) => path === (home ?? file.path)) ??
    (!home && namesakes.length === 1 ? namesakes[0] : undefined)
  );
}

/** Offers to put newer versions in place of open files. Gives the files that are left to add. */
async function replaceOlder(dropped: WorkspaceFile[]): Promise<WorkspaceFile[]> {
  const newer = new Map(
    dropped.flatMap((file) => {
      const old = counterpartOf(file);
      // An untouched link or example has no work of the user's to update.
      const applies = old && !sameContent(old, file) && (saveState.value !== "untouched" || !isModel(file.path));
      return applies ? [[old.path, file] as const] : [];
    }),
  );
  if (newer.size === 0) return dropped;
  const title = newer.size > 1 ? `${newer.size} of these files are` : `${[...newer.keys()][0]} is`;
  const answer = await choose(`${title} open already`, [
    {
      id: "replace",
      label: "Replace",
      icon: Replace,
      effect: "Your sliders and charts stay. Undo brings back what was there.",
    },
    { id: "keep", label: "Keep both", icon: Copy, effect: "Nothing that is open changes." },
  ]);
  if (answer !== "replace") return answer ? dropped : [];
  files.value = files.value.map((old) => {
    const file = newer.get(old.path);
    return file ? { ...file, path: old.path } : old;
  });
  const [model] = [...newer.keys()].filter(isModel);
  if (model) showFile(model);
  return dropped.filter((file) => ![...newer.values()].includes(file));
}

async function take(origin: string, { files: all, folders }: Project, apart: boolean): Promise<void> {
  const isLoose = !apart && !all.some(({ path }) => path.includes("/"));
  const isNamed = namedFiles([...all, ...files.value]);
  const hasPart = all.some(({ path }) => isPart(path));
  const inPackage = files.value.some(({ path }) => isPackageFile(path));
  // Any other single file may have been dropped by mistake.
  const wanted = all.filter(
    (file) =>
      !isLoose ||
      hasPart ||
      isModel(file.path) ||
      isTable(file.path) ||
      isLesson(file.path) ||
      (isPicture(file.path) &&
        [...all, ...files.value].some(({ path, text }) => isLesson(path) || text.includes(file.path))) ||
      isNamed(file.path) ||
      inPackage ||
      counterpartOf(file),
  );
  const script = isLoose ? all.find(({ path, text }) => isScript(path, text)) : undefined;
  if (script) showScript(script);
  if (script && wanted.length === 0) return;
  if (wanted.length === 0) {
    throw new WorkspaceError(
      `${origin} holds nothing to open. Orrery reads .mo, .jl, .ngpc, .md and .csv files, folders and zips.`,
    );
  }
  for (const file of wanted) {
    if (file.base64 && isModel(file.path)) decodeText(file.path, bytesOfFile(file));
  }
  const added = isLoose ? await replaceOlder(wanted) : wanted;
  // Single files join the user's own work; otherwise they get a workspace to themselves.
  const joins = isLoose && example.value === undefined && saveState.value !== "untouched";
  if (!joins && added.some(({ path }) => isModel(path))) return openProject(origin, { files: added, folders });
  const beside = folderOf(activeFile.value?.path ?? "");
  for (const file of added) {
    const twin = counterpartOf(file);
    const place = twin && sameContent(twin, file) ? twin.path : homeOf(file, files.value);
    if (isTable(file.path)) overlayTable(place ?? file.path, file.text);
    else if (isLesson(file.path)) view.lesson.value = addFile(place ?? file.path, file.text, file);
    else addFile(place ?? (isModel(file.path) ? "" : beside) + file.path, file.text, file);
  }
}
