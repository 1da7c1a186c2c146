import { CircleAlert, Info, TriangleAlert, Wrench } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Diagnostic } from "../../../wasm-bindings/api/types.ts";
import { applyEdits, titleOfFix } from "../assistant/edits.ts";
import { Button } from "../ui/Button.tsx";
import { SourceLink } from "../workspace/SourceLink.tsx";
import { files, sources } from "../workspace/state.ts";
import { diagnosed, diagnostics, doubtsExplained, printed } from "./state.ts";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
const MAX_SHOWN = 50;

function Problem({ problem }: { problem: Diagnostic }): JSX.Element {
  const Icon = ICONS[problem.severity];
  return (
    <li class={`problem ${problem.severity}`}>
      <Icon role="img" aria-label={problem.severity} />
      <div class="grow">
        {problem.message} <SourceLink range={problem.range} />
        {problem.notes.map((note) => (
          <p key={note.message} class="muted">
            {note.message} <SourceLink range={note.range} />
          </p>
        ))}
      </div>
      {problem.fixes.length > 0 && diagnosed.value === sources.value && (
        <Button
          label={titleOfFix(problem)}
          title={titleOfFix(problem)}
          icon={Wrench}
          look="small outlined fix"
          onClick={() => {
            files.value = applyEdits(files.value, problem.fixes);
          }}
        >
          {problem.severity === "note" ? titleOfFix(problem) : "Fix"}
        </Button>
      )}
    </li>
  );
}

/** Problems, any `advice` on them, then what the model printed. A note without a fix shows in the editor alone. */
export function Problems({ advice }: { advice?: ComponentChildren }): JSX.Element | null {
  const rank = (problem: Diagnostic): number => (problem.severity === "error" ? 0 : 1);
  const problems = diagnostics.value
    .filter(({ severity, fixes }) => severity !== "note" || fixes.length > 0)
    .filter(({ code }) => !(code === "unconfirmed" && doubtsExplained.value > 0))
    .sort((a, b) => rank(a) - rank(b));
  if (problems.length === 0 && printed.value.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="problems" aria-label="Problems" tabIndex={0}>
      <ul>
        {problems.slice(0, MAX_SHOWN).map((problem) => (
          <Problem key={problem.text} problem={problem} />
        ))}
      </ul>
      {problems.length > MAX_SHOWN && <p class="muted">and {problems.length - MAX_SHOWN} more</p>}
      {advice}
      {printed.value.length > 0 && <pre>{printed.value.join("\n")}</pre>}
    </section>
  );
}
