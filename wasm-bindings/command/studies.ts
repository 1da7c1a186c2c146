// The commands that fit, optimise, sample and map a model, and give its sensitivities.
import { diagnostic } from "../api/errors.ts";
import type { Fit, StudyQuestion } from "../api/index.ts";
import { numberOption, type Options, usageError } from "./arguments.ts";
import { writeOutput } from "./disk.ts";
import { type Job, loadJob } from "./inputs.ts";
import { readTable, report } from "./models.ts";
import { axisOf, distributionOf, limitOf, measurementIn, requireSome, variedOf } from "./study-options.ts";
import { complete, completeShared, type Outcome } from "./study-runs.ts";
import { figure, section } from "./text.ts";

async function load(paths: string[], options: Options): Promise<Job & { common: StudyQuestion }> {
  const input = options.input === undefined ? undefined : readTable("input", options.input);
  const job = await loadJob(paths, options);
  return { ...job, common: { settings: job.settings, quick: options.quick, input } };
}

/** A cell stays empty where a run has failed or lacks the measure. */
function* csvOf(headings: string[], columns: ArrayLike<number>[]): Generator<string> {
  const ROWS_IN_CHUNK = 1000;
  yield `${headings.map((heading) => `"${heading.replaceAll('"', '""')}"`).join(",")}\n`;
  const line = (row: number): string => `${columns.map((column) => (Number.isNaN(column[row]) ? "" : column[row]))}\n`;
  for (let from = 0, rows = columns[0]?.length ?? 0; from < rows; from += ROWS_IN_CHUNK)
    yield Array.from({ length: Math.min(ROWS_IN_CHUNK, rows - from) }, (_, k) => line(from + k)).join("");
}

function jsonOf(fields: object, { runs, failedRuns, confirmed }: Outcome<unknown>): string[] {
  return [`${JSON.stringify({ ...fields, runs, failed_runs: failedRuns, confirmed })}\n`];
}

const textOf = (sections: string[][], remarks: string[]): string[] => [
  `${[...sections.flat(), ...remarks].join("\n").trimEnd()}\n`,
];
const short = (value: number): string => String(Number(value.toPrecision(3)));

function describeFit({ parameters, correlations, signals, remarks }: Fit, files: string[]): string[] {
  const estimates = parameters.map(({ name, value, standardError, interval }) => [
    name,
    figure(value),
    standardError === undefined ? "" : short(standardError),
    interval?.map(figure).join(" to ") ?? "",
  ]);
  const pairs = correlations.flatMap((row, a) =>
    row.flatMap((value, b) =>
      b > a && value !== null ? [[`${parameters[a]?.name}, ${parameters[b]?.name}`, value.toFixed(3)]] : [],
    ),
  );
  const residuals = signals.map(({ variable, experiment, rms }) => [variable, short(rms), files[experiment] ?? ""]);
  return textOf(
    [
      section("Parameters", [["", "value", "standard error", "95 % interval"], ...estimates]),
      section("Correlations", pairs),
      section("RMS of the residuals", residuals),
    ],
    remarks,
  );
}

export async function fit(paths: string[], options: Options): Promise<void> {
  const vary = requireSome("vary", options.vary).map(variedOf);
  const files = requireSome("data", options.data);
  const experiments = files.map((path) => ({ data: readTable("data", path) }));
  const { engine, model, parameters, common } = await load(paths, options);
  const outcome = complete(engine.fit({ ...common, vary, experiments }, model, parameters));
  const { answer } = outcome;
  if (!options.json) return writeOutput(options.output, describeFit(answer, files));
  const estimates = answer.parameters.map(({ name, value, standardError = null, interval = null, atBound }) => [
    name,
    { value, standard_error: standardError, interval, at_bound: atBound },
  ]);
  const { rms, correlations, starts, remarks } = answer;
  const signals = answer.signals.map(({ variable, experiment, rms }) => ({ file: files[experiment], variable, rms }));
  const fields = { parameters: Object.fromEntries(estimates), rms, correlations, signals, starts, remarks };
  await writeOutput(options.output, jsonOf(fields, outcome));
}

export async function optimize(paths: string[], options: Options): Promise<void> {
  const reading = options.minimize ?? options.maximize;
  const maximize = options.maximize !== undefined;
  if (reading === undefined || (maximize && options.minimize !== undefined))
    throw usageError("give one of --minimize and --maximize; see orrery --help");
  const goal = measurementIn(reading, options);
  const vary = requireSome("vary", options.vary).map(variedOf);
  const limitTexts = options.limit ?? [];
  const limits = limitTexts.map((text) => limitOf(text, options));
  const { engine, model, parameters, common } = await load(paths, options);
  const outcome = complete(engine.optimize({ ...common, vary, goal, maximize, limits }, model, parameters));
  const { value, before, remarks, ...answer } = outcome.answer;
  const kept = answer.limits.map((limit, k) => ({ limit: limitTexts[k] ?? "", ...limit }));
  const unmet = kept.filter(({ met }) => !met).map(({ limit }) => `the limit "${limit}" is not met`);
  report(unmet.map((message) => diagnostic("warning", "run", "limit-not-met", message)));
  if (options.json) {
    const found = answer.parameters.map(({ name, value, atBound }) => [name, { value, at_bound: atBound }]);
    const best = { [maximize ? "maximum" : "minimum"]: value };
    const fields = { parameters: Object.fromEntries(found), ...best, before, limits: kept, remarks };
    return writeOutput(options.output, jsonOf(fields, outcome));
  }
  const was = before === null ? "" : `(it was ${figure(before)})`;
  const sections = [
    section(
      "Parameters",
      answer.parameters.map(({ name, value }) => [name, figure(value)]),
    ),
    section(maximize ? "Maximum" : "Minimum", [[reading, figure(value), was]]),
    section(
      "Limits",
      kept.map(({ limit, value, met }) => [limit, figure(value), met ? "met" : "not met"]),
    ),
  ];
  await writeOutput(options.output, textOf(sections, remarks));
}

export async function sample(paths: string[], options: Options): Promise<void> {
  const vary = requireSome("vary", options.vary).map(distributionOf);
  if (options.runs === undefined) throw usageError("give the number of --runs; see orrery --help");
  const runs = numberOption("runs", options.runs);
  const seed = options.seed === undefined ? undefined : numberOption("seed", options.seed);
  const limits = (options.limit ?? []).map((text) => limitOf(text, options));
  const readings = [...new Set([...(options.variable ?? []), ...limits.map(({ reading }) => reading)])];
  if (readings.length === 0) requireSome("variable", undefined);
  const measurements = [...readings.map((text) => measurementIn(text, options)), ...limits];
  const { engine, model, parameters, common } = await load(paths, options);
  const study = engine.sample({ ...common, vary, runs, seed, measurements }, model, parameters);
  const { answer } = await completeShared(study);
  const columns = [...answer.parameters, ...answer.spreads.slice(0, readings.length).map(({ values }) => values)];
  await writeOutput(options.output, csvOf([...vary.map(({ name }) => name), ...readings], columns));
  const percent = (share: number): string => (100 * share).toFixed(1);
  for (const [k, { meets }] of answer.spreads.slice(readings.length).entries()) {
    if (!meets) continue;
    const interval = `${meets.interval.map(percent).join(" to ")} % with 95 % confidence`;
    const message = `${percent(meets.share)} % of the runs meet "${options.limit?.[k]}" (${interval})`;
    report([diagnostic("note", "run", "share", message)]);
  }
}

export async function map(paths: string[], options: Options): Promise<void> {
  const [x, y, ...others] = (options.vary ?? []).map(axisOf);
  const [reading, ...more] = options.variable ?? [];
  if (!x || !y || reading === undefined || others.length + more.length > 0)
    throw usageError("map takes two --vary and one --variable; see orrery --help");
  const measurement = measurementIn(reading, options);
  const { engine, model, parameters, common } = await load(paths, options);
  const { answer } = await completeShared(engine.map({ ...common, x, y, measurement }, model, parameters));
  const xs = answer.values.map((_, run) => answer.x[run % x.count] ?? Number.NaN);
  const ys = answer.values.map((_, run) => answer.y[Math.floor(run / x.count)] ?? Number.NaN);
  await writeOutput(options.output, csvOf([x.name, y.name, reading], [xs, ys, answer.values]));
}

export async function sensitivity(paths: string[], options: Options): Promise<void> {
  const variables = requireSome("variable", options.variable);
  const { engine, model, parameters, common } = await load(paths, options);
  const outcome = complete(engine.sensitivities({ ...common, variables, parameters: options.vary }, model, parameters));
  const { time, sensitivities, exact } = outcome.answer;
  if (options.json) {
    const plain = sensitivities.map((each) => ({ ...each, slopes: [...each.slopes] }));
    return writeOutput(options.output, jsonOf({ time: [...time], sensitivities: plain, exact }, outcome));
  }
  const headings = sensitivities.map(({ variable, parameter }) => `d(${variable})/d(${parameter})`);
  await writeOutput(options.output, csvOf(["time", ...headings], [time, ...sensitivities.map(({ slopes }) => slopes)]));
}
