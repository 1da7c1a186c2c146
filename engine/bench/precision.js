// Work against precision: what each solver spends at each tolerance, and how near it comes to the true solution.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { simulate } from "../suites/simulation.js";
import { readCurves, valueAt } from "../suites/trajectory.js";
import { isInstalled, ORRERY, show } from "./measure.js";
import { buildWithOpenModelica, simulateAt } from "./openmodelica.js";
import { PROBLEMS } from "./problems.js";

const FILE = "engine/bench/Precision.mo";
const INTERVALS = 500;
/** In seconds. An explicit method would take hours on a stiff model. */
const TIMEOUT = 10;
/** A confirmed run whose error is larger than this share of the range has misled its user. */
const WRONG = 0.005;

/**
 * @typedef {object} Choices
 * @property {string} [only] A regular expression for the name or kind of a model.
 * @property {string[]} [solver]
 * @property {string[]} [tolerance]
 */
/**
 * @typedef {object} Work
 * @property {import("../suites/trajectory.js").Curve} [curve] Missing if the run failed.
 * @property {boolean} timedOut
 * @property {number} seconds
 * @property {number} evaluations
 * @property {unknown} [confirmed]
 */
/** @typedef {[label: string, run: (tolerance: string) => Work | Promise<Work>]} Method */

/**
 * @param {import("./problems.js").Problem} problem
 * @param {string} solver
 * @param {boolean} isQuick
 * @returns {Method}
 */
function orrery({ name, stopTime, variable }, solver, isQuick) {
  const args = [
    ...[join(ROOT, FILE), "--model", `Precision.${name}`, "--variable", variable, "--solver", solver],
    ...["--stop-time", String(stopTime), "--interval", String(stopTime / INTERVALS), ...(isQuick ? ["--quick"] : [])],
  ];
  return [
    `${solver}, ${isQuick ? "quick" : "confirming"}`,
    async (tolerance) => {
      const { exit, messages, curves, stats } = await simulate(ORRERY, [...args, "--tolerance", tolerance], TIMEOUT);
      if (exit !== 0 && exit !== 3 && exit !== "timeout") stop(`${name} ended with ${exit}:\n${messages}`);
      return {
        ...{ curve: curves.get(variable), timedOut: exit === "timeout" },
        ...{ seconds: Number(stats.simulate_s), evaluations: Number(stats.evaluations) },
        confirmed: isQuick ? undefined : stats.confirmed,
      };
    },
  ];
}

/**
 * @param {import("./problems.js").Problem} problem
 * @returns {Method}
 */
function openModelica({ name, stopTime, variable }) {
  const job = { model: `Precision.${name}`, file: FILE, stopTime, intervals: INTERVALS, variables: [variable] };
  const build = buildWithOpenModelica({ ...job, tolerance: 1e-6 }, undefined);
  return [
    "OpenModelica",
    (tolerance) => {
      const { succeeded, ...work } = simulateAt(build, tolerance, TIMEOUT);
      return { ...work, curve: succeeded ? readCurves(readFileSync(build.csv, "utf8")).get(variable) : undefined };
    },
  ];
}

/**
 * @param {import("./problems.js").Problem} problem
 * @returns {(curve: import("../suites/trajectory.js").Curve) => number} The largest error, as a share of the range.
 */
function errorMeasure({ stopTime, solution }) {
  const times = Array.from({ length: INTERVALS + 1 }, (_, k) => (k * stopTime) / INTERVALS);
  const exact = solution(times);
  const range = Math.max(...exact) - Math.min(...exact);
  return (curve) => Math.max(...exact.map((value, k) => Math.abs(valueAt(curve, times[k] ?? 0) - value))) / range;
}

/**
 * Prints a Markdown table for each model, with a row for each method and a column for each tolerance.
 * @param {Choices} choices
 * @returns {Promise<void>}
 */
export async function precision({
  only = "",
  solver: solvers = ["auto", "adams", "bdf", "ida", "rk-like"],
  tolerance: tolerances = ["1e-4", "1e-6", "1e-8", "1e-10"],
}) {
  const problems = PROBLEMS.filter(({ name, kind }) => [name, kind].some((word) => new RegExp(only).test(word)));
  if (problems.length === 0)
    stop(`The models are ${PROBLEMS.map(({ name, kind }) => `${name} (${kind})`).join(", ")}.`);
  const hasPeer = isInstalled("omc");
  if (!hasPeer) console.log("  Put omc on PATH to compare with OpenModelica.");
  console.log("  Each cell has the error as a share of the range, the time to simulate, and the evaluations.");
  let misleading = 0;
  for (const problem of problems) {
    const errorOf = errorMeasure(problem);
    const methods = solvers.flatMap((solver) => [orrery(problem, solver, true), orrery(problem, solver, false)]);
    if (hasPeer) methods.push(openModelica(problem));
    console.log(`\n| ${problem.name} (${problem.kind}) | ${tolerances.join(" | ")} |`);
    console.log(`|---|${"---|".repeat(tolerances.length)}`);
    for (const [label, run] of methods) {
      const cells = [];
      for (const tolerance of tolerances) {
        const { curve, timedOut, seconds, evaluations, confirmed } = await run(tolerance);
        const error = curve ? errorOf(curve) : Number.NaN;
        const isMisleading = confirmed === true && !(error <= WRONG);
        if (isMisleading) misleading++;
        const remark = isMisleading ? ", WRONG" : confirmed === false ? ", unconfirmed" : "";
        if (curve) cells.push(`${error.toExponential(0)}, ${(1000 * seconds).toFixed(0)} ms, ${evaluations}${remark}`);
        else cells.push(timedOut ? `over ${TIMEOUT} s` : "failed");
        // The tighter tolerances would take longer still.
        if (timedOut) break;
      }
      console.log(`| ${label} | ${cells.join(" | ")} |`);
    }
  }
  console.log();
  show("runs that are confirmed and wrong", misleading, "", 1);
}
