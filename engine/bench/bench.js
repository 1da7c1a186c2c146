// Measures the built command against the project's targets, and fails if one is missed.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { COMMAND } from "../../wasm-bindings/scripts/steps.js";

/** @typedef {{ states: number, code_bytes: number, compile_s: number, simulate_s: number, whole_s: number }} Stats */

const scratch = mkdtempSync(join(tmpdir(), "orrery-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Runs the command in a new process each time, and gives the median of each figure.
 * @param {string[]} args
 * @param {number} repeats
 * @returns {(figure: keyof Stats) => number}
 */
function measure(args, repeats) {
  const [csv, json] = [join(scratch, "result.csv"), join(scratch, "stats.json")];
  /** @type {Stats[]} */
  const runs = Array.from({ length: repeats }, () => {
    const began = performance.now();
    execFileSync(process.execPath, [COMMAND, "simulate", ...args, "--output", csv, "--stats", json], { cwd: ROOT });
    return { ...JSON.parse(readFileSync(json, "utf8")), whole_s: (performance.now() - began) / 1000 };
  });
  return (figure) => runs.map((run) => run[figure]).sort((a, b) => a - b)[repeats >> 1] ?? Number.NaN;
}

/**
 * @param {string} label
 * @param {number} value
 * @param {string} unit
 * @param {number} [limit]
 * @returns {void}
 */
function show(label, value, unit, limit) {
  const met = limit === undefined || value < limit;
  if (!met) process.exitCode = 1;
  const target = limit === undefined ? "" : `under ${limit}: ${met ? "met" : "MISSED"}`;
  const figure = Number.isInteger(value) ? String(value) : value.toFixed(3);
  console.log(`  ${label.padEnd(44)}${figure.padStart(10)} ${unit.padEnd(6)}${target}`.trimEnd());
}

/** @type {Record<string, () => void>} */
const BENCHMARKS = {
  start() {
    const median = measure(["engine/bench/Plate.mo", "--set", "n=2"], 5);
    show("whole command, on a tiny model", median("whole_s"), "s");
    const engine = readFileSync(join(ROOT, "wasm-bindings/dist/engine.wasm"));
    show("engine.wasm, gzipped", Math.round(gzipSync(engine).length / 1000), "kB");
  },

  wave() {
    const angles = Array.from({ length: 10 }, (_, k) => ["--variable", `pendulum[${k + 1}].pivot.phi`]).flat();
    const model = ["examples/mechanics/PendulumWave.mo", "--set", "n=10", "--set", "cycle=54", "--set", "swings=25"];
    const settings = ["--stop-time", "54", "--interval", "0.009", "--tolerance", "1e-12"];
    const median = measure([...model, "--set", "release=0.5", ...settings, ...angles], 5);
    show("states of ten pendulums", median("states"), "");
    show("compile", median("compile_s"), "s", 1);
    show("simulate 54 s at 1e-12, 6,000 points", median("simulate_s"), "s", 1);
  },

  plate() {
    const [small = 0, large = 0] = [100, 300].map((n) => {
      const median = measure(["engine/bench/Plate.mo", "--set", `n=${n}`, "--variable", `T[${n},${n}]`], 1);
      show(`n = ${n}: code`, median("code_bytes"), "bytes");
      show(`n = ${n}: compile`, median("compile_s"), "s");
      show(`n = ${n}: simulate`, median("simulate_s"), "s");
      return median("code_bytes");
    });
    show("change in code size", 100 * Math.abs(large / small - 1), "%", 5);
  },

  chain() {
    const median = measure(["engine/bench/Chain.mo", "--variable", "energy.total"], 5);
    show("compile a Lagrangian of ten links", median("compile_s"), "s", 1);
  },

  page() {
    const script = join(ROOT, "e2e-tests/bench.js");
    if (existsSync(script) && spawnSync(process.execPath, [script], { stdio: "inherit" }).status) process.exitCode = 1;
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)) {
  console.log(name);
  (BENCHMARKS[name] ?? stop(`The benchmarks are ${Object.keys(BENCHMARKS).join(", ")}.`))();
}
