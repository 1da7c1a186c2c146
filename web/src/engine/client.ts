import { orreryError } from "../../../wasm-bindings/api/errors.ts";
import { OrreryError, type SourceFile } from "../../../wasm-bindings/api/types.ts";
import { type CBuild, Outcome } from "../../../wasm-bindings/c/types.ts";
import type { Host } from "./host.ts";
import type { Reply, Request } from "./worker.ts";

type Method = { [Name in keyof Host]: Host[Name] extends (...args: never[]) => unknown ? Name : never }[keyof Host];

interface Given {
  files: SourceFile[];
  taken: Promise<void>;
  models?: Promise<string[]>;
}

/** A call that has no answer because the worker was ended, or no longer has the run. */
export class Interrupted extends Error {}

/** The engine in a worker, which starts at the first call and again at the first call after it was ended. */
export class EngineClient {
  /** Compiles a model's C code for any worker. */
  static buildC: (functions: string) => Promise<CBuild>;
  /** Rises whenever the worker is ended, and with it all that it held. */
  generation = 0;
  #worker: Worker | undefined;
  #libraries: ArrayBuffer[] = [];
  #given: Given | undefined;
  #waiting: { resolve: (value: unknown) => void; reject: (error: Error) => void }[] = [];

  useLibraries(zips: ArrayBuffer[]): void {
    if (zips.length === this.#libraries.length && zips.every((zip, index) => zip === this.#libraries[index])) return;
    this.#libraries = zips;
    this.terminate();
  }

  useFiles(files: SourceFile[]): Promise<void> {
    return this.#give(files).taken;
  }

  /** Uses these files, and gives the classes that can be simulated. */
  async modelsIn(files: SourceFile[]): Promise<string[]> {
    const given = this.#give(files);
    given.models ??= this.call("models");
    return (await Promise.all([given.models, given.taken]))[0];
  }

  call<Name extends Method>(method: Name, ...args: Parameters<Host[Name]>): Promise<ReturnType<Host[Name]>> {
    this.#worker ??= this.#spawn();
    const ports = (args as unknown[]).filter((arg) => arg instanceof MessagePort);
    this.#worker.postMessage({ method, args } satisfies Request, ports);
    return new Promise((resolve, reject) =>
      this.#waiting.push({ resolve: resolve as (value: unknown) => void, reject }),
    );
  }

  /** Ends the worker if the calls made so far take this much longer. */
  impose(milliseconds: number): void {
    const last = this.#waiting.at(-1);
    if (last) setTimeout(() => this.#waiting.includes(last) && this.terminate(), milliseconds);
  }

  terminate(reason: Error = new Interrupted()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.generation++;
    this.#given = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /** Sends only the files that the worker does not have. */
  #give(files: SourceFile[]): Given {
    if (this.#given?.files !== files) {
      const changed = files.map((file, index) => (file === this.#given?.files[index] ? undefined : file));
      this.#given = { files, taken: this.call("setFiles", changed) };
    }
    return this.#given;
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = async ({ data }: MessageEvent<Reply | { buildC: string }>) => {
      if (worker !== this.#worker) return;
      if (!("buildC" in data)) return this.#receive(data);
      const failed = (error: unknown): CBuild => ({ outcome: Outcome.missing, message: String(error) });
      worker.postMessage({ built: await EngineClient.buildC(data.buildC).catch(failed) } satisfies Request);
    };
    worker.onerror = (event) => worker === this.#worker && this.#receive({ crash: event.message ?? "it did not load" });
    worker.postMessage({ libraries: this.#libraries } satisfies Request);
    return worker;
  }

  #receive(reply: Reply): void {
    if ("crash" in reply) {
      this.terminate(
        orreryError("internal", "crash", `the engine stopped unexpectedly (${reply.crash}); your text is intact`),
      );
      return;
    }
    const caller = this.#waiting.shift();
    if ("value" in reply) caller?.resolve(reply.value);
    else if ("gone" in reply) caller?.reject(new Interrupted());
    else {
      const error = new OrreryError(reply.diagnostics);
      caller?.reject(error);
      // After a fault of its own, the engine's memory cannot be trusted.
      if (error.failure === "internal") this.terminate();
    }
  }
}
