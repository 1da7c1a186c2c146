// Models whose independent parts are run apart. The right values come from parabolas and exponentials.
import { expect, test } from "vitest";
import { engineWith, finished, lastValue, sandbox, table } from "./support.ts";

const G = 9.81;

const MODELS = `
model Loop
  parameter Integer n = 120;
  parameter Real e = 0.9;
  Real h[n](start = {1 + i/n for i in 1:n}, each fixed = true), v[n](each fixed = true);
  Integer bounces[n](each fixed = true);
equation
  der(h) = v;
  der(v) = fill(-${G}, n);
  for i in 1:n loop
    when h[i] <= 0 then
      reinit(v[i], -e*pre(v[i]));
      bounces[i] = pre(bounces[i]) + 1;
    end when;
  end for;
  annotation(experiment(StopTime = 2));
end Loop;

model Summed
  extends Loop;
  Real energy = sum(${G}*h + v.^2/2);
  Integer total = sum(bounces);
end Summed;

model Ball
  parameter Real height;
  input Real g;
  Real h(start = height, fixed = true), v(fixed = true);
equation
  der(h) = v;
  der(v) = -g;
  when h <= 0 then
    reinit(v, -0.9*pre(v));
  end when;
end Ball;

model Components
  parameter Integer n = 120;
  Modelica.Blocks.Sources.CombiTimeTable gravity(table = [0, ${G}; 5, ${G}]);
  Ball ball[n](height = {1 + i/n for i in 1:n}, each g = gravity.y[1]);
  annotation(experiment(StopTime = 2));
end Components;

model Buckets "Each tips when it is full"
  parameter Integer n = 120;
  Real rain(start = 10, fixed = true), x[n](each fixed = true);
equation
  der(rain) = -rain;
  for i in 1:n loop
    der(x[i]) = (1 + i/n)*rain;
    when x[i] > 1 then
      reinit(x[i], 0);
    end when;
  end for;
end Buckets;
`;

/** The ball `i` of `n`. */
function ball(i, n, time, e = 0.9) {
  let speed = Math.sqrt(2 * G * (1 + i / n));
  let since = time + speed / G;
  let bounces = 0;
  for (; since > (2 * speed) / G; bounces++) {
    if (speed < 1e-9) return { h: 0, v: 0, bounces };
    since -= (2 * speed) / G;
    speed *= e;
  }
  return { h: speed * since - (G * since * since) / 2, v: speed - G * since, bounces };
}

const firstImpact = (i, n) => Math.sqrt((2 * (1 + i / n)) / G);
const sumOver = (n, term) => Array.from({ length: n }, (_, k) => term(k + 1)).reduce((a, b) => a + b);
const largestError = (times, values, exact) => Math.max(...[...times].map((t, k) => Math.abs(values[k] - exact(t))));

async function attempt(name, { text = "", parameters = {}, settings = {}, options = {} } = {}) {
  const engine = await engineWith(MODELS + text);
  const run = engine.compile(name, parameters).start(settings, options);
  return { run, ...run.advance() };
}

test.each([
  ["Loop", (i) => `h[${i}]`],
  ["Components", (i) => `ball[${i}].h`],
])("%s: the rows of one ball, and the work for each, do not grow with the others", async (name, height) => {
  const results = [];
  for (const n of [120, 1200]) {
    const options = { outputs: [height(n)], onlyOutputs: true };
    const { run, rows, confirmation } = await attempt(name, { parameters: { n: `${n}` }, options });
    const [time, h] = run.values(["time", height(n)]);
    expect(confirmation.confirmed).toBe(true);
    expect(largestError(time, h, (t) => ball(n, n, t).h)).toBeLessThan(1e-4);
    results.push({ rows, work: run.statistics().totalEvaluations });
  }
  expect(results[1].rows).toBeLessThan(1.1 * results[0].rows);
  expect(results[1].work).toBeLessThan(12 * results[0].work);
});

test("any variable can be read afterwards, at the rows of every event", async () => {
  const { run, confirmation } = await attempt("Loop");
  expect(confirmation.confirmed).toBe(true);
  const [time] = run.values(["time"]);
  expect([...time]).toEqual([...time].toSorted((a, b) => a - b));
  for (const i of [1, 57, 120]) {
    const [h, v, slope] = run.values([`h[${i}]`, `v[${i}]`, `der(h[${i}])`]);
    expect(largestError(time, h, (t) => ball(i, 120, t).h)).toBeLessThan(1e-4);
    expect(slope).toEqual(v);
    const after = v.findIndex((speed) => speed > 0);
    expect(time[after - 1]).toBe(time[after]);
    expect(time[after]).toBeCloseTo(firstImpact(i, 120), 5);
    expect(v[after] / v[after - 1]).toBeCloseTo(-0.9, 9);
    expect(run.values([`h[${i}]`], { from: 700, to: 703 })[0]).toEqual(h.slice(700, 703));
  }
  const events = run.events().map((event) => event.time);
  expect(events).toEqual(events.toSorted((a, b) => a - b));
  expect(events[0]).toBeCloseTo(firstImpact(1, 120), 5);
});

test("sums over all parts are right at every row", async () => {
  const options = { outputs: ["energy", "total"], onlyOutputs: true };
  const { run, confirmation } = await attempt("Summed", { options });
  expect(confirmation.confirmed).toBe(true);
  const [time, energy, total] = run.values(["time", "energy", "total"]);
  const bounces = (t) => sumOver(120, (i) => ball(i, 120, t).bounces);
  for (const [row, t] of time.entries()) {
    if (bounces(t - 1e-4) !== bounces(t + 1e-4)) continue;
    expect(total[row]).toBe(bounces(t));
    expect(energy[row] / sumOver(120, (i) => G * (1 + i / 120) * 0.81 ** ball(i, 120, t).bounces)).toBeCloseTo(1, 5);
  }
  expect(new Set(total).size).toBe(bounces(2) + 1);
});

test("a small difference between two parts is confirmed for itself", async () => {
  const text = `model M
    Real x[120](each start = 1, each fixed = true), p[120](each fixed = true), gap = x[1] - x[120];
    Boolean above[120];
  equation
    for i in 1:120 loop
      der(x[i]) = (if i == 120 then 20.00001 else 20)*p[i];
      der(p[i]) = -(if i == 120 then 20.00001 else 20)*x[i];
      above[i] = x[i] > i/130;
    end for;
  end M;`;
  const { run, confirmation } = await attempt("M", { text, options: { outputs: ["gap"], onlyOutputs: true } });
  expect(confirmation.confirmed).toBe(true);
  const [time, gap] = run.values(["time", "gap"]);
  expect(largestError(time, gap, (t) => Math.cos(20 * t) - Math.cos(20.00001 * t))).toBeLessThan(4e-8);
});

test("a common input may have a state", async () => {
  const { run } = await attempt("Buckets", { options: { outputs: ["x[60]", "x[120]"], onlyOutputs: true } });
  const fallen = 10 * (1 - Math.exp(-1));
  expect(lastValue(run, "x[60]")).toBeCloseTo((1.5 * fallen) % 1, 4);
  expect(lastValue(run, "x[120]")).toBeCloseTo((2 * fallen) % 1, 4);
  expect(run.values(["time"])[0].length).toBeLessThan(1500);
});

test("a tuned parameter reaches every part", async () => {
  const model = (await engineWith(MODELS)).compile("Loop");
  finished(model);
  expect(model.tune({ e: "0.8" })).toBe(true);
  expect(lastValue(finished(model), "h[99]")).toBeCloseTo(ball(99, 120, 2, 0.8).h, 4);
});

test("balls come to rest, with one note for the first", async () => {
  const { run, diagnostics } = await attempt("Loop", {
    parameters: { e: "0.5" },
    settings: { stopTime: 1.5 },
    options: { outputs: [] },
  });
  expect(diagnostics.map(({ code }) => code)).toEqual(["resting"]);
  expect(Number(/time ([\d.]+)/.exec(diagnostics[0].message)[1])).toBeCloseTo(3 * firstImpact(1, 120), 3);
  const [time, h] = run.values(["time", "h[5]"]);
  expect(largestError(time, h, (t) => ball(5, 120, t, 0.5).h)).toBeLessThan(1e-4);
});

test("terminate ends all parts, and warnings come in the order of time", async () => {
  const text = `model M
    extends Loop;
    Real last(fixed = true);
  equation
    assert(bounces[100] == 0, "second", AssertionLevel.warning);
    assert(bounces[50] == 0, "first", AssertionLevel.warning);
    assert(bounces[1] < 2, "too late", AssertionLevel.warning);
    when bounces[120] == 1 then terminate("landed"); end when;
    when terminal() then last = h[1]; end when;
  end M;`;
  const { run, diagnostics, confirmation } = await attempt("M", { text });
  const end = firstImpact(120, 120);
  expect(diagnostics.map(({ message }) => /first|second|late|landed/.exec(message)[0])).toEqual([
    "first",
    "second",
    "landed",
  ]);
  expect(confirmation.confirmed).toBe(true);
  expect(lastValue(run, "time")).toBeCloseTo(end, 5);
  expect(lastValue(run, "h[60]")).toBeCloseTo(ball(60, 120, end).h, 4);
  expect(lastValue(run, "last")).toBeCloseTo(ball(1, 120, end).h, 4);
});

test("the earliest failure is the one reported, and the rows before it stay", async () => {
  const text = `model M
    extends Loop;
  equation
    assert(bounces[1] < 2, "later");
    assert(bounces[120] < 1, "sooner");
  end M;`;
  const { run, status, diagnostics } = await attempt("M", { text });
  expect(status).toBe("failed");
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("sooner")]);
  const [time, h] = run.values(["time", "h[1]"]);
  expect(time.at(-1)).toBeCloseTo(firstImpact(120, 120), 2);
  expect(largestError(time, h, (t) => ball(1, 120, t).h)).toBeLessThan(1e-4);
});

test("printed lines keep the order of time", async () => {
  const text = `model M
    extends Loop;
  equation
    for i in {120, 60, 1} loop
      when bounces[i] == 1 then Modelica.Utilities.Streams.print(String(i)); end when;
    end for;
  end M;`;
  expect((await attempt("M", { text })).output).toEqual(["1", "60", "120"]);
});

test("an initial condition or a state that joins the parts is heeded", async () => {
  const text = `model Joined
    extends Loop;
    Real area(fixed = true);
  equation
    der(area) = sum(h);
  end Joined;
  model Chained
    extends Loop(h(each fixed = false));
  initial equation
    h[1] = 1 + 1/n;
    for i in 2:n loop h[i] = h[i - 1] + 1/n; end for;
  end Chained;`;
  const joined = await attempt("Joined", { text, settings: { stopTime: 0.4 } });
  expect(lastValue(joined.run, "area")).toBeCloseTo(
    sumOver(120, (i) => (1 + i / 120) * 0.4 - (G * 0.4 ** 3) / 6),
    3,
  );
  expect(lastValue((await attempt("Chained", { text })).run, "h[99]")).toBeCloseTo(ball(99, 120, 2).h, 4);
});

test("a table's file may change after the run", async () => {
  const text = `model M
    extends Components(gravity(tableOnFile = true, tableName = "g", fileName = "g.txt"));
  end M;`;
  const files = (g) => [
    { path: "test.mo", text: MODELS + text },
    { path: "g.txt", text: `#1\ndouble g(2,2)\n0 ${g}\n5 ${g}\n` },
  ];
  const engine = await engineWith("");
  engine.setFiles(files(G));
  const run = finished(engine.compile("M"), { stopTime: 2 });
  engine.setFiles(files(1));
  expect(lastValue(run, "ball[77].h")).toBeCloseTo(ball(77, 120, 2).h, 4);
});

test("where the rows of all events would not fit, those of the interval stay, with a warning", async () => {
  const { run, rows, diagnostics } = await attempt("Summed", { parameters: { n: "2000" }, options: { quick: true } });
  expect(diagnostics.map(({ code }) => code)).toEqual(["fewer-rows"]);
  expect(rows).toBe(501);
  const [time, h] = run.values(["time", "h[1234]"]);
  expect(largestError(time, h, (t) => ball(1234, 2000, t).h)).toBeLessThan(1e-4);
  expect(lastValue(run, "total")).toBe(sumOver(2000, (i) => ball(i, 2000, 2).bounces));
});

test("the command stores only its columns, however much the other states would take", () => {
  const { orrery } = sandbox({
    "M.mo": `model M
      Real x[20000](each start = 1, each fixed = true), y = 2*x[7], constantSum = x[1] + (1 - x[2]);
    equation
      der(x) = -x;
    end M;`,
  });
  const result = orrery("simulate", "M.mo", "--interval", "0.000125", "--variable", "y", "--variable", "constantSum");
  const { time, y } = table(result);
  expect(result.stderr).toBe("");
  expect(time.length).toBe(8001);
  expect(largestError(time, y, (t) => 2 * Math.exp(-t))).toBeLessThan(1e-4);
});

test("a run that keeps only its outputs refuses to give another variable", async () => {
  const { run } = await attempt("Loop", { parameters: { n: "2" }, options: { outputs: ["h[1]"], onlyOutputs: true } });
  expect(lastValue(run, "e")).toBe(0.9);
  expect(() => run.values(["h[2]"])).toThrow("only its outputs");
});
