import { signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Copy, PencilLine } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Derivation, DerivationStep } from "../../../wasm-bindings/api/derivation-types.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { lazy } from "../ui/lazy.tsx";
import { view } from "../workspace/state.ts";
import { useDerivations } from "./useDerivations.ts";
import "./derivation.css";
import { FormulaLine } from "../ui/Typeset.tsx";
import { GraphFigure } from "./GraphFigure.tsx";
import { AnalogyTable, ElementTable } from "./GraphTables.tsx";

const Practice = lazy(async () => (await import("./Practice.tsx")).Practice);
const trying = signal(false);

/** Where the arrow keys already mean something. */
const OWNS_ARROWS = "input, select, textarea, dialog, [role=tablist], [role=separator], [role=slider], [role=tree]";

function asLatex(steps: DerivationStep[]): string {
  return steps
    .map(({ title, formulas }) => [`% ${title}`, ...formulas.map(({ latex }) => `\\[ ${latex} \\]`)].join("\n"))
    .join("\n\n");
}

function Steps({ derivation, chooser }: { derivation: Derivation; chooser?: JSX.Element }): JSX.Element {
  const { graph, steps, component, className } = derivation;
  // One count runs through the causal strokes and then the written steps.
  const strokes = graph?.strokes.length ?? 0;
  const first = graph ? 0 : 1;
  const last = strokes + steps.length;
  const paced = view.derivationStep.value;
  const within = (to: number | undefined): number => Math.max(first, Math.min(last, to ?? last));
  const step = within(paced);
  const shown = steps.slice(0, Math.max(0, step - strokes));
  const go = (to: number): void => {
    view.derivationStep.value = within(to);
  };

  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!offset || event.altKey || event.metaKey || (event.target as Element).closest(OWNS_ARROWS)) return;
      event.preventDefault();
      // Keys may come faster than this listener is renewed.
      go(within(view.derivationStep.peek()) + offset);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    if (paced !== undefined)
      page.current?.querySelector("figure:only-child, .latest")?.scrollIntoView({ block: "nearest" });
  }, [paced]);

  return (
    <>
      <div class="row wrap stepper">
        <Button label="First step" icon={ChevronsLeft} look="icon small" onClick={() => go(first)} />
        <Button label="Previous step" icon={ChevronLeft} look="icon small" onClick={() => go(step - 1)} />
        <output aria-label="Step">
          {step} / {last}
        </output>
        <Button label="Next step" icon={ChevronRight} look="icon small" onClick={() => go(step + 1)} />
        <Button label="Last step" icon={ChevronsRight} look="icon small" onClick={() => go(last)} />
        <span class="grow">{chooser}</span>
        <Toggle label="Try it" icon={PencilLine} look="small" on={trying} />
        <Button
          label="Copy as LaTeX"
          icon={Copy}
          look="small"
          disabled={shown.length === 0}
          onClick={() => copy(asLatex(shown), "the formulas as LaTeX")}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <article ref={page} class="scroll derivation" tabIndex={0}>
        {graph && <GraphFigure graph={graph} name={component || className} step={step} />}
        {graph && shown.length > 0 && (
          <details>
            <summary>What each element receives and gives</summary>
            <ElementTable graph={graph} />
          </details>
        )}
        {shown.map(({ title, explanation, formulas }, index) => (
          <section key={index} class={index === shown.length - 1 ? "latest" : undefined}>
            <h2>{title}</h2>
            <p class="muted">{explanation}</p>
            {formulas.map((formula, row) => (
              <FormulaLine key={row} formula={formula} />
            ))}
          </section>
        ))}
        {graph && step === last && (
          <details>
            <summary>The same variables in each domain</summary>
            <AnalogyTable graph={graph} />
          </details>
        )}
      </article>
    </>
  );
}

export function DerivationView(): JSX.Element {
  const { value: all, error } = useDerivations();
  if (!all) return <p class="empty">{error || "The derivation appears once the model compiles."}</p>;
  const derivation = all.find(({ component }) => component === view.derived.value) ?? all[0];
  if (!derivation) {
    return (
      <p class="empty">
        Only a <code>bondgraph</code> or a <code>lagrangian</code> has a derivation.
      </p>
    );
  }
  const chooser = (
    <select
      aria-label="Component to derive"
      value={derivation.component}
      onChange={(event) => {
        view.derived.value = event.currentTarget.value;
        view.derivationStep.value = undefined;
      }}
    >
      {all.map(({ component, className }) => (
        <option key={component} value={component}>
          {component || className}
        </option>
      ))}
    </select>
  );
  if (!trying.value) return <Steps derivation={derivation} chooser={all.length > 1 ? chooser : undefined} />;
  return (
    <>
      <div class="row wrap stepper">
        <span class="grow">{all.length > 1 && chooser}</span>
        <Toggle label="Try it" icon={PencilLine} look="small" on={trying} />
      </div>
      {/* Answers last until the derivation itself changes. */}
      <Practice key={JSON.stringify(derivation)} derivation={derivation} />
    </>
  );
}
