import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Derivation, Formula, Question } from "../../../wasm-bindings/api/derivation-types.ts";
import { Button } from "../ui/Button.tsx";
import { FormulaLine, Typeset } from "../ui/Typeset.tsx";
import { StrokeExercise } from "./StrokeExercise.tsx";
import { Feedback, useVerdict } from "./verdict.tsx";
import "./practice.css";

interface BlankProps {
  component: string;
  formula: Formula;
  question: Question;
  done: boolean;
  onDone: () => void;
}

function Blank({ component, formula, question, done, onDone }: BlankProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const { verdict, check, clear } = useVerdict(onDone);
  const submit = (event: Event): void => {
    event.preventDefault();
    const answer = field.current?.value.trim();
    if (answer) void check({ component, question: question.id, answer });
  };
  const show = (): void => {
    clear();
    onDone();
  };
  return (
    <div class="formula">
      {done ? (
        <Typeset formula={formula} />
      ) : (
        <form class="row wrap blank" onSubmit={submit}>
          <Typeset formula={{ ...question.left, latex: `${question.left.latex} =` }} />
          <input
            ref={field}
            class="field"
            aria-label={question.left.text}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            onInput={clear}
          />
          <span class="row">
            <Button label={`Check ${question.left.text}`} look="small primary" onClick={submit}>
              Check
            </Button>
            <Button label={`Show ${question.left.text}`} look="small" onClick={show}>
              Show
            </Button>
          </span>
        </form>
      )}
      <Feedback verdict={verdict} />
    </div>
  );
}

/** The derivation as far as the first step that the student has yet to answer. */
export function Practice({ derivation }: { derivation: Derivation }): JSX.Element {
  const { graph, steps, component } = derivation;
  const stroked = useSignal(!graph);
  const answered = useSignal<number[]>([]);
  const open = steps.findIndex(({ formulas }) =>
    formulas.some(({ question }) => question && !answered.value.includes(question.id)),
  );
  const shown = stroked.value ? steps.slice(0, open < 0 ? undefined : open + 1) : [];
  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    // The field that had the focus is gone. After the strokes, their verdict stays in view.
    const next = page.current?.querySelector("input");
    next?.focus({ preventScroll: true });
    if (!graph || answered.value.length > 0) next?.closest("section")?.scrollIntoView({ block: "nearest" });
  }, [answered.value, stroked.value]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article ref={page} class="scroll derivation" tabIndex={0}>
      {graph && (
        <StrokeExercise
          component={component}
          graph={graph}
          done={stroked.value}
          onDone={() => {
            stroked.value = true;
          }}
        />
      )}
      {shown.map(({ title, explanation, formulas }, index) => (
        <section key={index}>
          <h2>{title}</h2>
          <p class="muted">{explanation}</p>
          {formulas.map((formula, row) => {
            const { question } = formula;
            return question ? (
              <Blank
                key={row}
                component={component}
                formula={formula}
                question={question}
                done={answered.value.includes(question.id)}
                onDone={() => {
                  answered.value = [...answered.value, question.id];
                }}
              />
            ) : (
              <FormulaLine key={row} formula={formula} />
            );
          })}
          {index === open && (
            <p class="muted">
              Type as in Modelica, such as <code>{graph ? "2*(e1 + q7)/R_load" : "a^2*sin(x)*der(der(x))"}</code>. Any
              equal form counts.
            </p>
          )}
        </section>
      ))}
    </article>
  );
}
