// Gets a model's C code compiled: from this browser's cache, from what the site compiled ahead, or else by Clang.

import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import type { CompilerReply } from "../../../wasm-bindings/c/compiler-worker.ts";
import { CLANG_FOLDER, RECIPE } from "../../../wasm-bindings/c/recipe.ts";
import { type CBuild, type CFunction, type CompiledAhead, Outcome } from "../../../wasm-bindings/c/types.ts";
import { sandboxed } from "../ui/framing.ts";
import { notify } from "../ui/Notices.tsx";
import { readFromSite } from "./site.ts";

/** The cache is emptied when it has this many modules. */
const MOST_MODULES = 200;
/** The compiler holds hundreds of megabytes, so it is ended when it has had nothing to do for this long. */
const IDLE_MS = 300_000;

const unavailable = (message: string): CBuild => ({ outcome: Outcome.missing, message });
const UNREACHABLE = unavailable("the C compiler could not be fetched; check the connection, and press Run");

/** Apart from the user's work, since it may be lost at any time. */
async function withCache<Value>(use: (cache: IDBPDatabase) => Promise<Value>): Promise<Value> {
  const cache = await openDB("orrery-c", 1, { upgrade: (made) => void made.createObjectStore("modules") });
  return use(cache).finally(() => cache.close());
}

async function compiledAhead(functions: string): Promise<CBuild | undefined> {
  const wanted: CFunction[] = JSON.parse(functions);
  const index: CompiledAhead[] = await (await readFromSite("libraries/c.json")).json();
  const module = index.find(({ ids }) => wanted.every(({ id }) => ids.includes(id)));
  const response = module && (await readFromSite(`libraries/${module.file}`));
  return response?.ok ? { wasm: new Uint8Array(await response.arrayBuffer()) } : undefined;
}

let compiler: Worker | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

function endCompiler(): void {
  compiler?.terminate();
  compiler = undefined;
}

function compile(functions: string): Promise<CBuild> {
  clearTimeout(idle);
  const progress = signal(compiler ? undefined : 0);
  const text = compiler ? "Compiling the model's C code…" : "Fetching the C compiler (27 MB)…";
  // Its name does not change with its text, but that of this file does.
  const release = encodeURIComponent(import.meta.url.split("/").at(-1) ?? "");
  compiler ??= new Worker(`${CLANG_FOLDER}/worker.js?${release}`, { type: "module" });
  const worker = compiler;
  return new Promise((resolve) => {
    const finish = (built: CBuild): void => {
      dismiss();
      if ("outcome" in built && built.outcome === Outcome.missing) endCompiler();
      else idle = setTimeout(endCompiler, IDLE_MS);
      resolve(built);
    };
    const cancel = (): void => finish(unavailable("compiling the C code was cancelled; press Run to try again"));
    const dismiss = notify(text, { progress, action: { label: "Cancel", run: cancel } });
    worker.onerror = () => finish(UNREACHABLE);
    worker.onmessage = ({ data }: MessageEvent<CompilerReply>) => {
      if ("fetched" in data) progress.value = data.fetched < 1 ? data.fetched : undefined;
      else finish("built" in data ? data.built : UNREACHABLE);
    };
    worker.postMessage(functions);
  });
}

let lastCompilation: Promise<unknown> = Promise.resolve();

async function obtain(functions: string): Promise<CBuild> {
  const key = RECIPE + functions;
  const wasm = await withCache((cache) => cache.get("modules", key)).catch(() => undefined);
  if (wasm) return { wasm };
  let built = await compiledAhead(functions).catch(() => undefined);
  if (!built && sandboxed) return unavailable("this frame cannot compile the model's C code; open the model in Orrery");
  if (!built) {
    const compilation = lastCompilation.then(() => compile(functions));
    lastCompilation = compilation.catch(() => {});
    built = await compilation;
  }
  const made = built;
  if ("wasm" in made) {
    await withCache(async (cache) => {
      if ((await cache.count("modules")) >= MOST_MODULES) await cache.clear("modules");
      await cache.put("modules", made.wasm, key);
    }).catch(() => {});
  }
  return made;
}

/** Several engines may ask for the same code, and one that was stopped asks again. */
const underWay = new Map<string, Promise<CBuild>>();

/** `functions` is a list of `CFunction` as JSON. */
export function buildC(functions: string): Promise<CBuild> {
  const build = underWay.get(functions) ?? obtain(functions).finally(() => underWay.delete(functions));
  underWay.set(functions, build);
  return build;
}
