import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../wasm-bindings/tests/support.ts";

const ramp = (name, slope) =>
  `model ${name} Real x(start = 0, fixed = true); equation der(x) = ${slope}; annotation(experiment(StopTime = 2)); end ${name};`;
const library = (name, ...models) => `package ${name} ${models.join("\n")} end ${name};`;

/** The reference of a ramp of slope 1, as MAP-LIB_ReferenceResults would hold it. */
const reference = (name) => ({
  [`results/Modelica/${name}/${name}.csv`]: '"time","x"\n0,0\n1,1\n3,3\n',
  [`results/Modelica/${name}/creation.txt`]: "StartTime=0\nStopTime=3\nInterval=0.5\nTolerance=1e-06\n",
});
const MSL = ["msl", "results", "--library", "msl"];
const EXAMPLES = {
  ...reference("A"),
  ...reference("B"),
  "msl/Modelica/package.mo": library("Modelica", ramp("A", 1), ramp("B", 2)),
};

function suites(files) {
  const { folder } = sandbox(files);
  const script = join(import.meta.dirname, "suites.js");
  return {
    path: (name) => join(folder, name),
    json: (name) => JSON.parse(readFileSync(join(folder, name), "utf8")),
    score: (...args) =>
      spawnSync(process.execPath, [script, ...args, "--baseline", "baseline.json"], { cwd: folder, encoding: "utf8" }),
  };
}

test("a loss fails the run, though a gain keeps the total", () => {
  const { score, json, path } = suites(EXAMPLES);
  expect(score(...MSL, "--update").status).toBe(0);
  const baseline = { "Modelica.A": "pass", "Modelica.B": "fail" };
  expect(json("baseline.json")).toEqual(baseline);
  expect(score(...MSL)).toMatchObject({ status: 0, stdout: expect.stringContaining("0 lost, 0 gained") });

  writeFileSync(path("msl/Modelica/package.mo"), library("Modelica", ramp("A", 2), ramp("B", 1)));
  const { status, stdout } = score(...MSL, "--report", "report.json");
  expect(status).toBe(1);
  expect(stdout).toContain("msl: 1 of 2 (50.0 %)\ngained Modelica.B\nLOST Modelica.A: x differs from time 1\n");
  expect(json("baseline.json")).toEqual(baseline);
  expect(json("report.json")).toMatchObject({
    lost: ["Modelica.A"],
    gained: ["Modelica.B"],
    models: { "Modelica.A": { verdict: "fail", note: "x differs from time 1", stats: { states: 1 } } },
  });
});

test("a part of a suite is judged and updated alone", () => {
  const { score, json } = suites({ ...EXAMPLES, "baseline.json": '{"Modelica.A": "fail", "Modelica.B": "pass"}' });
  expect(score(...MSL, "--every", "2", "--from", "1").stdout).toContain("1 lost, 0 gained");
  expect(score(...MSL, "--only", "A$", "--update").stdout).toContain("0 lost, 1 gained");
  expect(json("baseline.json")).toEqual({ "Modelica.A": "pass", "Modelica.B": "pass" });
});

test("a model that has gone from the folder is lost", () => {
  const { score, path } = suites({ ...EXAMPLES, "baseline.json": '{"Modelica.A": "pass"}' });
  rmSync(path("results/Modelica/A"), { recursive: true });
  expect(score(...MSL)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("LOST Modelica.A: not in the folder"),
  });
});

test("another program's unconfirmed runs are listed with their warning, and one that hangs is ended", () => {
  const program = `#!${process.execPath}
    const after = (flag) => process.argv[process.argv.indexOf(flag) + 1];
    const { writeFileSync } = require("node:fs");
    const model = after("--model");
    if (model === "Modelica.C") setTimeout(() => {}, 100_000);
    if (model === "Modelica.B") console.error("warning: units differ\\nB.mo:1:2: warning: 'x' is not confirmed");
    writeFileSync(after("--output"), "time,x\\n0,0\\n3,3\\n");
    writeFileSync(after("--stats"), JSON.stringify({ confirmed: model !== "Modelica.B" }));`;
  const { score, path } = suites({ ...EXAMPLES, ...reference("C"), "other.cjs": program });
  chmodSync(path("other.cjs"), 0o755);
  const { stdout } = score(...MSL, "--command", "./other.cjs", "--only", "[AB]$");
  expect(stdout).toContain("unconfirmed Modelica.B: 'x' is not confirmed\nconfirmed: 1 of 2 (50.0 %)\nmsl: 2 of 2");
  expect(score(...MSL, "--command", "./other.cjs", "--only", "C$", "--timeout", "1").stdout).toMatch(
    /FAIL .* exit timeout/,
  );
});

test("a legal model must run, and an illegal one must be diagnosed", () => {
  const entry = (name, shouldPass, value) => ({
    [`ModelicaCompliance/${name}.mo`]: `within ModelicaCompliance;
      model ${name} Real x = ${value}; annotation(__ModelicaAssociation(TestCase(shouldPass = ${shouldPass}))); end ${name};`,
  });
  const { score, json } = suites({
    "ModelicaCompliance/package.mo": library("ModelicaCompliance"),
    ...entry("Runs", true, "1"),
    ...entry("Refused", true, "y"),
    ...entry("Caught", false, "y"),
    ...entry("Missed", false, "1"),
  });
  expect(score("compliance", "ModelicaCompliance", "--update").stdout).toContain("\nillegal: 1 of 2");
  expect(json("baseline.json")).toEqual({
    "legal ModelicaCompliance.Runs": "pass",
    "legal ModelicaCompliance.Refused": "fail",
    "illegal ModelicaCompliance.Caught": "pass",
    "illegal ModelicaCompliance.Missed": "fail",
  });
});

test("a library's examples are those with a stop time and samples", () => {
  const samples = "last-generated=never\ntime=[0, 2]\nx=[0, 1, 2]\n";
  const { score, json } = suites({
    "Ramps/package.mo": library("Ramps", "// model Not\n", ramp("Right", 1), ramp("Wrong", 2), ramp("Unsampled", 1)),
    "Ramps/Resources/ReferenceResults/Dymola/Ramps_Right.txt": samples,
    "Ramps/Resources/ReferenceResults/Dymola/Ramps_Wrong.txt": samples,
  });
  score("references", "Ramps", "--update");
  expect(json("baseline.json")).toEqual({ "Ramps.Right": "pass", "Ramps.Wrong": "fail" });
});

test.each([
  [["msl", "results"], "--library"],
  [["compliance", "nowhere"], "There is no nowhere"],
  [[...MSL, "--jobs", "0"], "--jobs takes a whole number"],
  [[...MSL, "--only", "Z"], "no model"],
  [[...MSL, "--command", "./absent"], "Cannot run ./absent"],
])("%j is refused", (args, message) => {
  expect(suites(EXAMPLES).score(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
