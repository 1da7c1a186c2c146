import { expect, test } from "vitest";
import { bounce, completed, SPRING, swing } from "./study-support.ts";
import { DECAY, engineWith, finished, lastValue } from "./support.ts";

/** `solution(time, parameters)` is a closed form, whose derivatives are taken by a tiny central difference. */
async function expectSlopes(text, variable, values, solution, { exact = true, within = 1e-5, ...question } = {}) {
  const engine = await engineWith(text);
  const { answer, confirmed } = completed(
    engine.sensitivities({ variables: [variable], parameters: Object.keys(values), ...question }),
  );
  expect([answer.exact, confirmed]).toEqual([exact, true]);
  for (const { parameter, slopes } of answer.sensitivities) {
    const at = (time, step) => solution(time, { ...values, [parameter]: values[parameter] + step });
    const wanted = Array.from(answer.time, (time, row) => {
      const [above, below] = [1e-7, -1e-7].map((step) => (at(time, step) - at(time, 0)) / step);
      // Right at a kink there is no derivative to compare with.
      return Math.abs(above - below) > 0.1 ? slopes[row] : (above + below) / 2;
    });
    const size = Math.max(...wanted.map(Math.abs));
    expect(size).toBeGreaterThan(0);
    expect(Math.max(...wanted.map((slope, row) => Math.abs(slopes[row] - slope))), parameter).toBeLessThan(
      within * size,
    );
  }
  return answer;
}

test("of a decay, by its rate and its start value", async () => {
  await expectSlopes(DECAY, "y", { k: 2, "x.start": 1 }, (t, p) => p["x.start"] * Math.exp(-p.k * t));
});

test("of a damped swing, with the stiffness ranked first", async () => {
  const { sensitivities } = await expectSlopes(SPRING, "x", { d: 0.5, k: 30 }, swing);
  expect(sensitivities.map(({ parameter }) => parameter)).toEqual(["k", "d"]);
});

test("the influence is the RMS of the relative slope over the range", async () => {
  const engine = await engineWith("model Ramp parameter Real a = 3, idle = 2, none = 0; Real y = a*time; end Ramp;");
  const { sensitivities } = completed(engine.sensitivities({ variables: ["y"] })).answer;
  expect(sensitivities.map(({ parameter, influence }) => [parameter, influence])).toEqual([
    ["a", expect.closeTo(Math.sqrt(1 / 3), 6)],
    ["idle", 0],
  ]);
});

test.each([0, 1])("through the impacts of a ball, for state %i", async (state) => {
  const text = `model Ball parameter Real e = 0.8, g = 9.81, h0 = 2;
    Real h(start = h0, fixed = true), v(start = 0, fixed = true);
    equation der(h) = v; der(v) = -g; when h < 0 then reinit(v, -e*pre(v)); end when;
    annotation(experiment(StopTime = 3)); end Ball;`;
  await expectSlopes(text, ["h", "v"][state], { e: 0.8, g: 9.81, h0: 2 }, (t, p) => bounce(t, p)[state]);
});

test("through a switch of the rate, a step at a given time, and a stored time", async () => {
  const text = `model Switched parameter Real level = 0.3333, after = 0.7777, a = 2;
    Real x(start = 0, fixed = true), z(start = 0, fixed = true), y = x + z + met;
    discrete Real met(start = 0, fixed = true);
    equation der(x) = if x < level then a else 1; der(z) = if time > after then a else 0;
    when x >= level then met = time; end when; end Switched;`;
  const solution = (t, { level, after, a }) => (t < level / a ? a * t : level + t) + a * Math.max(t - after, 0);
  await expectSlopes(text, "y", { level: 0.3333, after: 0.7777, a: 2 }, solution);
});

test("through a sampled controller, by its gain and its period", async () => {
  const text = `model Sampled parameter Real k = 2, T = 0.1037; Real x(start = 1, fixed = true);
    discrete Real u(start = 0, fixed = true);
    equation der(x) = u; when sample(0, T) then u = -k*x; end when; end Sampled;`;
  const solution = (t, { k, T }) => (1 - k * T) ** Math.floor(t / T) * (1 - k * (t % T));
  await expectSlopes(text, "x", { k: 2, T: 0.1037 }, solution);
});

test("through a nonlinear loop, initial equations and a parameter that they find", async () => {
  const text = `model Steady parameter Real a = 2, b = 3; parameter Real c(fixed = false); Real x, y(start = 1);
    initial equation der(x) = 0; c = 2*x;
    equation der(x) = a + time - b*x; y + y^3 = x + c + (x + c)^3; end Steady;`;
  const solution = (t, { a, b }) => (3 * a + t) / b - (1 - Math.exp(-b * t)) / b ** 2;
  await expectSlopes(text, "y", { a: 2, b: 3 }, solution);
});

test("of a stiff model that rests in its equilibrium", async () => {
  const text = `model Rest parameter Real u = 1; Real x(start = 1, fixed = true), z(start = 1, fixed = true);
    equation der(x) = 1e6*(u - x); der(z) = 40*(x - z); end Rest;`;
  const solution = (t, { u }) => u + ((1 - u) * (1e6 * Math.exp(-40 * t) - 40 * Math.exp(-1e6 * t))) / (1e6 - 40);
  await expectSlopes(text, "z", { u: 1 }, solution);
});

test("by a parameter that is zero, whose term the compiler would drop", async () => {
  await expectSlopes(SPRING.replace("d(min = 0) = 0.5", "d = 0"), "x", { d: 0 }, (t, { d }) => swing(t, { k: 30, d }));
});

test("by more parameters than one run carries", async () => {
  const text =
    "model Sum parameter Real a[11] = 1:11; Real x(start = 0, fixed = true); equation der(x) = a*a; end Sum;";
  const values = Object.fromEntries(Array.from({ length: 11 }, (_, k) => [`a[${k + 1}]`, k + 1]));
  await expectSlopes(text, "x", values, (t, p) => t * Object.values(p).reduce((sum, a) => sum + a * a, 0));
});

test("with inputs from a table", async () => {
  const text =
    "model Driven input Real u; parameter Real k = 2; Real x(start = 0, fixed = true); equation der(x) = k*k*u; end Driven;";
  const input = { path: "u.csv", text: "time,u\n0,0\n0.5,1\n1,1\n" };
  await expectSlopes(text, "x", { k: 2 }, (t, { k }) => k * k * (t < 0.5 ? t * t : t - 0.25), { input });
});

test.each([
  ["a delay", "der(x) = delay(time, a);", (t, { a }) => Math.max(t - a, 0) ** 2 / 2],
  ["a jump without an event", "der(x) = noEvent(if x < a then 1 else 3);", (t, { a }) => t + 2 * Math.max(t - a, 0)],
  [
    "a parameter that is evaluated",
    "der(x) = a*a; annotation();",
    (t, { a }) => a * a * t,
    " annotation(Evaluate = true)",
  ],
])("differences stand in for %s", async (_, equation, solution, annotation = "") => {
  const text = `model M parameter Real a = 0.3011${annotation}; Real x(start = 0, fixed = true); equation ${equation} end M;`;
  await expectSlopes(text, "x", { a: 0.3011 }, solution, { exact: false, within: 1e-3 });
});

test("a start value can be set, tuned and taken away", async () => {
  const engine = await engineWith("model M Real x[2](each start = 1, each fixed = true); equation der(x) = -x; end M;");
  const model = engine.compile("M", { "x[2].start": "3" });
  expect([...finished(model).values(["x"], { to: 1 })[0]]).toEqual([1, 3]);
  expect(model.tune({ "x[2].start": "5" })).toBe(true);
  expect(lastValue(finished(model), "x[2]")).toBeCloseTo(5 / Math.E, 4);
  expect(model.tune({})).toBe(false);
  expect(() => engine.compile("M", { "x.start": "3" })).toThrow("one Real number");
  expect(() => engine.compile("M", { "y.start": "3" })).toThrow("no parameter 'y.start'");
});

test("by a parameter that has hardly any effect", async () => {
  const text =
    "model M parameter Real c = 1e-7; Real x(start = 1, fixed = true); equation der(x) = -x + c*sin(20*time); end M;";
  const forced = (t, { c }) => (c * (Math.sin(20 * t) - 20 * Math.cos(20 * t) + 20 * Math.exp(-t))) / 401;
  await expectSlopes(text, "x", { c: 1e-7 }, forced, { within: 1e-4 });
});

test.each([
  [
    "in a table",
    "Modelica.Blocks.Sources.CombiTimeTable table(table = [0, a; 1, 1 + a]); Real x = table.y[1];",
    (t, { a }) => t + a,
  ],
  [
    "in a jump without an event",
    "Real x(start = 0, fixed = true); equation der(x) = 1000 + sign(time - a);",
    (t, { a }) => Math.abs(t - a) - a,
  ],
])("a weak parameter %s is not taken to have no effect", async (_, body, solution) => {
  await expectSlopes(`model M parameter Real a = 0.0011; ${body} end M;`, "x", { a: 0.0011 }, solution, {
    exact: false,
    within: 0.01,
  });
});

test.each([
  ["a wave that the even rows would miss", "a*sin(8000*Modelica.Constants.pi*time)", Math.SQRT1_2 / 2],
  ["a pulse between two rows", "if time > 0.5001 and time < 0.5005 then a else 0", Math.sqrt(0.0004)],
])("the influence on %s is found", async (_, formula, influence) => {
  const engine = await engineWith(`model M parameter Real a = 3; Real y = ${formula}; end M;`);
  const { sensitivities } = completed(engine.sensitivities({ variables: ["y"] })).answer;
  expect(sensitivities[0].influence / influence).toBeCloseTo(1, 0.4);
});

test("the last of some hundreds of parameters is ranked too, and a warning names any that are not", async () => {
  const engine = await engineWith(
    "model M parameter Real k[300] = 1:300; Real y[100] = fill(k[300]*time, 100); end M;",
  );
  const { answer } = completed(engine.sensitivities({ variables: ["y[1]"] }));
  expect(answer.sensitivities[0]).toMatchObject({
    parameter: "k[300]",
    influence: expect.closeTo(Math.sqrt(1 / 3), 4),
  });

  const variables = Array.from({ length: 100 }, (_, k) => `y[${k + 1}]`);
  const [warning] = engine.sensitivities({ variables }).advance(0).diagnostics;
  expect(warning.message).toContain("first 200 of 300 parameters are ranked; k[201] and");
});
