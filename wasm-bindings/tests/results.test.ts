import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BALL, engineWith, finished, sandbox, table } from "./support.ts";

/** The columns of each matrix of a version 4 MAT file. */
function matricesOf(bytes) {
  const file = Buffer.from(bytes);
  const matrices = {};
  let at = 0;
  while (at < file.length) {
    const [type, rows, columns, , length] = [0, 4, 8, 12, 16].map((offset) => file.readInt32LE(at + offset));
    const name = file.toString("latin1", at + 20, at + 19 + length);
    const [size, read] = { 0: [8, "readDoubleLE"], 20: [4, "readInt32LE"], 51: [1, "readUInt8"] }[type];
    const start = at + 20 + length;
    matrices[name] = Array.from({ length: columns }, (_, column) =>
      Array.from({ length: rows }, (_, row) => file[read](start + size * (column * rows + row))),
    );
    at = start + size * rows * columns;
  }
  expect(at).toBe(file.length);
  return matrices;
}

const textOf = (codes) => Buffer.from(codes).toString().replace(/\0+$/, "");

/** By name, as Dymola's format says that a result is to be read. */
function variablesOf(bytes) {
  const matrices = matricesOf(bytes);
  expect(Object.keys(matrices)).toEqual(["Aclass", "name", "description", "dataInfo", "data_1", "data_2"]);
  const lines = [0, 1, 2, 3].map((row) => textOf(matrices.Aclass.map((column) => column[row])));
  expect(lines).toEqual(["Atrajectory", "1.1", "", "binTrans"]);
  return Object.fromEntries(
    matrices.dataInfo.map(([matrix, row], k) => {
      const values = matrices[`data_${matrix || 2}`].map((column) => Math.sign(row) * column[Math.abs(row) - 1] + 0);
      return [textOf(matrices.name[k]), { description: textOf(matrices.description[k]), matrix, row, values }];
    }),
  );
}

const FALL = `model Fall
  parameter Real g(unit = "m/s2") = 10 "Gravity", sizes[2] = {g, 2*g};
  parameter String label = "none";
  Real depth = -h, h(start = 5, fixed = true, unit = "m") "Höhe", same = h, v(start = 0, fixed = true, unit = "m/s");
  Real three = 3;
  Boolean late = time > 0.25;
protected
  Real hidden = h*h;
equation
  der(h) = v;
  der(v) = -g;
end Fall;`;

test("a MAT file has names, descriptions, units, parameters and aliases", async () => {
  const model = (await engineWith(FALL)).compile();
  expect(model.tune({ g: "4" })).toBe(true);
  const run = finished(model);
  const variables = variablesOf(run.mat());
  expect(Object.keys(variables).join(" ")).toBe("time g sizes[1] sizes[2] depth h der(h) same v der(v) three late");
  const { time, g, h, depth, same, v } = variables;
  expect([g.description, h.description, variables["der(v)"].description]).toEqual([
    "Gravity [m/s2]",
    "Höhe [m]",
    "[(m/s)/s]",
  ]);
  expect([g.values, variables["sizes[2]"].values, variables.three.values].flat()).toEqual([4, 4, 8, 8, 3, 3]);
  expect([same.row, -depth.row, variables["der(h)"].values]).toEqual([h.row, h.row, v.values]);
  expect(h.values).toEqual(time.values.map((t) => expect.closeTo(5 - 2 * t * t, 4)));
  for (const name of ["time", "h", "depth", "late"]) expect(variables[name].values).toEqual([...run.values([name])[0]]);
  expect(Object.keys(variablesOf(run.mat(["hidden", "sizes"])))).toEqual(["time", "hidden", "sizes[1]", "sizes[2]"]);
});

test("the derivative of a stiff state is right wherever it is given", async () => {
  const text = `model Lag Real x(fixed = true); protected Real q = 1e6*(sin(time) - x);
    equation der(x) = q + 1e-6*sin(time); annotation(experiment(StopTime = 10)); end Lag;`;
  const worstOf = (times, rates) => Math.max(...times.map((t, k) => (t > 0.1 ? Math.abs(rates[k] - Math.cos(t)) : 0)));
  const model = (await engineWith(text)).compile();
  const [times, ...rates] = finished(model).values(["time", "der(x)", "q"]);
  for (const rate of rates) expect(worstOf(times, rate)).toBeLessThan(2e-3);

  const { folder, orrery } = sandbox({ "Lag.mo": text });
  expect(orrery("simulate", "Lag.mo", "--output", "r.mat").status).toBe(0);
  const written = variablesOf(readFileSync(join(folder, "r.mat")));
  expect(worstOf(written.time.values, written["der(x)"].values)).toBeLessThan(2e-3);

  const namesWith = (outputs) => {
    const run = model.start({}, { publicOutputs: true, outputs });
    run.advance();
    return Object.keys(variablesOf(run.mat()));
  };
  expect([namesWith([]), namesWith(["der(x)"])]).toEqual([
    ["time", "x"],
    ["time", "x", "der(x)"],
  ]);
});

test("the command writes the same file, and a parameter that an input changes as a curve", async () => {
  const { folder, orrery } = sandbox({ "Fall.mo": FALL, "g.csv": "time,g\n0,10\n0.5,2\n" });
  const written = (...options) => {
    expect(orrery("simulate", "Fall.mo", "--output", "r.MAT", ...options)).toMatchObject({ status: 0, stderr: "" });
    return readFileSync(join(folder, "r.MAT"));
  };
  expect(written().equals(finished((await engineWith(FALL)).compile()).mat())).toBe(true);
  const variables = variablesOf(written("--input", "g.csv", "--interval", "0.25", "--even"));
  expect(variables["sizes[2]"].values).toEqual([20, 20, 4, 4, 4]);
  expect(variablesOf(written("--stop-time", "0")).h.values).toEqual([5]);
});

test("evenly spaced rows have the solution's values, and none for events", () => {
  const { orrery } = sandbox({ "Ball.mo": BALL });
  const { time, h } = table(orrery("simulate", "Ball.mo", "--even", "--stop-time", "1.9"));
  expect(time).toEqual([0, 1, 2, 3, 4, 5, 6].map((k) => 0.3 * k));
  expect(h).toEqual(time.map((t) => expect.closeTo(t < 1 ? 5 - 5 * t * t : 5 * (t - 1) * (2 - t), 4)));
});

test("they leave out added rows too, and show what follows an event that falls on one", async () => {
  const engine = await engineWith(`model M Real y = sin(2000*time); Integer n(start = 0, fixed = true);
    equation when sample(0.1, 0.1) then n = pre(n) + 1; end when; end M;`);
  const run = finished(engine.compile(), { stopTime: 0.95 });
  expect(run.values(["time"])[0].length).toBeGreaterThan(2000);
  const { time, y } = table({ status: 0, stdout: run.csv(undefined, { even: true }) });
  expect(time).toEqual(Array.from({ length: 501 }, (_, k) => expect.closeTo(0.0019 * k, 14)));
  expect(y).toEqual(time.map((t) => expect.closeTo(Math.sin(2000 * t), 10)));
  const ticks = finished(engine.compile(), { stopTime: 0.95, interval: 0.05 });
  const { n } = variablesOf(ticks.mat(["n"], { even: true }));
  expect(n.values).toEqual(Array.from({ length: 20 }, (_, k) => Math.floor(k / 2)));
});

const writer = (...paths) => `model W
  Real x(start = 1, fixed = true);
equation
  der(x) = -x;
  when sample(0.2, 0.5) then
    ${paths.map((path) => `Modelica.Utilities.Streams.print("at " + String(time), "${path}");`).join("\n")}
  end when;
end W;`;
const LOG = "at 0.2\nat 0.7\n";

test("a run has the files of its result's pass alone", async () => {
  const run = finished((await engineWith(writer("b.log", "a/a.log"))).compile());
  expect(run.statistics().passes).toBeGreaterThan(1);
  run.measure([{ measure: "mean", variable: "x" }]);
  const texts = run.files().map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]);
  expect(Object.fromEntries(texts)).toEqual({ "a/a.log": LOG, "b.log": LOG });
});

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => /\.log$/.test(path))
    .sort();

test("the command names a model's files, and saves them only within the folder that it is given", () => {
  const { folder, orrery } = sandbox({ "W.mo": writer("a.log", "sub/b.log", "../c.log", "/no/d.log", ".git/e.log") });
  expect(orrery("simulate", "W.mo").stderr).toMatch(/^note: the model wrote .*"a\.log".* --files DIR/);
  expect(filesIn(folder)).toEqual([]);
  const { status, stderr } = orrery("simulate", "W.mo", "--files", "out");
  expect([status, stderr]).toEqual([0, expect.stringContaining('"../c.log" is in out/c.log')]);
  expect(filesIn(folder)).toEqual(["out/a.log", "out/c.log", "out/git/e.log", "out/no/d.log", "out/sub/b.log"]);
  expect(readFileSync(join(folder, "out/sub/b.log"), "utf8")).toBe(LOG);
});

test.each([
  ["W.mo", /is an input/],
  ["data.txt", /is an input/],
  ["linked/b.log", /not a plain folder/],
  ["link.out", /not a plain file/],
  ["r.csv", /would overwrite r\.csv/],
  ["/a.log", /would overwrite a\.log/],
  ["..", /no name for a file/],
])("a model that writes %s gets none of its files saved", (path, message) => {
  const text = writer("a.log", path);
  const { folder, orrery } = sandbox({ "W.mo": text, "data.txt": "kept" });
  mkdirSync(join(folder, "elsewhere"));
  symlinkSync("elsewhere", join(folder, "linked"));
  symlinkSync("elsewhere/new", join(folder, "link.out"));
  const result = orrery("simulate", "W.mo", "--files", ".", "--output", "r.csv");
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(["W.mo", "data.txt"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([text, "kept"]);
  expect([existsSync(join(folder, "a.log")), readdirSync(join(folder, "elsewhere"))]).toEqual([false, []]);
});
