// What passes between the engine, the C compiler and the compiled code. See engine/externals/c_code.h.

/** One external function with all the text that it needs. */
export interface CFunction {
  /** A hash of the rest. The module exports the function under this name. */
  id: string;
  name: string;
  include: string;
  call: string;
  /** Texts by absolute path. */
  files: Record<string, string>;
  /** Those of the files that are compiled on their own. */
  sources: string[];
}

/** The values of `CHost::Outcome`. */
export const Outcome = { done: 0, error: 1, crash: 2, missing: 3 } as const;

export interface CFailure {
  outcome: number;
  message: string;
}

/** What the compiler makes of some functions. */
export type CBuild = { wasm: Uint8Array<ArrayBuffer> } | CFailure;

/** What running code may ask of the engine. See emscripten/c_host.cpp. */
export const Service = { print: 0, size: 1, read: 2, write: 3, resize: 4, remove: 5 } as const;

/** The files and messages of the run that is calling. */
export interface Surroundings {
  /** Gives the size of the file afterwards, or -1 if there is none or the operation failed. */
  serve(service: number, lineOrPath: string, offset?: number, bytes?: Uint8Array): number;
  read(path: string, offset: number, count: number): Uint8Array;
}

export interface CSandbox<Copy = unknown> {
  /** Gives the image as the function left it, which is valid until the next call. */
  call(position: number, image: Uint8Array): Uint8Array | CFailure;
  text(address: number): Uint8Array | undefined;
  save(): Copy;
  /** Takes a copy that any sandbox of its program has saved. */
  restore(copy: Copy): void;
}

/** Makes a sandbox with fresh state. */
export type CProgram = (surroundings: Surroundings, seed: number) => CSandbox;

/** Takes a list of `CFunction` as JSON. After a promise the engine's call throws `CodePending`. */
export type CLoader = (functions: string) => CProgram | CFailure | Promise<CProgram | CFailure>;

/** An entry of a site's `libraries/c.json`: a module beside it, and the functions that it has. */
export interface CompiledAhead {
  file: string;
  ids: string[];
}
