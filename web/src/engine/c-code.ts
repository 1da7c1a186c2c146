// The worker's side of a model's C code. The page gets it compiled, so that ending the worker loses no download.

import { adoptCLoader, CodePending } from "../../../wasm-bindings/api/c-host.ts";
import { type CBuild, Outcome } from "../../../wasm-bindings/c/types.ts";

let waiting: ((built: CBuild) => void) | undefined;

adoptCLoader(async (functions) => {
  const built = await new Promise<CBuild>((resolve) => {
    waiting = resolve;
    self.postMessage({ buildC: functions });
  });
  if (!("wasm" in built)) return built;
  try {
    return (await import("../../../wasm-bindings/c/sandbox.ts")).programOf(built.wasm, functions);
  } catch (error) {
    return { outcome: Outcome.missing, message: `the compiled C code could not be loaded: ${error}` };
  }
});

export function receiveBuild(built: CBuild): void {
  waiting?.(built);
}

/** Does the work again, after `reset`, each time that it has had to wait for C code. */
export async function withCCode<Value>(work: () => Value, reset: () => void): Promise<Value> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof CodePending)) throw error;
      reset();
      await error.ready;
    }
  }
}
