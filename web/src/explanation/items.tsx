import type { JSX } from "preact";
import type { Formula } from "../../../wasm-bindings/api/derivation-types.ts";
import type { Block, Differentiation, ExplainedEquation } from "../../../wasm-bindings/api/explanation-types.ts";
import { quantityOf } from "../engine/names.ts";
import { pause, seek } from "../simulation/clock.ts";
import { model } from "../simulation/state.ts";
import { Disclosure } from "../ui/Disclosure.tsx";
import { Typeset } from "../ui/Typeset.tsx";
import { counted, formatNumber } from "../units/numbers.ts";
import { SourceLink } from "../workspace/SourceLink.tsx";
import { LongList } from "./lists.tsx";

const MOST_NAMES = 12;
const LONG_FORMULA = 70;
const MARKS: Partial<Record<ExplainedEquation["kind"], string>> = {
  connection: "connect",
  derivative: "differentiated",
  choice: "chosen during the run",
};

export function Names({ names }: { names: string[] }): JSX.Element {
  const more = names.length - MOST_NAMES;
  return (
    <>
      <code>{names.slice(0, MOST_NAMES).join(", ")}</code>
      {more > 0 && ` and ${more} more`}
    </>
  );
}

export function TimeLink({ time }: { time: number }): JSX.Element {
  const go = (): void => {
    pause();
    seek(time);
  };
  return (
    <button type="button" class="source-link" title="Go to this time" onClick={go}>
      {formatNumber(time, 6)} s
    </button>
  );
}

/** Brackets that grow with their contents keep those on one line, so a long formula gets plain ones. */
function breakable({ text, latex }: ExplainedEquation): Formula {
  return { text, latex: text.length > LONG_FORMULA ? latex.replace(/\\(?:left|right)(?=[()])/g, "") : latex };
}

export function Equation({ equation, note }: { equation: ExplainedEquation; note?: string }): JSX.Element {
  const mark = MARKS[equation.kind];
  return (
    <div class="explained-equation">
      <Typeset formula={breakable(equation)} />
      <span class="row">
        {note && <span class="muted clipped">{note}</span>}
        {mark && <span class={`mark ${equation.kind}`}>{mark}</span>}
        <SourceLink range={equation.range} />
      </span>
    </div>
  );
}

export const showEquation = (equation: ExplainedEquation): JSX.Element => <Equation equation={equation} />;

export const showState = (state: ExplainedEquation): JSX.Element => (
  <Equation equation={state} note={quantityOf(state.text, model.value?.byName ?? new Map())?.description} />
);

export function showDifferentiation({ equation, derivatives, reason }: Differentiation): JSX.Element {
  const times = ["once", "twice"][derivatives.length - 1] ?? `${derivatives.length} times`;
  return (
    <div class="explained-group">
      <h3>
        Differentiated {times}
        {equation.component && <span class="muted"> in {equation.component}</span>}
      </h3>
      <Equation equation={equation} />
      <p class="muted">{reason}</p>
      {derivatives.map((derivative, index) => (
        <div key={index} class="explained-equation">
          <Typeset formula={breakable(derivative)} />
        </div>
      ))}
    </div>
  );
}

export function showBlock({ kind, unknowns, equations, torn, steps, clock }: Block): JSX.Element {
  const when = clock ? `at each tick of ${clock}` : undefined;
  if (kind === "explicit") return <Equation equation={equations[0]} note={when} />;
  return (
    <div class="explained-group">
      <h3>
        A {kind} system in {counted(unknowns.length, "unknown")}
        {when && <span class="muted"> {when}</span>}
      </h3>
      <LongList items={equations} show={showEquation} />
      {torn > 0 && (
        <Disclosure title={`Torn to ${counted(torn, "unknown")}`}>
          <p class="muted">
            The solver looks for <Names names={unknowns.slice(0, torn)} />, until what equals 0 below holds. The rest
            follows.
          </p>
          <LongList items={steps} show={showEquation} />
        </Disclosure>
      )}
    </div>
  );
}
