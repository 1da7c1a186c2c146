// The commands that check, export and simulate a model.
import { type Diagnostic, OrreryError, type Progress, type Run, type SourceFile } from "../api/types.ts";
import { type Options, usageError } from "./arguments.ts";
import { disk, isMatFile, writeOutput } from "./disk.ts";
import { existingPath, type Job, loadJob } from "./inputs.ts";
import { matChunks, saveModelFiles } from "./results.ts";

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
  reportOrThrow(engine.check(model, parameters, { strict: options.strict }));
}

export async function exportModel(paths: string[], options: Options): Promise<void> {
  const { engine, model, parameters } = await loadJob(paths, options);
  await writeOutput(options.output, [engine.dump("flat", model, parameters)]);
}

let progressShown = "";

export function showProgress(text: string): void {
  // Most commands have nothing to tell, and save the time that Node takes to open the stream.
  if (text === progressShown) return;
  progressShown = text;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Returns the last progress. Only then are the rows final. */
export function finish(run: Run): Progress {
  const { startTime, stopTime } = run.settings;
  for (;;) {
    const progress = run.advance(SLICE_MILLISECONDS);
    const { status, time, confirming, diagnostics, output } = progress;
    showProgress("");
    for (const line of output) process.stderr.write(`${line}\n`);
    reportOrThrow(diagnostics);
    if (status !== "running") return progress;
    const percent = Math.floor((100 * (time - startTime)) / (stopTime - startTime));
    showProgress(confirming ? "confirming the result" : `${percent} %, at time ${time.toPrecision(4)}`);
  }
}

/** In chunks, since a whole result may be longer than a string can be. */
function* csvChunks(run: Run, { variable, even }: Options, rows: number): Generator<string> {
  let [from, count] = [0, 2];
  do {
    const chunk = run.csv(variable, { from, to: from + count, even });
    if (chunk === "") return;
    yield chunk;
    from += count;
    count = Math.ceil((count * CHUNK_CHARACTERS) / chunk.length);
  } while (from < rows);
}

export function readTable(option: "input" | "data", path: string): SourceFile {
  const bytes = disk.read(existingPath(path));
  if (!bytes) throw usageError(`--${option} takes a CSV file, which ${path} is not`);
  return { path, text: new TextDecoder().decode(bytes) };
}

/** It replays the job's recording, if there is one and no table takes its place. */
export function startRun(job: Job, { strict, quick, variable, output }: Options, input?: SourceFile): Run {
  const live = input !== undefined || job.settings.recording !== undefined;
  const model = job.engine.compile(job.model, job.parameters, { strict, live, grabbing: input === undefined });
  report(model.diagnostics);
  // Unless its variables are named, a MAT file also holds derivatives.
  const publicOutputs = variable === undefined && !isMatFile(output);
  return model.start(job.settings, { quick, outputs: variable, publicOutputs, onlyOutputs: true, input });
}

export async function simulate(paths: string[], options: Options): Promise<void> {
  const input = options.input === undefined ? undefined : readTable("input", options.input);
  const job = await loadJob(paths, options);
  const run = startRun(job, options, input);
  const ready = performance.now();
  const { rows, confirmation } = finish(run);
  await writeOutput(
    options.output,
    isMatFile(options.output) ? matChunks(run, options) : csvChunks(run, options, rows),
  );
  report(await saveModelFiles(run, options));
  if (options.stats === undefined) return;

  const { codeBytes, totalEvaluations, ...counts } = run.statistics();
  const stats = {
    ...counts,
    total_evaluations: totalEvaluations,
    confirmed: confirmation?.confirmed ?? false,
    error_estimate: confirmation?.errorEstimate ?? 1,
    confirmed_until: confirmation?.until ?? run.settings.startTime,
    code_bytes: codeBytes,
    compile_s: (ready - job.began) / 1000,
    simulate_s: (performance.now() - ready) / 1000,
  };
  await writeOutput(options.stats, [`${JSON.stringify(stats, null, 2)}\n`]);
}
