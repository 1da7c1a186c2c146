import { computed } from "@preact/signals";
import { CircleAlert, Info, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Diagnostic, SourceRange } from "../../../wasm-bindings/api/types.ts";
import { reveal } from "../editor/navigation.ts";
import { formatNumber } from "../units/numbers.ts";
import { busy, diagnostics, lingering, phase, printed, result, timing } from "./state.ts";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
const MAX_SHOWN = 50;

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.max(1, Math.round(milliseconds))} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function summary(): string {
  const shown = result.value;
  switch (phase.value) {
    case "compiling":
      return "Compiling…";
    case "running":
      return "Simulating…";
    case "stopped":
      return "Stopped";
    case "outdated":
      return "Changed. Press Run for new results.";
    case "failed":
      return plural(diagnostics.value.filter(({ severity }) => severity === "error").length, "error");
    case "done": {
      if (!shown?.statistics || !timing.value) return "Done";
      const { states, events } = shown.statistics;
      const counts = [plural(states, "state"), ...(events > 0 ? [plural(events, "event")] : [])];
      return `Done in ${duration(timing.value.compile + timing.value.simulate)} · ${counts.join(" · ")}`;
    }
  }
}

let said = "Compiling…";
const message = computed(() => {
  if (!busy.value || lingering.value) said = summary();
  return said;
});

function details(): string | undefined {
  const statistics = result.value?.statistics;
  if (!statistics || !timing.value) return undefined;
  const { compile, simulate } = timing.value;
  return `Compiled ${plural(statistics.unknowns, "unknown")} in ${duration(compile)}; ${plural(statistics.steps, "step")} of ${statistics.solver} in ${duration(simulate)}`;
}

export function Status(): JSX.Element {
  const shown = result.value;
  const reached =
    lingering.value && phase.value === "running" && shown && !shown.finished ? shown.time.at(-1) : undefined;
  return (
    <div class="status row" data-phase={phase.value} title={details()}>
      <span class="clipped" role="status">
        {message}
      </span>
      {shown && reached !== undefined && (
        <>
          <progress
            aria-label="Progress"
            max={shown.settings.stopTime - shown.settings.startTime}
            value={reached - shown.settings.startTime}
          />
          <span>{formatNumber(reached, 3)} s</span>
        </>
      )}
    </div>
  );
}

function Place({ range }: { range?: SourceRange }): JSX.Element | null {
  if (!range) return null;
  return (
    <button type="button" class="place" onClick={() => reveal(range)}>
      {range.file.split("/").at(-1)}:{range.line}
    </button>
  );
}

function Problem({ problem }: { problem: Diagnostic }): JSX.Element {
  const Icon = ICONS[problem.severity];
  return (
    <li class={`problem ${problem.severity}`}>
      <Icon role="img" aria-label={problem.severity} />
      <div>
        {problem.message} <Place range={problem.range} />
        {problem.notes.map((note) => (
          <p key={note.message} class="muted">
            {note.message} <Place range={note.range} />
          </p>
        ))}
      </div>
    </li>
  );
}

/** Errors and warnings, then what the model printed. Notes show in the editor alone. */
export function Problems(): JSX.Element | null {
  const rank = (problem: Diagnostic): number => (problem.severity === "error" ? 0 : 1);
  const problems = diagnostics.value.filter(({ severity }) => severity !== "note").sort((a, b) => rank(a) - rank(b));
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
      {printed.value.length > 0 && <pre>{printed.value.join("\n")}</pre>}
    </section>
  );
}
