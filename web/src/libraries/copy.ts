// Copies a library's class into the workspace. Under the same `within`, it sees the same names as the original did,
// and takes the original's place for every model here.
import { batch } from "@preact/signals";
import type { ClassDetails, OutlineItem } from "../../../wasm-bindings/api/editor-types.ts";
import { isModelica, isPackageFile } from "../../../wasm-bindings/workspace/kinds.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { ask } from "../assistant/ask.ts";
import { sourceOf } from "../assistant/documentation.ts";
import { splitName } from "../engine/names.ts";
import { chosenClass } from "../simulation/state.ts";
import { loadLibraries, resolution } from "../storage/libraries.ts";
import { notify, notifyWhile } from "../ui/Notices.tsx";
import { chooseModel } from "../workspace/history.ts";
import { reveal } from "../workspace/navigation.ts";
import { files, opened } from "../workspace/state.ts";

const everyItem = (items: OutlineItem[]): OutlineItem[] => items.flatMap((item) => [item, ...everyItem(item.children)]);

/** The class's lines, moved to the left margin. */
function cutOut(text: string, { range }: OutlineItem): string {
  const lines = text.split(/\r\n?|\n/).slice(range.line - 1, range.endLine);
  lines[lines.length - 1] = lines[lines.length - 1].slice(0, range.endColumn - 1);
  const margin = new RegExp(`^[ \\t]{0,${range.column - 1}}`);
  return lines.map((line, index) => (index === 0 ? line.slice(range.column - 1) : line.replace(margin, ""))).join("\n");
}

async function filesOf({ name, range }: ClassDetails, folder = ""): Promise<WorkspaceFile[]> {
  const [source, outline] = await Promise.all([sourceOf(range.file), ask("outline", range.file)]);
  const item = everyItem(outline).find(({ nameRange: at }) => at.line === range.line && at.column === range.column);
  if (!item || source === null) throw new Error(`The text of ${name} is not at hand.`);
  const path = folder + item.name.replace(/\W/g, "_");
  if (!isModelica(range.file)) return [{ path: path + /\.\w+$/.exec(range.file), text: `${cutOut(source, item)}\n` }];
  const within = splitName(name).slice(0, -1).join(".");
  const text = `${within && `within ${within};\n`}${cutOut(source, item).replace(/;$/, "")};\n`;
  if (!isPackageFile(range.file) || !outline.includes(item)) return [{ path: `${path}.mo`, text }];

  const members = await Promise.all((await ask("classes", name)).map((member) => ask("describe", member.name)));
  const order = members.map((member) => `${splitName(member.name).at(-1)}\n`).join("");
  const copies = [
    { path: `${path}/package.mo`, text },
    { path: `${path}/package.order`, text: order },
  ];
  for (const member of members) {
    const isCopied = member.range.file === range.file || files.value.some((file) => file.path === member.range.file);
    if (!isCopied) copies.push(...(await filesOf(member, `${path}/`)));
  }
  return copies;
}

/** A whole library brings its resources, which its models will now look for in the workspace. */
async function filesOfLibrary({ name }: ClassDetails): Promise<WorkspaceFile[] | undefined> {
  const library = resolution.value.loaded.find(({ packages }) => packages.includes(name));
  if (!library) return undefined;
  const [[zip], { unpack }] = await Promise.all([
    loadLibraries([library.name], "documented"),
    import("../opening/import.ts"),
  ]);
  const unpacked = await unpack(name, { source: new Blob([zip]), use: "files" });
  return "files" in unpacked ? unpacked.files.filter(({ path }) => path.split(/[ ./]/)[0] === name) : undefined;
}

export async function copyClass(details: ClassDetails): Promise<void> {
  const workspace = opened.value;
  const copies = (await filesOfLibrary(details)) ?? (await notifyWhile(`Copying ${details.name}…`, filesOf(details)));
  if (opened.value !== workspace) return;
  const paths = new Set(files.value.map(({ path }) => path));
  const added = [copies, copies.map((copy) => ({ ...copy, path: `${details.name}/${copy.path}` }))].find((placed) =>
    placed.every(({ path }) => !paths.has(path)),
  );
  if (!added) throw new Error(`This workspace has a copy of ${details.name} already.`);
  batch(() => {
    // The last model would run, unless one is chosen.
    if (chosenClass.value) chooseModel(chosenClass.value);
    files.value = [...files.value, ...added];
    reveal({ file: added[0].path, line: 1, column: 1 });
  });
  notify(`In this workspace, your copy now takes the place of ${details.name}.`);
}
