// Compiles and simulates with OpenModelica's default flags.
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { median, SCRATCH, timed } from "./measure.js";

/**
 * Its compile time leaves out the parsing of the library, which ours includes.
 * @param {import("./comparison.js").Case} job
 * @param {string | undefined} library
 * @returns {import("./comparison.js").Figures}
 */
export function runOpenModelica({ file, model, changes = {}, stopTime, intervals, tolerance, variables }, library) {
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
  if (!existsSync(join(folder, "Measured"))) stop(`OpenModelica did not compile ${model}:\n${build.output}`);

  const runs = [timed([join(folder, "Measured")], options)];
  while (runs.length < 3 && runs.every((run) => run.whole_s < 5)) runs.push(timed([join(folder, "Measured")], options));
  return {
    compile_s: Number(build.output.trim().split("\n").at(-1)),
    simulate_s: median(runs.map((run) => run.whole_s)),
    megabytes: Math.max(build.megabytes, ...runs.map((run) => run.megabytes)),
    csv: join(folder, "Measured_res.csv"),
  };
}
