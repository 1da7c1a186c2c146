import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import { Button } from "../ui/Button.tsx";
import { BondDrawing } from "./BondDrawing.tsx";
import { Feedback, useVerdict } from "./verdict.tsx";

interface Props {
  component: string;
  graph: BondGraph;
  done: boolean;
  onDone: () => void;
}

export function StrokeExercise({ component, graph, done, onDone }: Props): JSX.Element {
  const strokes = useSignal(graph.bonds.map(() => -1));
  const { verdict, check, clear } = useVerdict(onDone);
  const place = (bond: number, element: number): void => {
    strokes.value = strokes.value.map((old, index) => (index !== bond ? old : old === element ? -1 : element));
    clear();
  };
  const show = (): void => {
    strokes.value = graph.bonds.map(({ stroke }) => stroke);
    clear();
    onDone();
  };
  return (
    <section>
      <h2>Causality</h2>
      <p class="muted">Click the end of each bond that receives the effort. Click again to take the stroke away.</p>
      <div class="bond-sheet">
        <BondDrawing
          graph={graph}
          assigned={0}
          highlight={false}
          powers={[]}
          tried={{ strokes: strokes.value, faulty: verdict?.element, onPlace: done ? undefined : place }}
        />
      </div>
      {!done && (
        <div class="row">
          <Button
            label="Check the strokes"
            look="small primary"
            onClick={() => check({ component, strokes: strokes.value })}
          />
          <Button label="Show the strokes" look="small" onClick={show} />
        </div>
      )}
      <Feedback verdict={verdict} />
    </section>
  );
}
