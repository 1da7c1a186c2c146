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

const TEETH = `partial model Teeth
  parameter Integer n = 110;
  parameter Real rate = 1;
  Real x[n](start = {i/(n + 1.37) for i in 1:n}, each fixed = true);
equation
  for i in 1:n loop
    der(x[i]) = rate;
    when x[i] > 1 then reinit(x[i], 0); end when;
  end for;
end Teeth;`;
const tooth = (i, time) => (i / 111.37 + time) % 1;
const only = (...outputs) => ({ outputs, onlyOutputs: true });
const withTeeth = (body, choices = {}) =>
  attempt("M", { text: `${TEETH} model M extends Teeth; ${body} end M;`, ...choices });

test("a joint variable may differentiate what its parts do not", async () => {
  const { run } = await withTeeth("Real e[n] = 2*x.*x, p = sum(der(e));", { options: only("p") });
  expect(lastValue(run, "p")).toBeCloseTo(4 * sumOver(110, (i) => tooth(i, 1)), 4);
});

test("the derivative of a common input can be read, whichever part takes it", async () => {
  const { run } = await withTeeth("Real u = sin(3*time), y[n] = {u*i for i in 1:n}, v[n] = der(y) + x;");
  expect(lastValue(run, "v[70]")).toBeCloseTo(210 * Math.cos(3) + tooth(70, 1), 5);
  expect(lastValue(run, "der(y[70])")).toBeCloseTo(210 * Math.cos(3), 5);
});

test("nonlinear loops are solved at the rows of other parts", async () => {
  const { run } = await withTeeth("Real q[n](each start = 1); equation q.^3 + q = x;");
  const [x, q] = run.values(["x[40]", "q[40]"]);
  expect(Math.max(...q.map((root, row) => Math.abs(root ** 3 + root - x[row])))).toBeLessThan(1e-8);
});

test("a pendulum keeps its length at the rows of other parts", async () => {
  const { run } = await withTeeth(`
    Real px[n](each start = 0.8, each fixed = true), py[n](each start = -0.6), vx[n](each fixed = true), vy[n], f[n];
  equation
    der(px) = vx; der(py) = vy; der(vx) = -f.*px; der(vy) = -f.*py .- 9 - x; px.^2 + py.^2 = ones(n);`);
  const [px, py] = run.values(["px[40]", "py[40]"]);
  expect(Math.max(...px.map((value, row) => Math.abs(Math.hypot(value, py[row]) - 1)))).toBeLessThan(1e-7);
});

test.each([
  ["a wave", "sin(100*Modelica.Constants.pi*time)"],
  ["a brief pulse", "exp(-((time - 3.3333)/1e-4)^2)"],
])("%s in a joint variable gets its rows", async (_, shape) => {
  const choices = { parameters: { rate: "0" }, settings: { stopTime: 10 }, options: only("y") };
  const { run } = await withTeeth(`Real y = sum(x)*${shape};`, choices);
  const peak = run.values(["y"])[0].reduce((a, b) => Math.max(a, b));
  expect(peak / sumOver(110, (i) => tooth(i, 0))).toBeCloseTo(1, 1);
});

test("a chosen interval that aliases a joint variable gets a warning", async () => {
  const choices = { parameters: { rate: "0" }, settings: { stopTime: 10, interval: 0.02 }, options: only("y") };
  const { diagnostics } = await withTeeth("Real y = sum(x)*sin(100*Modelica.Constants.pi*time);", choices);
  expect(diagnostics.map(({ code }) => code)).toEqual(["aliased"]);
});

test.each([
  [
    "rounding",
    `Modelica.Blocks.Sources.Pulse p[n](each period = 0.55, each width = 100/n, startTime = (0:n - 1)*0.55/n);
    Real total = sum(p.y);`,
  ],
  [
    "the solver's error",
    `Real u(start = 0.001, fixed = true), on[n], total = sum(on);
    equation
      der(u) = 1 - u;
      for i in 1:n loop on[i] = if u >= (i - 1)/n and u < i/n then 1 else 0; end for;`,
  ],
])("one part hands over to the next with no spike from %s", async (_, body) => {
  const text = `model M parameter Integer n = 110; ${body} end M;`;
  const { run } = await attempt("M", { text, options: only("total") });
  expect([...new Set(run.values(["total"])[0])]).toEqual([1]);
});

test("an initial condition joins parts however small their states are", async () => {
  const { run } = await withTeeth(`Real q[n](each nominal = 1e-16), u(nominal = 1e-16);
  initial equation
    u = 2*q[7]; q = 5e-16*x;
  equation
    der(u) = -u; der(q) = fill(u, n);`);
  const exact = 5 * tooth(90, 0) + 10 * tooth(7, 0) * (1 - Math.exp(-1));
  expect(lastValue(run, "q[90]") / 1e-16).toBeCloseTo(exact, 4);
});

test("an assertion that fails at the end leaves the last rows, and the reason for the end", async () => {
  const { run, status, diagnostics } = await withTeeth(`equation
    when time > 0.4 then terminate("enough"); end when;
    when terminal() then assert(x[3] < 0.1, "too high"); end when;`);
  expect(status).toBe("failed");
  expect(diagnostics.map(({ message }) => /enough|too high/.exec(message)[0])).toEqual(["enough", "too high"]);
  expect(lastValue(run, "time")).toBe(0.4);
  expect(lastValue(run, "x[3]")).toBeCloseTo(tooth(3, 0.4), 6);
});

test("all parts have their last events where one of them ends the run", async () => {
  const { run } = await withTeeth(`Real last[n](each fixed = true), seen(fixed = true);
  equation
    for i in 1:n loop
      when terminal() then last[i] = x[i]; end when;
      when time > 0.9999 - i*1e-6 and x[i] >= 0 then terminate("enough"); end when;
    end for;
    when time > 0.9999 - n*1e-6 then seen = x[50]; end when;`);
  expect(lastValue(run, "last[5]")).toBeCloseTo(tooth(5, 0.99979), 7);
  expect(lastValue(run, "seen")).toBeCloseTo(tooth(50, 0.99979), 7);
});
