// Whether a signal can be disturbed, or has a loop through it, is known only by trying.
import { useEffect, useState } from "preact/hooks";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { sideEngine } from "../assistant/engine.ts";
import type { CompiledModel } from "../simulation/result.ts";
import { overridesOf } from "../simulation/state.ts";

const PATIENCE_MS = 20_000;

const prober = sideEngine(PATIENCE_MS);

async function works(model: CompiledModel, name: string, loop: boolean): Promise<boolean> {
  const system = await prober("linearize", loop ? { loop: name } : { from: [name] }, model.name, overridesOf(model));
  return !loop || system.response.frequency.length > 0;
}

/** The signals that can be chosen, as they are found. Nothing is tried until they are `wanted`. */
export function useWorkingSignals(model: CompiledModel, loop: boolean, wanted: boolean): Variable[] {
  const [found, setFound] = useState<Variable[]>([]);
  useEffect(() => {
    let current = wanted;
    const deadline = performance.now() + PATIENCE_MS;
    const signals = model.variables.filter(
      ({ type, kind, causality, ...variable }) =>
        type === "Real" && causality && !variable.protected && (kind === "state" || kind === "algebraic"),
    );
    const search = async (): Promise<void> => {
      // Those of the model's own blocks come before those deep inside them.
      for (const signal of signals.toSorted((a, b) => a.name.split(".").length - b.name.split(".").length)) {
        if (!current || performance.now() > deadline) return;
        const usable = await works(model, signal.name, loop).catch(() => false);
        if (usable && current) setFound((others) => [...others, signal]);
      }
    };
    setFound([]);
    void search();
    return () => {
      current = false;
    };
  }, [model, loop, wanted]);
  return found;
}
