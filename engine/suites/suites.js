// npm run suites -- SUITE FOLDER [OPTION…]: scores the built command on a public suite, against a baseline.
import { existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { stop } from "../../wasm-bindings/scripts/shell.js";
import { COMMAND } from "../../wasm-bindings/scripts/steps.js";
import { changes, readBaseline, writeBaseline } from "./baseline.js";
import { complianceTests, sampledExamples, standardExamples } from "./cases.js";
import { sharedComponents } from "./components/differential.js";
import { simulate } from "./simulation.js";

const USAGE = `Usage: npm run suites -- msl RESULTS --library MSL
       npm run suites -- compliance PACKAGE
       npm run suites -- references PACKAGE [--library PATH]…
       npm run suites -- components MSL [--draws N] [--seed TEXT]
Options: --only REGEX, --every N, --from K, --jobs N, --timeout SECONDS, --command PROGRAM, --report FILE,
         --baseline FILE, --update. See docs/building.md.`;

/** @typedef {import("./cases.js").Cases} Cases */
/** @type {Record<string, (...args: Parameters<typeof sharedComponents>) => Cases | Promise<Cases>>} */
const SUITES = {
  msl: standardExamples,
  compliance: complianceTests,
  references: sampledExamples,
  components: sharedComponents,
};

/**
 * @typedef {object} Score
 * @property {import("./baseline.js").Verdict} verdict
 * @property {string} note Why it fails.
 * @property {number} seconds
 * @property {string[]} warnings
 * @property {Record<string, unknown>} stats
 */

async function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      library: { type: "string", multiple: true, default: [] },
      only: { type: "string", default: "" },
      every: { type: "string", default: "1" },
      from: { type: "string", default: "0" },
      jobs: { type: "string", default: "2" },
      timeout: { type: "string", default: "120" },
      draws: { type: "string", default: "12" },
      seed: { type: "string", default: "1" },
      command: { type: "string" },
      report: { type: "string" },
      baseline: { type: "string" },
      update: { type: "boolean" },
    },
  });
  const [suite = "", folder] = positionals;
  const find = SUITES[suite];
  if (!find || !folder || positionals.length > 2) throw new Error("Name one suite and its folder.");
  if (suite === "msl" && values.library.length === 0) throw new Error("Name the standard library with --library.");
  const absent = [folder, ...values.library].find((path) => !existsSync(path));
  if (absent) throw new Error(`There is no ${absent}.`);
  if (!values.command && !existsSync(COMMAND)) throw new Error("Run `npm run build` first.");
  const whole = (/** @type {"every" | "from" | "jobs" | "timeout" | "draws"} */ name, /** @type {number} */ least) => {
    if (/^\d+$/.test(values[name]) && Number(values[name]) >= least) return Number(values[name]);
    throw new Error(`--${name} takes a whole number, ${least} or more.`);
  };
  const title = suite === "references" ? basename(resolve(folder)) : suite;
  const timeout = whole("timeout", 1);
  const cases = await find(folder, { ...values, timeout, draws: whole("draws", 0) });
  return {
    ...values,
    ...{ suite, title, cases, only: new RegExp(values.only) },
    ...{ every: whole("every", 1), from: whole("from", 0), jobs: whole("jobs", 1), timeout },
    command: values.command ? [values.command] : [process.execPath, COMMAND],
    baseline: values.baseline ?? join(import.meta.dirname, "baselines", `${title}.json`),
  };
}

/** @typedef {Awaited<ReturnType<typeof readOptions>>} Options */

/**
 * @param {string} name
 * @param {Options} options
 * @returns {Promise<Score>}
 */
async function score(name, { cases, command, library, timeout }) {
  const trial = cases.get(name)?.();
  if (!trial) return { verdict: "fail", note: "not in the folder", seconds: 0, warnings: [], stats: {} };
  if ("judge" in trial) {
    const began = performance.now();
    const { note, stats } = trial.judge();
    return { verdict: note ? "fail" : "pass", note, seconds: (performance.now() - began) / 1000, warnings: [], stats };
  }
  const run = await simulate(command, [...trial.args, ...library.flatMap((path) => ["--library", path])], timeout);
  if (run.exit === "ENOENT" || run.exit === "EACCES") stop(`Cannot run ${command[0]}.`);
  const note = trial.fault(run) ?? "";
  const warnings = [...run.messages.matchAll(/\bwarning: (.*)/g)].map(([, text = ""]) => text);
  return { verdict: note ? "fail" : "pass", note, seconds: run.seconds, warnings, stats: run.stats };
}

/**
 * Prints a line for each model as it ends.
 * @param {string[]} names
 * @param {Options} options
 * @returns {Promise<[string, Score][]>} In the order of the names.
 */
async function scoreAll(names, options) {
  /** @type {[string, Score][]} */
  const scores = [];
  const queue = names.entries();
  const worker = async () => {
    for (const [place, name] of queue) {
      const found = await score(name, options);
      scores[place] = [name, found];
      const line = `${found.verdict === "pass" ? "ok  " : "FAIL"} ${name} (${found.seconds.toFixed(1)} s) ${found.note}`;
      console.log(line.trimEnd());
    }
  };
  await Promise.all(Array.from({ length: options.jobs }, worker));
  return scores;
}

/**
 * @param {string} label
 * @param {[string, Score][]} scores
 * @param {(score: Score) => boolean} counts
 * @returns {void}
 */
function printShare(label, scores, counts) {
  const count = scores.filter(([, found]) => counts(found)).length;
  if (scores.length > 0)
    console.log(`${label}: ${count} of ${scores.length} (${((100 * count) / scores.length).toFixed(1)} %)`);
}

/**
 * @param {[string, Score][]} scores
 * @param {Options} options
 * @returns {void}
 */
function printTotals(scores, { suite, title }) {
  const passes = (/** @type {Score} */ { verdict }) => verdict === "pass";
  const isConfirmed = (/** @type {Score} */ { stats }) => stats.confirmed === true;
  if (suite === "compliance") {
    for (const kind of ["legal", "illegal"]) {
      const ofKind = scores.filter(([name]) => name.startsWith(kind));
      printShare(kind, ofKind, passes);
    }
  } else if (suite === "components") {
    console.log(`draws that agree: ${scores.reduce((sum, [, { stats }]) => sum + Number(stats.draws ?? 0), 0)}`);
  } else if (scores.some(([, { stats }]) => "confirmed" in stats)) {
    for (const [name, { warnings, note }] of scores.filter(([, found]) => !isConfirmed(found))) {
      const reason = warnings.find((text) => /confirm/i.test(text)) ?? (note || warnings.at(-1) || "no warning");
      console.log(`unconfirmed ${name}: ${reason}`);
    }
    printShare("confirmed", scores, isConfirmed);
  } else {
    console.log(`confirmed: 0 of ${scores.length}; no run's statistics have that key`);
  }
  printShare(title, scores, passes);
}

/**
 * @param {Options} options
 * @returns {Promise<void>}
 */
async function main(options) {
  const before = readBaseline(options.baseline);
  // The baseline's own models count too, so that one which has gone from the folder is lost.
  const names = [...new Set([...options.cases.keys(), ...Object.keys(before)])]
    .sort()
    .filter((name) => options.only.test(name))
    .filter((_, place) => place % options.every === options.from);
  if (!names.some((name) => options.cases.has(name))) stop("The folder has no model that the options select.");

  const scores = await scoreAll(names, options);
  const models = Object.fromEntries(scores);
  const now = Object.fromEntries(scores.map(([name, { verdict }]) => [name, verdict]));
  const { lost, gained } = changes(before, now);
  console.log();
  printTotals(scores, options);
  for (const name of gained) console.log(`gained ${name}`);
  for (const name of lost) console.log(`LOST ${name}: ${models[name]?.note}`);
  console.log(`${lost.length} lost, ${gained.length} gained`);

  if (options.report) writeFileSync(options.report, `${JSON.stringify({ lost, gained, models }, null, 2)}\n`);
  if (options.update) {
    const after = { ...before, ...now };
    for (const name of names) if (!options.cases.has(name)) delete after[name];
    writeBaseline(options.baseline, after);
  } else if (lost.length > 0) process.exitCode = 1;
}

/** @returns {Promise<Options>} */
async function optionsOrUsage() {
  try {
    return await readOptions();
  } catch (error) {
    return stop(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

await main(await optionsOrUsage());
