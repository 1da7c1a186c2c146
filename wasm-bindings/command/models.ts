// The commands that take a model.
import { basename } from "node:path";
import { type Diagnostic, OrreryError, type Run, type RunEvent, type Statistics, type StepSpan } from "../api/index.ts";
import { type Options, usageError } from "./arguments.ts";
import { writeOutput } from "./disk.ts";
import { loadJob } from "./inputs.ts";

const STEP_SIZE_LINES = 12;
const SLICE_MILLISECONDS = 500;
const CHUNK_CHARACTERS = 4e6;

export function report(diagnostics: Diagnostic[]): void {
  for (const { text } of diagnostics) process.stderr.write(text);
}

function reportOrThrow(diagnostics: Diagnostic[]): void {
  if (diagnostics.some(({ severity }) => severity === "error")) throw new OrreryError(diagnostics);
  report(diagnostics);
}

export async function check(paths: string[], options: Options): Promise<void> {
  const { engine, model, parameters } = await loadJob(paths, options);
  reportOrThrow(engine.check(model, parameters));
}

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
  const { engine, model, parameters, settings } = await loadJob(paths, options);
  let run: History | undefined;
  if (options.run) {
    const simulation = engine.compile(model, parameters).start(settings);
    finish(simulation);
    run = { statistics: simulation.statistics(), steps: simulation.steps(), events: simulation.events() };
  }
  const text = options.json
    ? `${JSON.stringify({ ...engine.explain(model, parameters), derivations: engine.derivations(model, parameters), run })}\n`
    : engine.explainAs(options.latex ? "latex" : "text", model, parameters) + (run ? historyText(run) : "");
  await writeOutput(options.output, [text]);
}

export async function exportModel(paths: string[], options: Options): Promise<void> {
  const { engine, model, parameters } = await loadJob(paths, options);
  await writeOutput(options.output, [engine.dump("flat", model, parameters)]);
}

/** Returns the number of rows. */
function finish(run: Run): number {
  const { startTime, stopTime } = run.settings;
  const showProgress = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  };
  for (;;) {
    const { status, time, rows, diagnostics, output } = run.advance(SLICE_MILLISECONDS);
    showProgress("");
    for (const line of output) process.stderr.write(`${line}\n`);
    reportOrThrow(diagnostics);
    if (status !== "running") return rows;
    showProgress(
      `${Math.floor((100 * (time - startTime)) / (stopTime - startTime))} %, at time ${time.toPrecision(4)}`,
    );
  }
}

/** In chunks, since a whole result may be longer than a string can be. */
function* csvChunks(run: Run, names: string[] | undefined, rows: number): Generator<string> {
  let [from, count] = [0, 2];
  do {
    const chunk = run.csv(names, { from, to: from + count });
    yield chunk;
    from += count;
    count = Math.ceil((count * CHUNK_CHARACTERS) / chunk.length);
  } while (from < rows);
}

export async function simulate(paths: string[], options: Options): Promise<void> {
  const job = await loadJob(paths, options);
  const model = job.engine.compile(job.model, job.parameters);
  report(model.diagnostics);
  const run = model.start(job.settings);
  if (options.variable) run.csv(options.variable); // so that a misspelt name is refused before a long run
  const ready = performance.now();
  const rows = finish(run);
  await writeOutput(options.output, csvChunks(run, options.variable, rows));
  if (options.stats === undefined) return;

  const { codeBytes, ...counts } = run.statistics();
  const stats = {
    ...counts,
    code_bytes: codeBytes,
    compile_s: (ready - job.began) / 1000,
    simulate_s: (performance.now() - ready) / 1000,
  };
  await writeOutput(options.stats, [`${JSON.stringify(stats, null, 2)}\n`]);
}
