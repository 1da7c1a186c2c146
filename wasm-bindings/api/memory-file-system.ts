import type { FileSystem } from "./types.ts";

/** Files held in memory, such as those of a zip, over an optional file system that serves all other paths. */
export class MemoryFileSystem implements FileSystem {
  readonly #files = new Map<string, Uint8Array>();
  readonly #folders = new Map<string, Set<string>>();
  readonly #rest: FileSystem | undefined;

  constructor(rest?: FileSystem) {
    this.#rest = rest;
  }

  /** Makes files, given by relative path, appear under `folder`. */
  mount(folder: string, files: Iterable<readonly [string, Uint8Array]>): void {
    for (const [path, bytes] of files) {
      this.#files.set(`${folder}/${path}`, bytes);
      let parent = folder;
      for (const name of path.split(/(?<=\/)/)) {
        this.#folders.set(parent, (this.#folders.get(parent) ?? new Set<string>()).add(name));
        parent += `/${name.slice(0, -1)}`;
      }
    }
  }

  read(path: string): Uint8Array | undefined {
    return this.#files.get(path) ?? this.#rest?.read(path);
  }

  list(folder: string): string[] {
    const names = this.#folders.get(folder.replace(/\/$/, ""));
    return names ? [...names] : (this.#rest?.list(folder) ?? []);
  }
}
