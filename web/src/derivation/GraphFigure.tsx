import { Download, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import { cursorTime } from "../simulation/clock.ts";
import { valueAt } from "../simulation/result.ts";
import { outdated, result } from "../simulation/state.ts";
import { useWatch } from "../simulation/watching.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { formatNumber } from "../units/numbers.ts";
import { view } from "../workspace/state.ts";
import { BondDrawing } from "./BondDrawing.tsx";

/** What each bond carries at the time cursor, while Power is on. */
export function usePowerLabels(graph: BondGraph | undefined): (string | undefined)[] {
  const bonds = (view.bondPower.value && graph?.bonds) || [];
  useWatch(
    "bonds",
    bonds.flatMap(({ effort, flow }) => [effort, flow]),
  );
  if (bonds.length === 0) return [];
  const run = outdated.value ? undefined : result.value;
  return bonds.map((bond) => {
    const [effort, flow] = [bond.effort, bond.flow].map((name) => {
      const column = run?.columns.get(name);
      return run && column ? valueAt(run.time, column, cursorTime.value) : Number.NaN;
    });
    return Number.isNaN(effort * flow) ? undefined : `${formatNumber(effort * flow, 3)} W`;
  });
}

export function GraphFigure({ graph, name, step }: { graph: BondGraph; name: string; step: number }): JSX.Element {
  const figure = useRef<HTMLElement>(null);
  const powers = usePowerLabels(graph);

  const save = (): void => {
    const drawing = figure.current?.querySelector(".bond-graph");
    if (!drawing) return;
    download(`${name}.svg`, new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" }));
  };
  const stepping = step <= graph.strokes.length;
  const stroke = graph.strokes[step - 1];
  return (
    <figure ref={figure}>
      <div class="bond-sheet">
        <BondDrawing graph={graph} assigned={step} highlight={stepping} powers={powers} />
      </div>
      <figcaption class="row">
        <p class="grow" aria-live="polite">
          {step === 0 && "Half arrows show which way power counts as positive. No causality is assigned yet."}
          {stroke && <b>Bond {stroke.bond + 1}. </b>}
          {stroke?.reason}
          {!stepping && <span class="muted">A stroke marks the end that receives the effort.</span>}
        </p>
        <Toggle label="Power" icon={Zap} look="small" on={view.bondPower} />
        <Button label="Save as SVG" icon={Download} look="icon small" onClick={save} />
      </figcaption>
    </figure>
  );
}
