import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Papa from "papaparse";
import { expect, onTestFinished } from "vitest";
import { loadEngine } from "../api/index.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const COMMAND = join(ROOT, "wasm-bindings/dist/orrery.js");

export const CLASSROOM = readFileSync(join(import.meta.dirname, "models/Classroom.mo"), "utf8");

export const DECAY = `model Decay "Exponential decay"
  parameter Real k(unit = "1/s", min = 0) = 2 "Rate";
  Real x(start = 1, fixed = true) "What is left";
  Real y = x;
equation
  der(x) = -k*x;
end Decay;
`;

export const BALL = `model Ball
  parameter Real e = 0.5;
  Real h(start = 5, fixed = true), v(start = 0, fixed = true);
  Boolean rising = v > 0;
equation
  der(h) = v;
  der(v) = -10;
  when h < 0 then
    reinit(v, -e*pre(v));
  end when;
  annotation(experiment(StopTime = 1.8, Interval = 0.3));
end Ball;
`;

/** A folder with these files, removed after the test, and a function that runs the command in it. */
export function sandbox(files = {}, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "orrery-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const options = {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, MODELICAPATH: "", ORRERY_LIBRARIES: "installed", ...env },
  };
  return { folder, orrery: (...args) => spawnSync(process.execPath, [COMMAND, ...args], options) };
}

/** The columns that a successful command printed, by name. */
export function table({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  const [names, ...rows] = Papa.parse(stdout.trim(), { delimiter: "," }).data;
  return Object.fromEntries(names.map((name, column) => [name, rows.map((row) => Number(row[column]))]));
}

export async function engineWith(text, options, path = "test.mo") {
  const engine = await loadEngine(options);
  engine.setFiles([{ path, text }]);
  return engine;
}

export function finished(model, settings) {
  const run = model.start(settings);
  const { status, diagnostics } = run.advance();
  expect(status, diagnostics.map(({ text }) => text).join("")).toBe("done");
  return run;
}

export const lastValue = (run, name) => run.values([name])[0].at(-1);
