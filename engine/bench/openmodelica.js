// Compiles and simulates with OpenModelica's default flags.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { median, SCRATCH, timed } from "./measure.js";

/**
 * @typedef {object} Build
 * @property {string} program
 * @property {{ cwd: string, env: NodeJS.ProcessEnv }} options Those to run it with.
 * @property {string} csv Where it writes its result.
 * @property {number} compile_s
 * @property {number} whole_s Of the process that built it.
 * @property {number} megabytes
 */

/**
 * Its compile time leaves out the parsing of the library, which ours includes.
 * @param {import("./comparison.js").Case} job
 * @param {string | undefined} library
 * @returns {Build}
 */
export function buildWithOpenModelica(
  { file, model, changes = {}, stopTime, intervals, tolerance, variables },
  library,
) {
  const folder = mkdtempSync(join(SCRATCH, "omc-"));
  // Without a package index in its home, omc tries to download one.
  mkdirSync(join(folder, ".openmodelica/libraries"), { recursive: true });
  const index = { libs: { none: { versions: { 0: { zipfile: "" } } } } };
  writeFileSync(join(folder, ".openmodelica/libraries/index.json"), JSON.stringify(index));

  const packages = ["Complex.mo", "ModelicaServices/package.mo", "Modelica/package.mo"];
  const files = [
    ...(library ? packages.map((name) => resolve(library, name)) : []),
    ...(file ? [join(ROOT, file)] : []),
  ];
  const modifiers = Object.entries(changes).map(([name, value]) => `${name} = ${value}`);
  const filter = variables.map((name) => name.replace(/[[\]]/g, ".")).join("|");
  const script = `
    ${files.map((path) => `loadFile(${JSON.stringify(path)}, uses = false);`).join("\n")}
    loadString("model Measured extends ${model}(${modifiers.join(", ")}); end Measured;");
    OpenModelica.Scripting.Internal.Time.timerTick(OpenModelica.Scripting.Internal.Time.RT_CLOCK_USER_RESERVED);
    buildModel(Measured, stopTime = ${stopTime}, numberOfIntervals = ${intervals}, tolerance = ${tolerance},
      outputFormat = "csv", variableFilter = "${filter}");
    OpenModelica.Scripting.Internal.Time.timerTock(OpenModelica.Scripting.Internal.Time.RT_CLOCK_USER_RESERVED);`;
  writeFileSync(join(folder, "build.mos"), script);
  const options = { cwd: folder, env: { ...process.env, HOME: folder } };
  const build = timed(["omc", "build.mos"], options);
  const program = join(folder, "Measured");
  if (!existsSync(program)) stop(`OpenModelica did not compile ${model}:\n${build.output}`);
  const compile_s = Number(build.output.trim().split("\n").at(-1));
  return { program, options, csv: `${program}_res.csv`, compile_s, whole_s: build.whole_s, megabytes: build.megabytes };
}

/**
 * @param {import("./comparison.js").Case} job
 * @param {string | undefined} library
 * @returns {import("./comparison.js").Figures}
 */
export function runOpenModelica(job, library) {
  const { program, options, csv, compile_s, whole_s, megabytes } = buildWithOpenModelica(job, library);
  const runs = [timed([program], options)];
  while (runs.length < 3 && runs.every((run) => run.whole_s < 5)) runs.push(timed([program], options));
  const simulate_s = median(runs.map((run) => run.whole_s));
  return {
    compile_s,
    simulate_s,
    whole_s: whole_s + simulate_s,
    megabytes: Math.max(megabytes, ...runs.map((run) => run.megabytes)),
    csv,
  };
}

/**
 * One run, which may fail, at another tolerance than the build's.
 * @param {Build} build
 * @param {string} tolerance
 * @param {number} timeout In seconds.
 * @returns {{ succeeded: boolean, timedOut: boolean, seconds: number, evaluations: number }}
 */
export function simulateAt({ program, options }, tolerance, timeout) {
  const flags = [`-tolerance=${tolerance}`, "-lv=LOG_STATS"];
  const began = performance.now();
  const run = spawnSync(program, flags, {
    ...options,
    timeout: 1000 * timeout,
    killSignal: "SIGKILL",
    encoding: "utf8",
  });
  const seconds = (performance.now() - began) / 1000;
  const evaluations = Number(run.stdout.match(/(\d+) calls of functionODE/)?.[1]);
  return { succeeded: run.status === 0, timedOut: seconds >= timeout, seconds, evaluations };
}
