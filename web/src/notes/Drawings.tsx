// A model's diagram and its derivation, as figures.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import { ask } from "../assistant/ask.ts";
import { sideEngine } from "../assistant/engine.ts";
import { BondDrawing } from "../derivation/BondDrawing.tsx";
import { draw } from "../diagram/layout/drawing.ts";
import { modelNames } from "../simulation/state.ts";
import { cleanSvg } from "../ui/svg.ts";
import { FormulaLine } from "../ui/Typeset.tsx";
import type { FigureProps } from "./setups.ts";
import { useWork } from "./trials.ts";
import "../derivation/derivation.css";

const call = sideEngine(20_000);

function Schematic({ svg }: { svg: string }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.replaceChildren(cleanSvg(svg)), [svg]);
  return <div ref={element} class="figure-diagram" role="img" aria-label="Diagram" />;
}

const modelOf = ({ setup }: FigureProps): string => setup.model ?? modelNames.value.at(-1) ?? "";

/** A bond graph gets its causal strokes if the directive says `causal`. */
export function DiagramFigure(props: FigureProps): JSX.Element | null {
  const [model, parameters] = [modelOf(props), props.setup.parameters.value];
  const drawing = async (): Promise<string | BondGraph | undefined> => {
    const { diagram, options } = await draw(model, undefined);
    if (diagram.bondGraph) return (await call("derivations", model, {}))[0]?.graph;
    return ask("diagramSvg", model, { ...options, parameters });
  };
  const { value, error } = useWork(drawing, [model, parameters], props.inView && model !== "");
  if (!value) return error ? <p class="fault">{error}</p> : null;
  if (typeof value === "string") return <Schematic svg={value} />;
  const assigned = props.words === "causal" ? value.strokes.length : 0;
  return (
    <div class="bond-sheet">
      <BondDrawing graph={value} assigned={assigned} highlight={false} powers={[]} />
    </div>
  );
}

/** The step with this title or number, or all of them. */
export function DerivationFigure(props: FigureProps): JSX.Element | null {
  const model = modelOf(props);
  const { value, error } = useWork(() => call("derivations", model, {}), [model], props.inView && model !== "");
  if (!value) return error ? <p class="fault">{error}</p> : null;
  const steps = value[0]?.steps ?? [];
  const wanted = props.words.toLowerCase();
  const shown = steps.filter(({ title }, index) => ["", String(index + 1), title.toLowerCase()].includes(wanted));
  if (steps.length === 0) return <p class="fault">Only a bondgraph or a lagrangian has a derivation.</p>;
  if (shown.length === 0) return <p class="fault">The steps are: {steps.map(({ title }) => title).join("; ")}.</p>;
  return (
    <>
      {shown.map(({ title, formulas }) => (
        <div key={title} class="step">
          <p class="muted">{title}</p>
          {formulas.map((formula, row) => (
            <FormulaLine key={row} formula={formula} />
          ))}
        </div>
      ))}
    </>
  );
}
