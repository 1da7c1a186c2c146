// The plate's generated right-hand side against the same loop in C.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND } from "../../wasm-bindings/scripts/steps.js";
import { isInstalled, RESULT, SCRATCH, show, timed } from "./measure.js";

const SIDE = 300;

/**
 * Samples a real run with V8's profiler, which knows the generated routines by name.
 * @returns {number} Seconds for each evaluation.
 */
function timeGenerated() {
  const json = join(SCRATCH, "stats.json");
  const profiler = ["--cpu-prof", `--cpu-prof-dir=${SCRATCH}`, "--cpu-prof-name=plate.cpuprofile"];
  const model = ["engine/bench/Plate.mo", `--set=n=${SIDE}`, "--stop-time=10", "--interval=10", "--variable=T[1,1]"];
  // One pass, since the profile covers all passes and `evaluations` only the last.
  timed([process.execPath, ...profiler, COMMAND, "simulate", ...model, "--quick", "--output", RESULT, "--stats", json]);
  /** @type {import("node:inspector").Profiler.Profile} */
  const { nodes, samples = [], timeDeltas = [] } = JSON.parse(readFileSync(join(SCRATCH, "plate.cpuprofile"), "utf8"));
  const wanted = new Set(
    nodes.filter((node) => /^\$?derivatives$/.test(node.callFrame.functionName)).map(({ id }) => id),
  );
  const microseconds = samples.reduce((sum, id, k) => sum + (wanted.has(id) ? (timeDeltas[k] ?? 0) : 0), 0);
  return microseconds > 0 ? microseconds / 1e6 / JSON.parse(readFileSync(json, "utf8")).evaluations : Number.NaN;
}

/** @returns {void} */
export function stencil() {
  const generated = timeGenerated();
  show(`n = ${SIDE}: generated code`, generated * 1e6, "µs");
  if (!isInstalled("gcc")) return;
  const program = join(SCRATCH, "plate");
  timed(["gcc", "-O2", "engine/bench/plate.c", "-o", program]);
  const native = Number(timed([program, String(SIDE), "3000"]).output);
  show("gcc -O2", native * 1e6, "µs");
  show("ratio", generated / native, "", 1.5);
}
