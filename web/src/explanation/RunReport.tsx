import type { JSX } from "preact";
import type { RunEvent, StepSpan } from "../../../wasm-bindings/api/explanation-types.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { versionOf } from "../simulation/result.ts";
import { result, simulator } from "../simulation/state.ts";
import { Graph } from "../ui/Graph.tsx";
import { counted } from "../units/numbers.ts";
import { SourceLink } from "../workspace/SourceLink.tsx";
import { TimeLink } from "./items.tsx";
import { JumpSummary } from "./Jumps.tsx";
import { RunList } from "./lists.tsx";

const MOST_MARKED_EVENTS = 200;
const CAUSES = { crossing: "Changed", time: "Scheduled", stateSelection: "Other states were chosen" };
const SOLVERS: Record<string, string> = {
  adams: "Adams, for models that are not stiff",
  bdf: "BDF, for stiff models",
  ida: "IDA, for stiff models",
  "rk-like": "an explicit Runge–Kutta method",
  radau: "the implicit Runge–Kutta method Radau IIA",
};

function showEvent({ time, cause, text, range, jumps = [] }: RunEvent): JSX.Element {
  return (
    <div class="explained-event">
      <TimeLink time={time} />
      <span>
        <span class="muted">{CAUSES[cause]}</span> <code>{text}</code>
      </span>
      <SourceLink range={range} />
      {jumps.map((jump, index) => (
        <JumpSummary key={index} jump={jump} />
      ))}
    </div>
  );
}

function StepSizes({ steps, events, end }: { steps: StepSpan[]; events: RunEvent[]; end: number }): JSX.Element {
  const times = steps.flatMap(({ time }, k) => [time, time, steps[k + 1]?.time ?? end]);
  const sizes = steps.flatMap(({ shortest, longest }) => [shortest, longest, longest].map(Math.log10));
  const marked = events.length <= MOST_MARKED_EVENTS ? events : [];
  return (
    <figure>
      <h3>Step size{marked.length > 0 && <span class="muted">, with the events dashed</span>}</h3>
      <Graph
        title="Step size over time"
        x={{ label: "Time, s", values: times, tight: true }}
        y={{ label: "Step, s", values: sizes, decades: true }}
      >
        {(pen) => (
          <>
            <path class="guide" d={marked.map(({ time }) => `M${pen.x(time)} 0v1000`).join("")} />
            <path class="curve thin" d={pen.path(times, sizes)} />
          </>
        )}
      </Graph>
    </figure>
  );
}

export function RunReport(): JSX.Element {
  const run = result.value;
  const { value } = useAnswer(
    async () =>
      run?.statistics && {
        statistics: run.statistics,
        end: run.time.at(-1) ?? 0,
        id: run.id,
        version: versionOf(run),
        steps: await simulator.call("steps", run.id),
        events: await simulator.call("events", run.id, { to: MOST_MARKED_EVENTS + 1 }),
      },
    [run?.statistics],
  );
  if (!value) return <p class="muted">This appears when a run has ended.</p>;
  const { statistics, steps, events, end, id, version } = value;
  const count = Math.max(events.length, statistics.events);
  const { solver } = statistics;
  return (
    <>
      <p>
        The run took {counted(statistics.steps, "step")}, with {counted(statistics.evaluations, "evaluation")} of the
        derivatives and {counted(statistics.jacobians, "Jacobian")}. The solver at its end was{" "}
        {SOLVERS[solver] ?? solver}.
      </p>
      {steps.length > 0 && <StepSizes steps={steps} events={events} end={end} />}
      <h3>{count > 0 ? counted(count, "event") : "No events"}</h3>
      <RunList
        fetch={(numbers) => simulator.call("events", id, numbers)}
        version={version}
        page={20}
        show={showEvent}
      />
    </>
  );
}
