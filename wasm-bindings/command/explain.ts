import { basename } from "node:path";
import type { RunEvent, Statistics, StepSpan } from "../api/index.ts";
import { type Options, usageError } from "./arguments.ts";
import { writeOutput } from "./disk.ts";
import { loadJob } from "./inputs.ts";
import { finish } from "./models.ts";

const STEP_SIZE_LINES = 12;

interface History {
  statistics: Statistics;
  steps: StepSpan[];
  events: RunEvent[];
}

function historyText({ statistics, steps, events }: History): string {
  const figure = (value: number): number => Number(value.toPrecision(6));
  const stride = Math.ceil(steps.length / STEP_SIZE_LINES);
  const sizes = steps.flatMap(({ time }, k) => {
    if (k % stride > 0) return [];
    const spans = steps.slice(k, k + stride);
    const shortest = Math.min(...spans.map((span) => span.shortest)).toExponential(1);
    const longest = Math.max(...spans.map((span) => span.longest)).toExponential(1);
    return `  from ${figure(time)} s: ${shortest} to ${longest} s`;
  });
  const causes = { crossing: "changed", time: "scheduled", stateSelection: "other states chosen" };
  const happened = events.map(({ time, cause, text, range }) => {
    const place = range ? `  // ${basename(range.file)}:${range.line}` : "";
    return `  at ${figure(time)} s, ${causes[cause]}${text && `: ${text.replace(/\s+/g, " ")}`}${place}`;
  });
  const counts = (["solver", "steps", "evaluations", "jacobians"] as const).map(
    (key) => `  ${key}: ${statistics[key]}`,
  );
  return Object.entries({ "The run": counts, "Step sizes": sizes, Events: happened })
    .map(([title, lines]) => (lines.length > 0 ? `\n${title}\n${lines.join("\n")}\n` : ""))
    .join("");
}

export async function explain(paths: string[], options: Options): Promise<void> {
  if (options.latex && options.json) throw usageError("give --json or --latex, not both");
  if (options.latex && options.run) throw usageError("give --run or --latex, not both");
  const job = await loadJob(paths, options);
  const { engine, model, parameters } = job;
  let run: History | undefined;
  if (options.run) {
    const simulation = engine
      .compile(model, parameters, { live: "recording" in job.settings })
      .start(job.settings, { publicOutputs: true });
    finish(simulation);
    run = { statistics: simulation.statistics(), steps: simulation.steps(), events: simulation.events() };
  }
  const text = options.json
    ? `${JSON.stringify({ ...engine.explain(model, parameters), derivations: engine.derivations(model, parameters), run })}\n`
    : engine.explainAs(options.latex ? "latex" : "text", model, parameters) + (run ? historyText(run) : "");
  await writeOutput(options.output, [text]);
}
