// Fits and samples the motor servo, through the API and the command, beside OpenModelica's executable.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { isInstalled, median, ORRERY, SCRATCH, show, timed } from "./measure.js";
import { buildWithOpenModelica } from "./openmodelica.js";

const FILE = "examples/control/MotorServo.mo";
const TRUTH = { gain: 55, Ti: 0.18, "arm.J": 0.07 };
const RUNS = 1000;
const POINTS = 500;
const SPREADS = [
  { name: "gain", mean: 40, deviation: 2 },
  { name: "winding.R", mean: 2, deviation: 0.1 },
  { name: "arm.J", mean: 0.05, deviation: 0.005 },
];

/** @typedef {import("../../wasm-bindings/api/index.ts").Engine} Engine */

/**
 * The median of five, in seconds.
 * @param {(round: number) => unknown} work
 * @returns {number}
 */
function seconds(work) {
  const once = (/** @type {number} */ round) => {
    const began = performance.now();
    work(round);
    return (performance.now() - began) / 1000;
  };
  return median([0, 1, 2, 3, 4].map(once));
}

/**
 * @template Answer
 * @param {import("../../wasm-bindings/api/index.ts").Study<Answer>} study
 * @returns {Answer}
 */
function confirmedAnswer(study) {
  const { answer, confirmed } = study.advance();
  study.dispose();
  return answer && confirmed ? answer : stop("A study was not confirmed.");
}

/**
 * The angle at the true parameters, with noise of 0.005 rad.
 * @param {Engine} engine
 * @returns {string}
 */
function measuredAngle(engine) {
  const parameters = Object.fromEntries(Object.entries(TRUTH).map(([name, value]) => [name, `${value}`]));
  const run = engine.compile(undefined, parameters).start({ interval: 3 / (POINTS - 1) });
  run.advance();
  let state = 1;
  const noise = (/** @type {string} */ angle) => {
    state = (state * 48271) % 2147483647;
    return `${Number(angle) + 0.005 * Math.sqrt(12) * (state / 2147483647 - 0.5)}`;
  };
  return run.csv(["arm.phi"], { even: true }).replace(/(?<=,)[-\d].*/g, noise);
}

/**
 * Seconds for each run of its compiled executable, with these parameters overridden.
 * @param {string} library
 * @param {number} intervals
 * @param {string[]} overrides
 * @returns {number}
 */
function timeOpenModelica(library, intervals, overrides) {
  const job = { file: FILE, model: "MotorServo", stopTime: 3, intervals, tolerance: 1e-6, variables: ["arm.phi"] };
  const { program, options } = buildWithOpenModelica(job, library);
  const began = performance.now();
  for (const override of overrides) {
    if (spawnSync(program, [`-override=${override}`], options).status !== 0) stop("OpenModelica's run failed.");
  }
  return (performance.now() - began) / 1000 / overrides.length;
}

/** @returns {Promise<void>} */
export async function studies() {
  /** @type {typeof import("../../wasm-bindings/api/index.ts")} */
  const { loadEngine } = await import(pathToFileURL(join(ROOT, "wasm-bindings/dist/index.js")).href);
  const engine = await loadEngine();
  engine.setFiles([{ path: FILE, text: readFileSync(join(ROOT, FILE), "utf8") }]);

  const data = { path: join(SCRATCH, "angle.csv"), text: measuredAngle(engine) };
  writeFileSync(data.path, data.text);
  const vary = Object.keys(TRUTH).map((name) => ({ name }));
  const fitting = seconds(() => {
    for (const [k, { value, standardError = 0 }] of confirmedAnswer(
      engine.fit({ vary, experiments: [{ data }] }),
    ).parameters.entries())
      if (Math.abs(value - (Object.values(TRUTH)[k] ?? 0)) > 4 * standardError) stop("The fit has missed the truth.");
  });
  show(`fit three parameters to ${POINTS} points: API`, fitting, "s", 0.2);
  const fitCommand = [...ORRERY, "fit", FILE, "--data", data.path, ...vary.flatMap(({ name }) => ["--vary", name])];
  show(
    "the same: whole command",
    seconds(() => timed(fitCommand)),
    "s",
  );

  const spreads = SPREADS.map((spread) => ({ ...spread, distribution: /** @type {const} */ ("normal") }));
  const measurements = [{ measure: /** @type {const} */ ("final value"), variable: "arm.phi" }];
  const sampling = seconds(() => confirmedAnswer(engine.sample({ vary: spreads, runs: RUNS, measurements })));
  show(`${RUNS} runs: API`, sampling, "s", 0.5);
  const drawn = SPREADS.flatMap(({ name, mean, deviation }) => ["--vary", `${name}=normal(${mean},${deviation})`]);
  const sampleCommand = [...ORRERY, "sample", FILE, ...drawn, "--runs", `${RUNS}`, "--variable", "arm.phi"];
  const sampledByCommand = seconds(() => timed(sampleCommand));
  show("the same: whole command", sampledByCommand, "s");

  const band = seconds((round) => {
    const study = engine.sample({ vary: spreads, runs: 100, curves: ["arm.phi"] }, undefined, { Ti: `0.2${round}` });
    while (!study.advance(1000).confirming);
    study.dispose();
  });
  show("a band of 100 runs, until it shows: API", 1000 * band, "ms", 100);

  const library = process.env.ORRERY_MSL;
  if (!library || !isInstalled("omc")) return;
  const rows = timed(sampleCommand).output.trim().split("\n").slice(1);
  const overrides = rows.map((row) => SPREADS.map(({ name }, k) => `${name}=${row.split(",")[k]}`).join());
  const theirs = RUNS * timeOpenModelica(library, 1, overrides);
  show(`the same ${RUNS} runs: OpenModelica's executable`, theirs, "s");
  show("the API is faster by", theirs / sampling, "times", { atLeast: 20 });
  show("the whole command is faster by", theirs / sampledByCommand, "times", { atLeast: 20 });
}
