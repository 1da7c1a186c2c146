// The engine's way to a model's C code. It holds no compiler and no sandbox, which are loaded when first needed.
import { type CFailure, type CLoader, type CProgram, type CSandbox, Outcome, type Surroundings } from "../c/types.ts";

/** The call needs C code that is still being compiled, and can be made again once that is `ready`. */
export class CodePending extends Error {
  readonly ready: Promise<void>;

  constructor(ready: Promise<void>) {
    super("the model's C code is being compiled");
    this.ready = ready;
  }
}

/** c/node.ts, as the build bundles it. */
export const cUnderNode = (): typeof import("../c/node.ts") =>
  process.getBuiltinModule("module").createRequire(import.meta.url)("../dist/c-node.cjs");

let loader: CLoader = (functions) =>
  import.meta.url.startsWith("file:")
    ? cUnderNode().load(functions)
    : { outcome: Outcome.missing, message: "in a browser, only Orrery's own page can compile a model's C code" };

/** For the page, which gets C code compiled in a way of its own. */
export function adoptCLoader(given: CLoader): void {
  loader = given;
}

const PROGRAMS_KEPT = 64;

/** What emscripten/host.js calls for emscripten/c_host.cpp. */
export class CHost {
  readonly #engine: Surroundings;
  /** By the functions that were asked for, the latest last. */
  readonly #built = new Map<string, CProgram | CFailure>();
  readonly #programs = new Map<number, CProgram>();
  readonly #sandboxes = new Map<number, CSandbox>();
  readonly #copies = new Map<number, unknown>();
  /** An exception must not unwind the module, so this one waits until the request is over. */
  error: unknown;
  /** Of the last failure. */
  message = new Uint8Array();
  /** As the last call left it. */
  image: Uint8Array = new Uint8Array();

  constructor(engine: Surroundings) {
    this.#engine = engine;
  }

  build(program: number, json: Uint8Array): number {
    try {
      const built = this.#load(new TextDecoder().decode(json));
      if (typeof built !== "function") return this.#fail(built);
      this.#programs.set(program, built);
      return Outcome.done;
    } catch (error) {
      this.error ??= error;
      return Outcome.missing;
    }
  }

  start(sandbox: number, program: number, seed: number): void {
    const start = this.#programs.get(program);
    if (start) this.#sandboxes.set(sandbox, start(this.#engine, seed));
  }

  save(sandbox: number, copy: number): void {
    this.#copies.set(copy, (this.#sandboxes.get(sandbox) as CSandbox).save());
  }

  restore(sandbox: number, copy: number): void {
    this.#sandboxes.get(sandbox)?.restore(this.#copies.get(copy));
  }

  release(number: number): void {
    this.#copies.delete(number);
    this.#programs.delete(number);
    this.#sandboxes.delete(number);
  }

  call(sandbox: number, position: number, image: Uint8Array): number {
    const result = (this.#sandboxes.get(sandbox) as CSandbox).call(position, image);
    if (!(result instanceof Uint8Array)) return this.#fail(result);
    this.image = result;
    return Outcome.done;
  }

  text(sandbox: number, address: number): Uint8Array | undefined {
    return this.#sandboxes.get(sandbox)?.text(address);
  }

  #load(functions: string): CProgram | CFailure {
    const built = this.#built.get(functions) ?? loader(functions);
    this.#built.delete(functions);
    if (built instanceof Promise) throw new CodePending(built.then((ready) => void this.#built.set(functions, ready)));
    // A compiler that could not be reached is tried again next time.
    if (typeof built === "function" || built.outcome !== Outcome.missing) this.#built.set(functions, built);
    if (this.#built.size > PROGRAMS_KEPT) this.#built.delete([...this.#built.keys()][0] ?? "");
    return built;
  }

  #fail({ outcome, message }: CFailure): number {
    this.message = new TextEncoder().encode(message);
    return outcome;
  }
}
