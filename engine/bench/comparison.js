// Orrery beside OpenModelica: the same models, tolerances and outputs.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { isInstalled, measure, RESULT, show, timed } from "./measure.js";
import { runOpenModelica } from "./openmodelica.js";

/**
 * @typedef {object} Case
 * @property {string} model
 * @property {string} [file] Without one, the model is the library's.
 * @property {boolean} [plain] It uses no library.
 * @property {boolean} [headline] It counts in the ratio of whole commands.
 * @property {Record<string, number>} [changes]
 * @property {number} stopTime
 * @property {number} intervals
 * @property {number} tolerance
 * @property {string[]} variables
 */
/** @typedef {{ compile_s: number, simulate_s: number, whole_s: number, megabytes: number, csv: string }} Figures */

const MECHANICS = "Modelica.Mechanics";

/** @type {Case[]} */
export const CASES = [
  {
    model: "BouncingBall",
    file: "examples/events/BouncingBall.mo",
    ...{ stopTime: 7, intervals: 700, tolerance: 1e-6, variables: ["h"] },
  },
  {
    model: "MotorServo",
    file: "examples/control/MotorServo.mo",
    ...{ stopTime: 3, intervals: 500, tolerance: 1e-6, variables: ["arm.phi", "coil.i"] },
  },
  {
    model: `${MECHANICS}.Rotational.Examples.CoupledClutches`,
    ...{ stopTime: 1.5, intervals: 1500, tolerance: 1e-6, variables: ["J1.w", "J4.w"] },
  },
  {
    model: "SliderCrank",
    file: "examples/mechanics/SliderCrank.mo",
    headline: true,
    ...{ stopTime: 4, intervals: 800, tolerance: 1e-8, variables: ["guide.s", "bearing.w"] },
  },
  {
    model: "Plate",
    file: "engine/bench/Plate.mo",
    plain: true,
    ...{ stopTime: 30, intervals: 30, tolerance: 1e-6, variables: ["T[1,30]", "T[15,15]"] },
  },
  {
    model: "PendulumWave",
    file: "examples/mechanics/PendulumWave.mo",
    headline: true,
    changes: { n: 10, cycle: 54, swings: 60, release: 0.5 },
    ...{ stopTime: 54, intervals: 6000, tolerance: 1e-12 },
    variables: Array.from({ length: 10 }, (_, k) => `pendulum[${k + 1}].pivot.phi`),
  },
  {
    model: `${MECHANICS}.MultiBody.Examples.Systems.RobotR3.FullRobot`,
    headline: true,
    ...{ stopTime: 1.85, intervals: 1850, tolerance: 1e-6, variables: ["mechanics.r1.phi", "mechanics.r2.w"] },
  },
  {
    model: `${MECHANICS}.MultiBody.Examples.Loops.EngineV6`,
    ...{ stopTime: 1.01, intervals: 5050, tolerance: 1e-6, variables: ["load.w", "filter.y"] },
  },
];

/**
 * The variables at each point of the output grid that is not also an event's.
 * @param {string} csv
 * @param {Case} job
 * @returns {Map<number, number[]>}
 */
function readGrid(csv, { stopTime, intervals, variables }) {
  /** @type {Record<string, number>[]} */
  const rows = Papa.parse(readFileSync(csv, "utf8"), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  const places = rows.map((row) => ((row.time ?? Number.NaN) * intervals) / stopTime);
  const isNear = (/** @type {number | undefined} */ a, /** @type {number} */ b) =>
    Math.abs((a ?? Number.NaN) - b) < 1e-7;
  const grid = new Map();
  for (const [k, place] of places.entries()) {
    if (!isNear(Math.round(place), place) || isNear(places[k - 1], place) || isNear(places[k + 1], place)) continue;
    grid.set(
      Math.round(place),
      variables.map((name) => rows[k]?.[name]),
    );
  }
  return grid;
}

/**
 * The largest difference in any variable, as a fraction of that variable's largest magnitude.
 * @param {Map<number, number[]>} result
 * @param {Map<number, number[]>} reference
 * @returns {number}
 */
function largestError(result, reference) {
  const pairs = [...reference].filter(([k]) => result.has(k)).map(([k, values]) => [values, result.get(k) ?? []]);
  const errors = (pairs[0]?.[0] ?? [Number.NaN]).map((_, v) => {
    const columns = pairs.map(([right, found]) => [right?.[v] ?? Number.NaN, found?.[v] ?? Number.NaN]);
    const size = Math.max(...columns.map(([right = 0]) => Math.abs(right)));
    return Math.max(...columns.map(([right = 0, found = 0]) => Math.abs(found - right))) / size;
  });
  return Math.max(...errors);
}

/**
 * @param {Case} job
 * @param {string | undefined} library
 * @param {number} repeats
 * @param {boolean} isQuick
 * @returns {Figures}
 */
function runOrrery(
  { file, model, changes = {}, stopTime, intervals, tolerance, variables },
  library,
  repeats,
  isQuick,
) {
  const figure = measure(
    [
      ...(file ? [file] : []),
      ...(library ? ["--library", library] : []),
      ...[`--model=${model}`, `--stop-time=${stopTime}`, `--interval=${stopTime / intervals}`],
      ...[`--tolerance=${tolerance}`, ...(isQuick ? ["--quick"] : [])],
      ...Object.entries(changes).map(([name, value]) => `--set=${name}=${value}`),
      ...variables.map((name) => `--variable=${name}`),
    ],
    repeats,
  );
  return {
    compile_s: figure("compile_s"),
    simulate_s: figure("simulate_s"),
    whole_s: figure("whole_s"),
    megabytes: figure("megabytes"),
    csv: RESULT,
  };
}

/**
 * The seconds that an engine takes to compile the model again, in the first edits and in later ones.
 * @param {Case} job
 * @param {string | undefined} library
 * @returns {{ first: number, later: number }}
 */
export const recompile = (job, library) =>
  JSON.parse(timed([process.execPath, "engine/bench/recompile.js", JSON.stringify({ ...job, library })]).output);

/**
 * @param {number[]} values
 * @returns {number}
 */
const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * Prints a Markdown table. `ORRERY_MSL` names the folder that holds the Modelica Standard Library 4.
 * @returns {void}
 */
export function compare() {
  const msl = process.env.ORRERY_MSL;
  const hasPeer = isInstalled("omc");
  if (!msl) console.log("  Set ORRERY_MSL to the folder of the Modelica Standard Library 4 to include its models.");
  if (!hasPeer) console.log("  Put omc on PATH to compare with OpenModelica.");
  const columns = [
    ...["Model", "Compile, s", "Ratio", "Warm recompile, s", "Simulate quickly, s", "Ratio", "Error"],
    ...["With confirmation, s", "Ratio", "Error", "Whole command, s", "Ratio", "Memory, MB"],
  ];
  console.log(`| ${columns.join(" | ")} |\n|${"---|".repeat(columns.length)}`);
  const ratios = [];
  for (const job of CASES.filter(({ file }) => file || msl)) {
    const library = job.plain ? undefined : msl;
    const tight = { ...job, tolerance: Math.max(job.tolerance * 1e-4, 1e-15) };
    const reference = readGrid(runOrrery(tight, library, 1, true).csv, job);
    const errorOf = (/** @type {Figures} */ { csv }) => largestError(readGrid(csv, job), reference).toExponential(0);
    // Each run writes over the result of the one before.
    const quick = runOrrery(job, library, 3, true);
    const quickError = errorOf(quick);
    const ours = runOrrery(job, library, 3, false);
    const warm = recompile(job, library).first;
    const peer = hasPeer && (msl || job.plain) ? runOpenModelica(job, library) : undefined;
    const both = (/** @type {(figures: Figures) => string | number} */ cell) =>
      peer ? `${cell(ours)} / ${cell(peer)}` : cell(ours);
    const name = job.model.split(".").at(-1);
    const ratio = peer && {
      whole: peer.whole_s / ours.whole_s,
      compile: peer.compile_s / ours.compile_s,
      quick: peer.simulate_s / quick.simulate_s,
      confirming: peer.simulate_s / ours.simulate_s,
    };
    if (ratio) ratios.push({ ...ratio, name, headline: job.headline, isLong: peer.simulate_s > 0.1 });
    const cells = [
      name,
      both(({ compile_s }) => compile_s.toPrecision(3)),
      ratio?.compile.toFixed(0),
      warm.toPrecision(3),
      [quick, peer].flatMap((figures) => figures?.simulate_s.toPrecision(3) ?? []).join(" / "),
      ratio?.quick.toFixed(1),
      peer ? `${quickError} / ${errorOf(peer)}` : quickError,
      ours.simulate_s.toPrecision(3),
      ratio?.confirming.toFixed(1),
      errorOf(ours),
      both(({ whole_s }) => whole_s.toPrecision(3)),
      ratio?.whole.toFixed(0),
      both(({ megabytes }) => megabytes),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
  if (!hasPeer || !msl) return;
  const wholes = ratios.filter(({ headline }) => headline).map(({ whole }) => whole);
  const long = ratios.filter(({ isLong }) => isLong);
  const [quickly, confirming] = [long.map(({ quick }) => quick), long.map(({ confirming }) => confirming)];
  const quickByName = new Map(ratios.map(({ name, quick }) => [name, quick]));
  console.log("  The wave, the slider-crank and the robot, with confirmation:");
  show("whole command against OpenModelica's", geometricMean(wholes), "times", { atLeast: 40 });
  console.log("  A small model with many events:");
  show("CoupledClutches with --quick", quickByName.get("CoupledClutches") ?? Number.NaN, "times", { atLeast: 2 });
  console.log("  Where OpenModelica simulates for over 0.1 s:");
  show("with --quick, geometric mean", geometricMean(quickly), "times", { atLeast: 10 });
  show("with confirmation, geometric mean", geometricMean(confirming), "times", { atLeast: 5 });
  show("the least with --quick", Math.min(...quickly), "times", { atLeast: 1 });
  show("the pendulum wave with --quick", quickByName.get("PendulumWave") ?? Number.NaN, "times", { atLeast: 7 });
}
