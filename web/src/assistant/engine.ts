import type { SourceFile } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import { loadLibraries, neededLibraries } from "../storage/libraries.ts";
import { sources } from "../workspace/state.ts";

/**
 * An engine of its own, so that its calls neither wait for a run nor hold one up. Each is about the workspace's texts
 * and libraries as they are then. One that takes over `patience` milliseconds is given up, along with the worker.
 */
export function sideEngine(patience: number): EngineClient["call"] {
  return callerOf(new EngineClient(), patience);
}

export function callerOf(client: EngineClient, patience: number, files?: SourceFile[]): EngineClient["call"] {
  return async (method, ...args) => {
    client.useLibraries(await loadLibraries(neededLibraries.peek()));
    // Whatever makes this fail also fails the call.
    client.useFiles(files ?? sources.peek()).catch(() => {});
    const answer = client.call(method, ...args);
    client.impose(patience);
    return await answer;
  };
}
