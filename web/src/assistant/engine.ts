import { EngineClient } from "../engine/client.ts";
import { loadLibraries, neededLibraries } from "../storage/libraries.ts";
import { sources } from "../workspace/state.ts";

/**
 * An engine of its own, so that its calls neither wait for a run nor hold one up. Each is about the workspace's texts
 * and libraries as they are then. One that takes over `patience` milliseconds is given up, along with the worker.
 */
export function sideEngine(patience: number): EngineClient["call"] {
  const client = new EngineClient();
  return async (method, ...args) => {
    client.useLibraries(await loadLibraries(neededLibraries.peek()));
    // Whatever makes this fail also fails the call.
    client.useFiles(sources.peek()).catch(() => {});
    const answer = client.call(method, ...args);
    client.impose(patience);
    return await answer;
  };
}
