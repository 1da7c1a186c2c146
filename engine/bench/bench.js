// Measures the built command against the project's targets, and fails if one is missed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { compare } from "./comparison.js";
import { growth } from "./growth.js";
import { measure, show } from "./measure.js";
import { stencil } from "./stencil.js";

/** @type {Record<string, () => void>} */
const BENCHMARKS = {
  start() {
    const median = measure(["engine/bench/Plate.mo", "--set", "n=2"], 5);
    show("whole command, on a tiny model", median("whole_s"), "s");
    const engine = readFileSync(join(ROOT, "wasm-bindings/dist/engine.wasm"));
    show("engine.wasm, gzipped", Math.round(gzipSync(engine).length / 1000), "kB", 1200);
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

  compare,
  growth,
  stencil,

  million() {
    const settings = ["--stop-time", "1", "--interval", "0.1", "--variable", "T[950,950]"];
    const figure = measure(["engine/bench/Plate.mo", "--set", "n=1000", ...settings], 1);
    show("compile a million states", figure("compile_s"), "s", 3);
    show("whole command", figure("whole_s"), "s", 60);
    if (figure("megabytes") > 0) show("peak memory", figure("megabytes"), "MB", 1500);
  },

  events() {
    const runs = [
      { solver: "auto", lag: 1 },
      { solver: "auto", lag: 1e-6 },
      { solver: "rk-like", lag: 1 },
      { solver: "bdf", lag: 1e-6 },
      { solver: "adams", lag: 1 },
      { solver: "ida", lag: 1e-6 },
    ];
    for (const { solver, lag } of runs) {
      const run = (/** @type {string[]} */ ...values) =>
        measure(["engine/bench/Switched.mo", ...values.flatMap((value) => ["--set", value]), "--solver", solver], 1);
      const smooth = run(`lag=${lag}`, "level=2");
      for (const force of [1e-6, 0.3]) {
        const switched = run(`lag=${lag}`, `force=${force}`);
        const cost = (switched("evaluations") - smooth("evaluations")) / switched("events");
        show(`evaluations for an event under ${solver}, lag ${lag}, force ${force}`, cost, "", 20);
      }
    }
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
