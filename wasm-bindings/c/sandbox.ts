// Runs compiled C code. It has a memory of its own, and reaches nothing but the imports that are made here.
import { ConsoleStdout, type Fd, File, OpenFile, WASI, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { ModelFile, RootFolder } from "./files.ts";
import {
  type CFailure,
  type CFunction,
  type CProgram,
  type CSandbox,
  Outcome,
  Service,
  type Surroundings,
} from "./types.ts";

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  room(size: number): number;
  flush(): void;
}

/** Ends a call from within an import. */
class Abort extends Error {
  readonly outcome: number;

  constructor(outcome: number, message: string) {
    super(message);
    this.outcome = outcome;
  }
}

function failureOf(error: unknown): CFailure {
  if (error instanceof Abort) return { outcome: error.outcome, message: error.message };
  const text = error instanceof Error ? error.message : String(error);
  const message =
    error instanceof WASIProcExit
      ? `it called exit(${error.code})`
      : /unreachable/i.test(text)
        ? "it used a null pointer, or called abort"
        : text;
  return { outcome: Outcome.crash, message };
}

/** When each of the last runs began, by its seed. */
const beginnings = new Map<number, number>();
const RUNS_REMEMBERED = 1000;

/**
 * Code that seeds a generator from the clock or from entropy must do the same in each pass of a run. So the clock
 * starts when the run did and moves on by a millisecond at each reading, and the entropy follows from the seed.
 */
function repeatableImports(seed: number, view: () => DataView): WebAssembly.ModuleImports {
  const began = beginnings.get(seed) ?? Date.now();
  beginnings.set(seed, began);
  if (beginnings.size > RUNS_REMEMBERED) beginnings.delete([...beginnings.keys()][0] ?? seed);
  let readings = 0;
  let state = seed;
  return {
    clock_time_get(clock: number, _precision: bigint, address: number): number {
      view().setBigUint64(address, BigInt((clock === 0 ? began : 0) + readings++) * 1_000_000n, true);
      return 0;
    },
    random_get(address: number, size: number): number {
      for (let k = 0; k < size; k++) {
        state = (Math.imul(state, 1664525) + 1013904223) | 0;
        view().setUint8(address + k, state >>> 24);
      }
      return 0;
    },
  };
}

/** The stack is left out: it lies first in memory, and is empty between calls. */
interface Copy {
  memory: Uint8Array;
  room: { address: number; size: number };
  files: (Fd | undefined)[];
}

const PAGE_BYTES = 65536;
/** The three streams and the root folder. */
const STANDARD_FILES = 4;
const copiesOf = (files: Copy["files"]): Copy["files"] =>
  files.map((file) => (file instanceof ModelFile ? file.copy() : file));

class Sandbox implements CSandbox<Copy> {
  readonly #engine: Surroundings;
  readonly #system: WASI;
  readonly #exports: Exports;
  readonly #functions: ((image: number) => void)[];
  readonly #stackTop: number;
  #memory = new Uint8Array();
  #room = { address: 0, size: 0 };
  /** What has been printed since the last whole line. */
  #line = "";
  /** Whether the code can have anything to flush. */
  readonly #writes: boolean;

  constructor(module: WebAssembly.Module, ids: string[], engine: Surroundings, seed: number) {
    this.#engine = engine;
    const decoder = new TextDecoder();
    const output = new ConsoleStdout((bytes) => this.#write(decoder.decode(bytes, { stream: true })));
    const system = new WASI([], [], [new OpenFile(new File([])), output, output, new RootFolder(engine)], {
      debug: false,
    });
    const textAt = (address: number): string => new TextDecoder().decode(this.text(address)).replace(/\n$/, "");
    const imported = WebAssembly.Module.imports(module);
    const undefinedFunction = (name: string) => (): never => {
      throw new Abort(Outcome.missing, name);
    };
    const { exports } = new WebAssembly.Instance(module, {
      env: Object.fromEntries(imported.map(({ name }) => [name, undefinedFunction(name)])),
      wasi_snapshot_preview1: {
        ...system.wasiImport,
        ...repeatableImports(seed, () => new DataView(this.#exports.memory.buffer)),
      },
      orrery: {
        print: (address: number) => this.#write(`${textAt(address)}\n`),
        fail: (address: number) => {
          throw new Abort(Outcome.error, textAt(address));
        },
      },
    });
    this.#system = system;
    this.#exports = exports as unknown as Exports;
    this.#functions = ids.map((id) => exports[id] as (image: number) => void);
    this.#stackTop = this.#exports.__stack_pointer.value;
    this.#writes = imported.some(({ name }) => name === "fd_write");
    system.initialize({ exports: this.#exports });
  }

  call(position: number, image: Uint8Array): Uint8Array | CFailure {
    try {
      if (image.length > this.#room.size)
        this.#room = { address: this.#exports.room(image.length), size: image.length };
      const { address } = this.#room;
      if (address === 0) throw new Error("it has no memory for the arguments");
      this.#bytes.set(image, address);
      const { length } = image;
      this.#functions[position]?.(address);
      if (this.#writes) this.#exports.flush();
      return this.#bytes.subarray(address, address + length);
    } catch (error) {
      this.#exports.__stack_pointer.value = this.#stackTop;
      return failureOf(error);
    } finally {
      if (this.#line !== "") this.#write("\n");
    }
  }

  text(address: number): Uint8Array | undefined {
    const end = address > 0 ? this.#bytes.indexOf(0, address) : -1;
    return end < 0 ? undefined : this.#bytes.subarray(address, end);
  }

  save(): Copy {
    const { fds } = this.#system;
    // The list would otherwise grow with each file that was ever opened.
    while (fds.length > STANDARD_FILES && fds.at(-1) === undefined) fds.pop();
    return { memory: this.#bytes.slice(this.#stackTop), room: this.#room, files: copiesOf(fds.slice(STANDARD_FILES)) };
  }

  restore({ memory, room, files }: Copy): void {
    const lacking = this.#stackTop + memory.length - this.#bytes.length;
    if (lacking > 0) this.#exports.memory.grow(lacking / PAGE_BYTES);
    this.#bytes.set(memory, this.#stackTop);
    this.#room = room;
    this.#system.fds = [...this.#system.fds.slice(0, STANDARD_FILES), ...(copiesOf(files) as Fd[])];
  }

  /** A view is empty once the memory has grown. */
  get #bytes(): Uint8Array {
    if (this.#memory.length === 0) this.#memory = new Uint8Array(this.#exports.memory.buffer);
    return this.#memory;
  }

  #write(text: string): void {
    const lines = (this.#line + text).split("\n");
    this.#line = lines.pop() ?? "";
    for (const line of lines) this.#engine.serve(Service.print, line);
  }
}

/** `functions` is the list that the engine asked for, as JSON. The module may have others too. */
export function programOf(wasm: Uint8Array<ArrayBuffer>, functions: string): CProgram {
  const module = new WebAssembly.Module(wasm);
  const ids = (JSON.parse(functions) as CFunction[]).map(({ id }) => id);
  return (engine, seed): CSandbox<Copy | undefined> => {
    // Making and restoring it may fail too, so they wait for a call that can report it.
    let sandbox: Sandbox | undefined;
    let wanted: Copy | undefined;
    return {
      call(position, image) {
        try {
          // An initializer that prints may move the engine's memory.
          const given = sandbox ? image : image.slice();
          sandbox ??= new Sandbox(module, ids, engine, seed);
          if (wanted) sandbox.restore(wanted);
          wanted = undefined;
          return sandbox.call(position, given);
        } catch (error) {
          return failureOf(error);
        }
      },
      text: (address) => sandbox?.text(address),
      save: () => wanted ?? sandbox?.save(),
      restore(copy) {
        wanted = copy;
        if (!copy) sandbox = undefined;
      },
    };
  };
}
