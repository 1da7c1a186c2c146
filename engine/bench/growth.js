// How compile time and memory grow with a model. Ten times the size may cost twelve times as much.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CASES, recompile } from "./comparison.js";
import { measure, SCRATCH, show } from "./measure.js";

const LIMIT = 12;

/** @typedef {{ size?: number, args: string[] }} Rung Without a size, its unknowns are counted. */

/**
 * Each family of ScalableTestSuite: its package, its name, and two of its experiments by their N and M.
 * @type {[string, string, number[], number[]][]}
 */
const FAMILIES = [
  ["Electrical.BreakerCircuits", "BreakerNetwork", [160, 10], [1280, 10]],
  ["Electrical.BreakerCircuits", "BreakerNetworkDelayed", [160, 10], [1280, 10]],
  ["Electrical.DistributionSystemAC", "DistributionSystemLinear", [10, 10], [28, 28]],
  ["Electrical.DistributionSystemDC", "DistributionSystemModelica", [20, 20], [56, 56]],
  ["Electrical.DistributionSystemDC", "DistributionSystemModelicaActiveLoads", [20, 20], [56, 56]],
  ["Electrical.TransmissionLine", "TransmissionLineEquations", [160], [1280]],
  ["Electrical.TransmissionLine", "TransmissionLineModelica", [160], [1280]],
  ["Elementary.ParameterArrays", "Table", [140, 140], [400, 400]],
  ["Elementary.SimpleODE", "CascadedFirstOrder", [3200], [25600]],
  ["Elementary.Tables", "TimeTable", [2000], [16000]],
  ["Elementary.Tables", "CombiTimeTable", [2000], [16000]],
  ["Elementary.WhenEvents", "ManyEvents", [1000, 10], [8000, 10]],
  ["Elementary.WhenEvents", "ManyEventsManyConditions", [1000, 10], [8000, 10]],
  ["Mechanical.FlexibleBeam", "FlexibleBeamModelica", [8], [64]],
  ["Mechanical.HarmonicOscillator", "HarmonicOscillator", [400], [3200]],
  ["Mechanical.HarmonicOscillator", "HarmonicOscillatorNetwork", [40], [320]],
  ["Mechanical.Strings", "StringModelica", [8], [64]],
  ["Power.ConceptualPowerSystem", "PowerSystemStepLoad", [8, 4], [64, 4]],
  ["Thermal.Advection", "SimpleAdvection", [1600], [12800]],
  ["Thermal.Advection", "AdvectionReaction", [1600], [12800]],
  ["Thermal.Advection", "SteamPipe", [80], [640]],
  ["Thermal.DistrictHeating", "HeatingSystem", [80], [640]],
  ["Thermal.HeatConduction", "OneDHeatTransferTT_FD", [160], [1280]],
  ["Thermal.HeatConduction", "OneDHeatTransferTT_Modelica", [160], [1280]],
  ["Thermal.HeatConduction", "OneDHeatTransferTI_FD", [160], [1280]],
  ["Thermal.HeatConduction", "OneDHeatTransferTI_Modelica", [160], [1280]],
  ["Thermal.HeatExchanger", "CounterCurrentHeatExchangerEquations", [160], [1280]],
  ["Thermal.HeatExchanger", "CocurrentHeatExchangerEquations", [160], [1280]],
];

/**
 * Compiles and initializes each rung, and prints a row of a Markdown table for each step between two.
 * @param {string} name
 * @param {Rung[]} rungs
 * @returns {{ time: number, memory: number, seconds: number, megabytes: number }[]} What each step costs, scaled to a
 * tenfold one, and what its larger rung takes.
 */
function climb(name, rungs) {
  const results = rungs.map(({ size, args }) => {
    const figure = measure([...args, "--stop-time=0", "--variable=time"], 1);
    return { size: size ?? figure("unknowns"), seconds: figure("compile_s"), megabytes: figure("megabytes") };
  });
  return results.slice(1).map((large, k) => {
    const small = results[k] ?? large;
    const power = 1 / Math.log10(large.size / small.size);
    const time = (large.seconds / small.seconds) ** power;
    const memory = (large.megabytes / small.megabytes) ** power;
    const cells = [
      name,
      `${small.size} → ${large.size}`,
      `${small.seconds.toPrecision(3)} → ${large.seconds.toPrecision(3)}`,
      time.toFixed(1),
      `${small.megabytes} → ${large.megabytes}`,
      memory.toFixed(1),
    ];
    console.log(`| ${cells.join(" | ")} |`);
    return { ...large, time, memory };
  });
}

/**
 * The whole command on the built-in library's `TimeTable`, which has an event at each row.
 * @returns {void}
 */
function longTable() {
  const file = join(SCRATCH, "Table.mo");
  const [short = 0, long = 0] = [1000, 10000].map((size) => {
    const rows = Array.from({ length: size }, (_, k) => `${k / size}, ${Math.sin(k / 100)}`);
    const table = `Modelica.Blocks.Sources.TimeTable source(table = [${rows.join("; ")}]);`;
    writeFileSync(file, `model Table ${table} Real x(fixed = true); equation der(x) = source.y; end Table;`);
    return measure([file], 3)("whole_s");
  });
  show("a TimeTable of 10,000 rows: whole command", long, "s", 1);
  show("the same against 1,000 rows", long / short, "times", LIMIT);
}

/**
 * @param {string} library
 * @returns {void}
 */
function recompiling(library) {
  for (const [name, seconds] of Object.entries({ FullRobot: 0.034, PendulumWave: 0.013 })) {
    const job = CASES.find(({ model }) => model.endsWith(name));
    if (!job) continue;
    const { first, later } = recompile(job, library);
    show(`${name}: warm compile, in the first edits`, first, "s", seconds);
    show(`${name}: warm compile, after 33 edits`, later, "s", seconds);
  }
}

/**
 * `ORRERY_MSL` names the folder that holds the Modelica Standard Library 4, and `ORRERY_SCALABLE` the package
 * ScalableTestSuite, which needs it.
 * @returns {void}
 */
export function growth() {
  const { ORRERY_MSL: msl, ORRERY_SCALABLE: suite } = process.env;
  const library = msl ? [`--library=${msl}`] : [];
  if (!msl || !suite) console.log("  Set ORRERY_MSL and ORRERY_SCALABLE to include the models of ScalableTestSuite.");
  console.log("| Model | Size | Compile, s | Tenfold | Memory, MB | Tenfold |\n|---|---|---|---|---|---|");
  const waves = [10, 100, 1000].map((size) => ({
    size,
    args: ["examples/mechanics/PendulumWave.mo", `--set=n=${size}`, ...library],
  }));
  const ladders = [500, 5000, 50000].map((size) => ({
    size,
    args: ["engine/bench/Ladder.mo", `--set=n=${size / 2 - 1}`, ...library],
  }));
  const ladder = climb("Ladder", ladders);
  const steps = [...climb("PendulumWave", waves), ...ladder];
  for (const [path, family, ...experiments] of msl && suite ? FAMILIES : []) {
    const rungs = experiments.map(([n = 1, m]) => {
      const model = `ScalableTestSuite.${path}.ScaledExperiments.${family}_N_${n}${m ? `_M_${m}` : ""}`;
      const args = [...library, `--library=${suite}`, `--model=${model}`];
      // Its equations couple each generator to every other, so that N does not tell their number.
      return family === "PowerSystemStepLoad" ? { args } : { size: n * (m ?? 1), args };
    });
    steps.push(...climb(family, rungs));
  }
  show("50,000 components: compile", ladder.at(-1)?.seconds ?? Number.NaN, "s", 1.7);
  show("50,000 components: memory", ladder.at(-1)?.megabytes ?? Number.NaN, "MB", 650);
  longTable();
  if (msl) recompiling(msl);
  show("compile time at ten times the size, at most", Math.max(...steps.map(({ time }) => time)), "times", LIMIT);
  show("memory at ten times the size, at most", Math.max(...steps.map(({ memory }) => memory)), "times", LIMIT);
}
