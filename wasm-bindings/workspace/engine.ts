// Gives an engine a workspace's files and zips of libraries, neither of which it takes as they are.
import { loadEngine } from "../api/engine.ts";
import { MemoryFileSystem } from "../api/memory-file-system.ts";
import type { Engine, FileSystem } from "../api/types.ts";
import { bytesOfFile } from "./bytes.ts";
import { isHidden, isModel, MODEL_EXTENSION } from "./kinds.ts";
import type { WorkspaceFile } from "./workspace.ts";

export interface WorkspaceEngine extends Engine {
  setFiles(files: WorkspaceFile[]): void;
  readonly files: FileSystem;
  /** Makes a zip's files appear under `folder`. A model needs few of a library's, so each is expanded when it is read. */
  mount(folder: string, paths: string[], expand: (path: string) => Uint8Array | undefined): void;
}

export async function loadWorkspaceEngine(rest?: FileSystem): Promise<WorkspaceEngine> {
  const memory = new MemoryFileSystem(rest);
  const packed = new Map<string, () => Uint8Array | undefined>();
  const files: FileSystem = {
    read: (path) => packed.get(path)?.() ?? memory.read(path),
    list: (folder) => memory.list(folder),
  };
  // The engine takes text in a request, and other bytes only from its file system.
  let offered: Uint8Array | undefined;
  const engine = await loadEngine({
    fileSystem: { read: (path) => offered ?? files.read(path), list: (folder) => (offered ? [] : files.list(folder)) },
  });
  let held: WorkspaceFile[] = [];
  return {
    ...engine,
    files,
    setFiles(all) {
      const given = all.filter(({ path }) => !isHidden(path) || !MODEL_EXTENSION.test(path));
      const kept = new Set(given.every(({ path }, index) => path === held[index]?.path) ? held : []);
      held = [];
      engine.setFiles(given.map(({ path, text }) => ({ path, text })));
      for (const { path, text, base64 } of given.filter((file) => !kept.has(file))) {
        // A model that gave no text at all goes as bytes too, for the engine to say what is wrong with it.
        if (base64 === undefined || (isModel(path) && text !== "")) continue;
        offered = bytesOfFile({ path, text, base64 });
        try {
          engine.addPath(path);
        } finally {
          offered = undefined;
        }
      }
      held = given;
    },
    mount(folder, all, expand) {
      const paths = all.filter((path) => !isHidden(path));
      memory.mount(
        folder,
        paths.map((path) => [path, new Uint8Array()] as const),
      );
      for (const path of paths) packed.set(`${folder}/${path}`, () => expand(path));
    },
  };
}
