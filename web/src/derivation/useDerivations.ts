import type { Derivation } from "../../../wasm-bindings/api/derivation-types.ts";
import { type Answer, useAnswer } from "../assistant/useAnswer.ts";
import { model, overridesOf, simulator } from "../simulation/state.ts";

/** Of the model that compiled last. */
export function useDerivations(): Answer<Derivation[] | undefined> {
  const compiled = model.value;
  return useAnswer(
    async () => compiled && simulator.call("derivations", compiled.name, overridesOf(compiled)),
    [compiled],
  );
}
