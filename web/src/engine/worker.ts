import { type Diagnostic, OrreryError } from "../../../wasm-bindings/api/index.ts";
import type { CBuild } from "../../../wasm-bindings/c/types.ts";
import { loadWorkspaceEngine } from "../../../wasm-bindings/workspace/engine.ts";
import { indexArchive } from "../../../wasm-bindings/workspace/zip.ts";
import { receiveBuild, withCCode } from "./c-code.ts";
import { Host, RunGone } from "./host.ts";

/** The first message holds the libraries' zips; each later one is a call, answered in order, or C code that was asked for. */
export type Request = { libraries: ArrayBuffer[] } | { method: keyof Host; args: unknown[] } | { built: CBuild };
export type Reply = { value: unknown } | { diagnostics: Diagnostic[] } | { gone: true } | { crash: string };

async function createHost(libraries: ArrayBuffer[]): Promise<Host> {
  const engine = await loadWorkspaceEngine();
  for (const [index, buffer] of libraries.entries()) {
    const files = indexArchive(new Uint8Array(buffer), () => true, { trusted: true });
    engine.mount(`/libraries/${index}`, [...files.keys()], (path) => files.get(path)?.());
    engine.addLibrary(`/libraries/${index}`);
  }
  return new Host(engine);
}

let host: Promise<Host>;
let answered = Promise.resolve();

async function answer(method: keyof Host, args: unknown[]): Promise<Reply> {
  try {
    const ready = await host;
    const call = (): unknown => Reflect.apply(ready[method] as () => unknown, ready, args);
    return { value: await withCCode(call, () => ["prepare", "trial"].includes(method) && ready.forgetModels()) };
  } catch (error) {
    if (error instanceof OrreryError) return { diagnostics: error.diagnostics };
    return error instanceof RunGone ? { gone: true } : { crash: String(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  if ("libraries" in data) host = createHost(data.libraries);
  else if ("built" in data) receiveBuild(data.built);
  else answered = answered.then(async () => self.postMessage(await answer(data.method, data.args))).catch(reportError);
};
