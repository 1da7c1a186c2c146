import katex from "katex";
import "katex/dist/katex.min.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Formula } from "../../../wasm-bindings/api/derivation-types.ts";

/** Typesetting more than this would hold up the page, and nobody could read the result. */
const MAX_LATEX = 6000;

export function Typeset({ formula }: { formula: Formula }): JSX.Element {
  const target = useRef<HTMLSpanElement>(null);
  const { latex, text } = formula;
  useLayoutEffect(() => {
    if (!target.current) return;
    // Unlike display mode, this lets a long sum break across lines.
    if (latex.length <= MAX_LATEX)
      katex.render(`\\displaystyle ${latex}`, target.current, { throwOnError: false, strict: false });
    else target.current.textContent = `${text.slice(0, 200)}… (too long to show)`;
  }, [latex, text]);
  return <span ref={target} />;
}

/** On a line of its own. */
export function FormulaLine({ formula }: { formula: Formula }): JSX.Element {
  return (
    <div class="formula">
      <Typeset formula={formula} />
    </div>
  );
}
