import { describe, expect, test } from "vitest";
import { loadEngine, MemoryFileSystem, OrreryError, POSE } from "../api/index.ts";
import { BALL, DECAY, engineWith, finished, lastValue } from "./support.ts";

describe("engine", () => {
  test("lists the classes that can be simulated, and follows edits", async () => {
    const engine = await engineWith(`${DECAY} partial model P end P; connector C end C; ${BALL}`);
    expect(engine.models()).toEqual(["Decay", "Ball"]);
    expect(engine.compile().name).toBe("Ball");
    engine.setFiles([{ path: "other.mo", text: DECAY }]);
    expect(engine.models()).toEqual(["Decay"]);
  });

  test("counts columns in UTF-16 code units", async () => {
    const line = "  /* é🕑 */ Real x = missing;";
    const engine = await engineWith(`model M\n${line}\nend M;`);
    const column = line.indexOf("missing") + 1;
    const range = { file: "test.mo", line: 2, column, endLine: 2, endColumn: column + 7 };
    expect(engine.check()).toMatchObject([{ severity: "error", failure: "model", range }]);
    expect(() => engine.compile()).toThrow(OrreryError);
  });

  test("reads only the library files that a model needs, and passes on a failure to read", async () => {
    const memory = new MemoryFileSystem();
    const files = {
      "L/package.mo": "package L end L;",
      "L/A.mo": "within L; model A Real x = time; end A;",
      "L/B.mo": "within L; model B end B;",
    };
    const encoder = new TextEncoder();
    memory.mount(
      "/lib",
      Object.entries(files).map(([path, text]) => [path, encoder.encode(text)]),
    );
    const read = (path) => {
      if (path.endsWith("B.mo")) throw new Error("unreadable");
      return memory.read(path);
    };
    const engine = await loadEngine({ fileSystem: { read, list: (folder) => memory.list(folder) } });
    engine.addLibrary("/lib");
    expect(engine.libraries()).toEqual(["L"]);
    expect(() => engine.compile("L.B")).toThrow("unreadable");
    expect(lastValue(finished(engine.compile("L.A")), "x")).toBe(1);
  });

  test("reads documentation and figures", async () => {
    const engine = await engineWith(`package P model M "About" annotation(Documentation(info = "<p>a" + "</p>",
      figures = {Figure(title = "F", preferred = true, plots = {Plot(y = Axis(min = -1, unit = "m", scale = Log()),
        curves = {Curve(y = a.x[1, 2], legend = "one"), Curve(x = u, y = der(v))})})})); end M; end P;`);
    const curves = [
      { x: "time", y: "a.x[1,2]", legend: "one" },
      { x: "u", y: "der(v)", legend: "" },
    ];
    expect(engine.documentation("P.M")).toMatchObject({
      description: "About",
      info: "<p>a</p>",
      figures: [{ title: "F", preferred: true, plots: [{ y: { min: -1, unit: "m", log: true }, curves }] }],
    });
  });

  test.each(["flat", "scalar", "sorted"])("dumps the %s stage", async (stage) => {
    expect((await engineWith(DECAY)).dump(stage)).toContain("der(x)");
  });
});

describe("model", () => {
  test("describes its variables", async () => {
    const variables = (await engineWith(DECAY)).compile().variables();
    expect(variables).toMatchObject([
      { name: "k", kind: "parameter", unit: "1/s", description: "Rate", tunable: true, values: [2], min: 0 },
      { name: "x", kind: "state", description: "What is left", settable: false, dimensions: [] },
      { name: "y", kind: "algebraic" },
    ]);
  });

  test("takes new values without compiling, and earlier runs keep theirs", async () => {
    const model = (await engineWith(DECAY)).compile();
    const before = model.start();
    expect(model.tune({ k: "3" })).toBe(true);
    expect(lastValue(finished(model), "x")).toBeCloseTo(Math.exp(-3), 4);
    before.advance();
    expect(lastValue(before, "x")).toBeCloseTo(Math.exp(-2), 4);
    expect(model.tune({})).toBe(true);
    expect(lastValue(finished(model), "k")).toBe(2);
  });

  test("tuning moves dependent parameters, start values and single elements", async () => {
    const engine = await engineWith(`model M
      parameter Real a = 1, b = 2*a, r[2] = {1, 2};
      Real x(start = b, fixed = true);
    equation
      der(x) = r[1] + r[2];
    end M;`);
    const model = engine.compile();
    expect(model.tune({ a: "-4", "r[2]": "10" })).toBe(true);
    expect(lastValue(finished(model), "x")).toBeCloseTo(-8 + 11, 6);
  });

  test("refuses values that need compiling again", async () => {
    const engine = await engineWith(`model M
      parameter Integer n = 2;
      parameter Real k = 1, m = 1;
      Real x[n] = fill(k*time, n), v(start = 1);
    equation
      m*der(v) + v = 0;
    end M;`);
    const model = engine.compile();
    for (const parameters of [{ n: "3" }, { k: "true" }, { k: "1 +" }, { absent: "1" }, { m: "0" }]) {
      expect(model.tune(parameters), JSON.stringify(parameters)).toBe(false);
    }
    const changed = engine.compile("M", { n: "3" });
    expect(changed.tune({ k: "2" })).toBe(false);
    expect(changed.tune({ n: "3", k: "2" })).toBe(true);
    expect(lastValue(finished(changed), "x[3]")).toBe(2);
  });

  test("outlives the text that it came from, as a run outlives its model", async () => {
    const engine = await engineWith('model M Real x = time; equation assert(x < 0.5, "late"); end M;');
    const model = engine.compile();
    engine.setFiles([{ path: "test.mo", text: DECAY }]);
    const run = model.start();
    model.dispose();
    const { status, diagnostics, rows } = run.advance();
    expect(status).toBe("failed");
    expect(diagnostics.at(-1).text).toContain("assert(x < 0.5");
    expect(rows).toBeGreaterThan(0);
    expect(run.values(["x"])[0]).toHaveLength(rows);
    expect(() => model.start()).toThrow(/disposed/);
  });
});

describe("run", () => {
  test("gives the same results in slices as in one go", async () => {
    const model = (await engineWith(BALL)).compile();
    const settings = { interval: 1e-4 };
    const run = model.start(settings);
    const streamed = [];
    let slices = 0;
    for (let status = "running"; status === "running"; slices++) {
      ({ status } = run.advance(0));
      streamed.push(...run.values(["h"], { from: streamed.length })[0]);
    }
    expect(slices).toBeGreaterThan(1);
    expect(streamed).toEqual([...finished(model, settings).values(["h"])[0]]);
  });

  test("gives a whole array row by row", async () => {
    const run = finished((await engineWith("model M Real a[2] = {1, 2}*time; end M;")).compile(), { interval: 0.5 });
    expect(run.values(["a", "time"], { from: 1 }).map((column) => [...column])).toEqual([
      [0.5, 1, 1, 2],
      [0.5, 1],
    ]);
  });

  test("refuses bad settings and names", async () => {
    const model = (await engineWith(DECAY)).compile();
    expect(() => model.start({ stopTime: Number.NaN })).toThrow(/stopTime/);
    expect(() => model.start({ solver: "euler" })).toThrow(/euler/);
    expect(() => finished(model).values(["x[1]"])).toThrow(/x\[1\]/);
  });

  test("poses a shape in the world's frame", async () => {
    const engine = await engineWith(`model M
      import Modelica.Mechanics.MultiBody;
      inner MultiBody.World world(n = {0, 0, -2}, enableAnimation = false);
      MultiBody.Visualizers.Advanced.Shape rod(shapeType = "cylinder", r = {1, 0, 0}, r_shape = {2, 0, 0},
        R = MultiBody.Frames.planarRotation({0, 0, 1}, time, 1),
        length = 3, width = 0.5, height = 0.25, color = {255, 0, 51});
    end M;`);
    const run = finished(engine.compile(), { interval: 1 });
    expect(run.scene()).toMatchObject({ up: [0, 0, 1], shapes: [{ path: "rod", type: "cylinder" }] });
    const pose = run.poses({ from: 1 });
    expect(pose).toHaveLength(POSE.stride);
    const expected = {
      position: [1 + 2 * Math.cos(1), 2 * Math.sin(1), 0],
      quaternion: [0, 0, Math.sin(0.5), Math.cos(0.5)],
      size: [3, 0.5, 0.25],
      color: [1, 0, 0.2],
    };
    for (const [part, numbers] of Object.entries(expected)) {
      const actual = [...pose.subarray(POSE[part], POSE[part] + numbers.length)];
      expect(actual, part).toEqual(numbers.map((number) => expect.closeTo(number, 6)));
    }
  });
});

test("setFiles takes up every change, whichever files stay as they were", async () => {
  const constant = (name, value) => ({
    path: `${name}.mo`,
    text: `package ${name} constant Real k = ${value}; end ${name};`,
  });
  const [a, b, model] = [
    constant("A", 1),
    constant("B", 10),
    { path: "M.mo", text: "model M Real y = A.k + B.k; end M;" },
  ];
  const engine = await engineWith(model.text);
  const sumWith = (...files) => {
    engine.setFiles(files);
    return finished(engine.compile("M")).values(["y"])[0][0];
  };
  expect(sumWith(model, a, b)).toBe(11);
  a.text = constant("A", 2).text;
  expect(sumWith(model, a, b)).toBe(12);
  expect(sumWith(model, b, a)).toBe(12);
  expect(() => sumWith(model, { path: b.path }, a)).toThrow("text");
  expect(() => sumWith(model, b)).toThrow("A");
  expect(sumWith(model, b, a)).toBe(12);
  expect(sumWith(model, b, constant("A", 3), a)).toBe(12);
  expect(sumWith(model, b, constant("A", 4), a)).toBe(12);
  expect(sumWith(model, b, constant("A", 4))).toBe(14);
});

test("setFiles replaces a text that addPath has put in the place of its own", async () => {
  const textWith = (value) => `model M Real y = ${value}; end M;`;
  const engine = await loadEngine({
    fileSystem: { read: (path) => (path === "M.mo" ? Buffer.from(textWith(9)) : undefined), list: () => [] },
  });
  const value = () => finished(engine.compile("M")).values(["y"])[0][0];
  engine.setFiles([{ path: "M.mo", text: textWith(1) }]);
  engine.addPath("M.mo");
  expect(value()).toBe(9);
  engine.setFiles([{ path: "M.mo", text: textWith(1) }]);
  expect(value()).toBe(1);
});
