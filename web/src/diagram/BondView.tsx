import type { JSX } from "preact";
import { GraphFigure } from "../derivation/GraphFigure.tsx";
import { useDerivations } from "../derivation/useDerivations.ts";
import "../derivation/derivation.css";

/** A bond graph's schematic is the graph itself. `component` is empty for the model. */
export function BondView({ component }: { component: string }): JSX.Element {
  const { value } = useDerivations();
  const derivation = value?.find((each) => each.component === component);
  if (!derivation?.graph) return <p class="empty">The bond graph appears once the model compiles.</p>;
  return (
    <div class="scroll derivation">
      <GraphFigure graph={derivation.graph} name={derivation.className} step={Number.POSITIVE_INFINITY} />
    </div>
  );
}
