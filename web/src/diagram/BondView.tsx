import type { JSX } from "preact";
import { GraphFigure } from "../derivation/GraphFigure.tsx";
import { useAnswer } from "../engine/useAnswer.ts";
import { model, result, simulator } from "../simulation/state.ts";
import "../derivation/derivation.css";

/** A bond graph's schematic is the graph itself. `component` is empty for the model. */
export function BondView({ component }: { component: string }): JSX.Element {
  const compiled = model.value;
  const { value } = useAnswer(
    async () => compiled && simulator.call("derivations", compiled.name, result.peek()?.parameters ?? {}),
    [compiled],
  );
  const derivation = value?.find((each) => each.component === component);
  if (!derivation?.graph) return <p class="empty">The bond graph appears once the model compiles.</p>;
  return (
    <div class="scroll derivation">
      <GraphFigure graph={derivation.graph} name={derivation.className} step={Number.POSITIVE_INFINITY} />
    </div>
  );
}
