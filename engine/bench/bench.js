// Measures the built command against the project's targets, and fails if one is missed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { algebra } from "./algebra.js";
import { compare } from "./comparison.js";
import { balls } from "./events.js";
import { growth } from "./growth.js";
import { live } from "./live.js";
import { marking } from "./marking.js";
import { measure, show } from "./measure.js";
import { precision } from "./precision.js";
import { stencil } from "./stencil.js";
import { studies } from "./studies.js";

/** @type {Record<string, (choices: import("./precision.js").Choices) => void | Promise<void>>} */
const BENCHMARKS = {
  start() {
    const median = measure(["engine/bench/Plate.mo", "--set", "n=2"], 5);
    show("whole command, on a tiny model", median("whole_s"), "s");
    const engine = readFileSync(join(ROOT, "wasm-bindings/dist/engine.wasm"));
    show("engine.wasm, gzipped", Math.round(gzipSync(engine).length / 1000), "kB", 1600);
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
  precision,
  growth,
  algebra,
  balls,
  stencil,
  live,
  marking,
  studies,

  million() {
    const settings = ["--stop-time", "1", "--interval", "0.1", "--variable", "T[950,950]"];
    const figure = measure(["engine/bench/Plate.mo", "--set", "n=1000", ...settings], 1);
    show("compile a million states", figure("compile_s"), "s", 3);
    show("whole command", figure("whole_s"), "s", 60);
    if (figure("megabytes") > 0) show("peak memory", figure("megabytes"), "MB", 1500);
  },

  chain() {
    const median = measure(["engine/bench/Chain.mo", "--variable", "energy.total"], 5);
    show("compile a Lagrangian of ten links", median("compile_s"), "s", 1);
  },

  ideal() {
    const circuits = [["Buck"], ["Buck", "--set", "load=200"], ["Bridge"], ["Inverter"]];
    for (const [name, ...settings] of circuits) {
      const model = ["engine/bench/Converters.mo", "--model", `Converters.${name}`, "--variable", "source.i"];
      const [ideal = 0, real = 0] = ["r=0", "r=1e-5"].map((leak) =>
        measure([...model, ...settings, "--set", leak], 5)("whole_s"),
      );
      const label = [name, settings.at(-1)].join(" ").trim();
      show(`${label}: with Ron = 1e-5`, real, "s");
      show(`${label}: ideal is faster by`, real / ideal, "times", { atLeast: 1 });
    }
  },

  page() {
    const script = join(ROOT, "e2e-tests/bench.js");
    if (existsSync(script) && spawnSync(process.execPath, [script], { stdio: "inherit" }).status) process.exitCode = 1;
  },
};

const { values: choices, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    solver: { type: "string", multiple: true },
    tolerance: { type: "string", multiple: true },
  },
});
for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
  console.log(name);
  await (BENCHMARKS[name] ?? stop(`The benchmarks are ${Object.keys(BENCHMARKS).join(", ")}.`))(choices);
}
