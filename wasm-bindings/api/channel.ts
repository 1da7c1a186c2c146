// Carries requests to the WebAssembly module, and files and replies between the two. See engine/service/protocol.h.

import instantiate from "#engine";
import { Service } from "../c/types.ts";
import { CHost } from "./c-host.ts";
import { orreryError } from "./errors.ts";
import { type Diagnostic, type FileSystem, OrreryError } from "./types.ts";

export interface Reply<Result> {
  result: Result;
  data: ArrayBuffer;
}

export type Channel = <Result = void>(call: string, fields?: object, bulk?: Uint8Array) => Reply<Result>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A zero byte parts the two. */
function withBulk(text: Uint8Array, bulk?: Uint8Array): Uint8Array {
  if (!bulk) return text;
  const joined = new Uint8Array(text.length + 1 + bulk.length);
  joined.set(text);
  joined.set(bulk, text.length + 1);
  return joined;
}

/** What emscripten/host.js calls. */
class Host {
  readonly #files: FileSystem | undefined;
  #offered: Uint8Array = new Uint8Array();
  /** An exception must not unwind the module, so one from the file system waits until the request is over. */
  fileError: unknown;
  json = "";
  data = new ArrayBuffer(0);
  /** The module's `orreryServeC`, once it is loaded. */
  serveC = (..._request: [service: number, size: number, offset: number, count: number]): number => -1;
  readonly c = new CHost({
    serve: (service, name, offset = 0, bytes = new Uint8Array()) => {
      const request = withBulk(encoder.encode(name.replaceAll("\0", " ")), bytes);
      return this.serveC(
        service,
        this.offer(() => request),
        offset,
        0,
      );
    },
    read: (path, offset, count) => {
      const size = this.serveC(
        Service.read,
        this.offer(() => encoder.encode(path)),
        offset,
        count,
      );
      return size < 0 ? new Uint8Array() : new Uint8Array(this.data);
    },
  });

  constructor(files: FileSystem | undefined) {
    this.#files = files;
  }

  offer(produce: () => Uint8Array | undefined): number {
    try {
      const bytes = produce();
      if (bytes) this.#offered = bytes;
      return bytes?.length ?? -1;
    } catch (error) {
      this.fileError ??= error;
      return -1;
    }
  }

  readFile(path: string): number {
    return this.offer(() => this.#files?.read(path));
  }

  listFolder(path: string): number {
    return this.offer(() => encoder.encode(this.#files?.list(path).join("\0")));
  }

  takeBytes(): Uint8Array {
    const bytes = this.#offered;
    this.#offered = new Uint8Array();
    return bytes;
  }

  reply(json: Uint8Array, data: Uint8Array<ArrayBuffer>): void {
    this.json = decoder.decode(json);
    this.data = data.buffer;
  }
}

async function compileEngine(): Promise<WebAssembly.Module> {
  const url = new URL("../dist/engine.wasm", import.meta.url);
  if (url.protocol === "file:") return new WebAssembly.Module(process.getBuiltinModule("fs").readFileSync(url));
  // Not streamed, since that fails on hosts that serve the wrong media type.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot load the engine from ${url}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

let compiled: WebAssembly.Module | undefined;

/** For the command, which compiles `engine.wasm` in a way of its own. */
export function adoptEngine(module: WebAssembly.Module): void {
  compiled = module;
}

function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

export async function openChannel(files: FileSystem | undefined): Promise<Channel> {
  compiled ??= await compileEngine();
  const module = compiled;
  const host = new Host(files);
  const engine = await new Promise<Awaited<ReturnType<typeof instantiate>>>((resolve, reject) => {
    instantiate({
      host,
      instantiateWasm: (imports, receive) => {
        WebAssembly.instantiate(module, imports)
          .then((instance) => receive(instance, module))
          .catch(reject);
      },
    }).then(resolve, reject);
  });

  host.serveC = engine._orreryServeC;

  let crash: OrreryError | undefined;
  return <Result>(call: string, fields: object = {}, bulk?: Uint8Array): Reply<Result> => {
    if (crash) throw crash;
    const request = withBulk(encoder.encode(JSON.stringify({ call, ...fields }, wellFormed)), bulk);
    try {
      engine._orreryRequest(host.offer(() => request));
    } catch (cause) {
      // After a trap the module's memory cannot be trusted.
      crash = Object.assign(orreryError("internal", "crash", `the engine crashed: ${cause}`), { cause });
      throw crash;
    }
    const waiting = host.fileError ?? host.c.error;
    host.fileError = host.c.error = undefined;
    if (waiting) throw waiting;
    const reply: { result: Result; diagnostics?: Diagnostic[] } = JSON.parse(host.json);
    if (reply.diagnostics) throw new OrreryError(reply.diagnostics);
    return { result: reply.result, data: host.data };
  };
}
