import { expect, test } from "vitest";
import { MEASURES } from "../api/index.ts";
import { BALL, engineWith, finished } from "./support.ts";

/** Gives a function that measures `y`, or whatever its options name. */
async function measurer(body, settings = {}) {
  const run = finished((await engineWith(`model M ${body} end M;`)).compile(), settings);
  return (measure, options) => run.measure([{ measure, variable: "y", ...options }])[0];
}

const within = (share, value) => expect.closeTo(value, -Math.log10(2 * share * Math.abs(value)));

test.each([3, -3])("a lag with a step of %d has the textbook's times", async (step) => {
  const of = await measurer(`Real y(start = 5, fixed = true); equation 2*der(y) = ${5 + step} - y;`, { stopTime: 60 });
  expect(of("rise time")).toEqual(within(1e-4, 2 * Math.log(9)));
  expect(of("settling time")).toEqual(within(1e-4, 2 * Math.log(50)));
  expect(of("overshoot")).toBeLessThan(1e-3);
  expect(of("mean")).toEqual(within(1e-5, 5 + step * (1 - 2 / 60)));
  expect(of("integral of error", { target: 5 + step, to: 4 })).toEqual(within(1e-4, 6 * (1 - Math.exp(-2))));
  expect(of("period")).toBeNaN();
});

test.each([
  ["the default rows", ""],
  ["rows that miss its first swings", "annotation(experiment(Interval = 20));"],
])("a damped oscillator has the textbook's overshoot and peak time, with %s", async (_, annotation) => {
  const of = await measurer(
    `Real y(start = 0, fixed = true), v(start = 0, fixed = true), z = -y;
     equation der(y) = v; der(v) = 1 - y - 0.6*v; ${annotation}`,
    { stopTime: 100 },
  );
  const omega = Math.sqrt(1 - 0.09);
  const overshoot = Math.exp((-Math.PI * 0.3) / omega);
  expect(of("overshoot")).toEqual(within(5e-5, 100 * overshoot));
  expect(of("overshoot", { variable: "z", target: -1 })).toEqual(within(5e-5, 100 * overshoot));
  expect(of("peak time")).toEqual(within(5e-5, Math.PI / omega));
  expect(of("peak", { variable: "z" })).toEqual(within(1e-5, 1 + overshoot));
  expect(of("minimum", { from: 4 })).toEqual(within(1e-5, 1 - overshoot ** 2));
});

test("a wave whose rows all fall on its zeros is measured in full", async () => {
  const of = await measurer("Real y = 3*sin(100*Modelica.Constants.pi*time); annotation(experiment(Interval = 0.01));");
  expect([of("maximum"), of("minimum"), of("period")]).toEqual([within(1e-6, 3), within(1e-6, -3), within(1e-6, 0.02)]);
  expect(of("rms")).toEqual(within(2e-5, 3 / Math.SQRT2));
  expect(of("integral of error", { target: 0 })).toEqual(within(2e-5, 6 / Math.PI));
  expect(of("final value", { to: 0.0025 })).toEqual(within(1e-12, 3 / Math.SQRT2));
});

test("a wave too fast to follow has no RMS, unless a part of it is asked for", async () => {
  const of = await measurer("Real y = sin(6e5*Modelica.Constants.pi*time);", { interval: 0.1 });
  expect(of("rms")).toBeNaN();
  expect(of("rms", { to: 1e-4 })).toEqual(within(2e-5, Math.SQRT1_2));
});

test("a narrow pulse between two rows is found", async () => {
  const of = await measurer("Real y = exp(-((time - 0.4321)/1e-4)^2);", { interval: 0.1 });
  expect([of("maximum"), of("peak time")]).toEqual([within(1e-6, 1), within(1e-6, 0.4321)]);
  expect(of("mean")).toEqual(within(1e-3, 1e-4 * Math.sqrt(Math.PI)));
});

test("a corner and a plateau are not rounded into a higher peak", async () => {
  const of = await measurer("Real y = min(1, 1.001*sin(7*time)), z = 1 - abs(time - 0.3337);");
  expect(of("maximum")).toBe(1);
  expect(of("maximum", { variable: "z" })).toBeCloseTo(1, 9);
});

test("a part of a curve is measured alone, even a ripple after a large transient", async () => {
  const of = await measurer("Real y = 1000*exp(-5*time) + 2 + 0.01*sin(if time < 10 then time else 3*time);", {
    stopTime: 30,
  });
  const part = { from: 11, to: 29.5 };
  expect(of("period", part)).toEqual(within(1e-6, (2 * Math.PI) / 3));
  expect(of("minimum", part)).toBeCloseTo(1.99, 8);
  expect(of("final value", part)).toBeCloseTo(2 + 0.01 * Math.sin(88.5), 10);
});

test("a target may be a level or a variable, and need not be reached", async () => {
  const of = await measurer(
    "Real y(start = 0, fixed = true), u = if time < 10 then 1 else 0; equation der(y) = u - y;",
    { stopTime: 20 },
  );
  const rising = { to: 10, target: "u" };
  expect(of("settling time", rising)).toEqual(within(1e-4, Math.log(50)));
  expect(of("integral of error", { target: "u" })).toEqual(within(1e-4, 2 - 3 * Math.exp(-10)));
  const unreached = { to: 10, target: 1.2 };
  expect(["overshoot", "rise time", "settling time"].map((name) => of(name, unreached))).toEqual([0, NaN, NaN]);
  expect(of("overshoot", { to: 10, target: 0.8 })).toEqual(within(1e-4, 25 - 125 * Math.exp(-10)));
});

test("a jump has its later value, a flat curve no step, and a time outside the run nothing", async () => {
  const of = await measurer("parameter Real p = 4; Real y = if time < 1 then p*time else 16 - 8*time;", {
    stopTime: 2,
  });
  expect([0.5, 1, 1.5, 2, 3, -1].map((to) => of("final value", { to }))).toEqual([2, 8, 4, 0, NaN, NaN]);
  expect([of("mean"), of("rms", { variable: "p" })]).toEqual([within(1e-12, 3), within(1e-12, 4)]);
  for (const name of ["overshoot", "rise time", "settling time"]) expect(of(name)).toBeNaN();
  for (const name of MEASURES) expect(of(name, { from: 1, to: 3 })).toBeNaN();
});

test("measuring goes through impacts, and leaves the run as it was", async () => {
  const run = finished((await engineWith(BALL)).compile());
  const before = run.csv();
  const after = { variable: "h", from: 1.1 };
  const measured = run.measure([
    { measure: "maximum", ...after },
    { measure: "peak time", ...after },
    { measure: "peak", variable: "v" },
    { measure: "mean", variable: "rising" },
  ]);
  expect(measured).toEqual([1.25, 0.4, 10, 0.5 / 1.8].map((value) => within(1e-4, value)));
  expect(run.csv()).toBe(before);
});

test("a run that terminates or fails is measured as far as it came", async () => {
  const of = await measurer(
    'Real y(start = 1, fixed = true); equation der(y) = -y; when y < 0.5 then terminate("half"); end when;',
  );
  expect(of("mean")).toEqual(within(1e-4, 0.5 / Math.LN2));
  const engine = await engineWith('model M Real y = sin(5*time); equation assert(time < 0.7, "late"); end M;');
  const run = engine.compile().start();
  expect(run.measure([{ measure: "maximum", variable: "y" }])).toEqual([NaN]);
  expect(run.advance().status).toBe("failed");
  expect(run.measure([{ measure: "maximum", variable: "y" }])).toEqual([within(1e-6, 1)]);
});

test.each([
  [{ measure: "height" }, 'no measure "height"'],
  [{ variable: "z" }, "no variable z"],
  [{ target: "z" }, "no variable z"],
  [{ variable: "a" }, "a is an array"],
  [{ from: 0.5, to: 0.2 }, "the mean of y from 0.5 s to 0.2 s ends before it begins"],
  [{ to: NaN }, "finite"],
])("%j is refused", async (options, message) => {
  const of = await measurer("Real y = time, a[2] = {y, 2*y};");
  expect(() => of("mean", options)).toThrow(message);
});

test("a curve that never rests has a first peak, and no step", async () => {
  const engine = await engineWith(
    "model M Real x(start = 0, fixed = true), v(start = 1, fixed = true), ramp = time; equation der(x) = v; der(v) = -x; end M;",
  );
  const run = finished(engine.compile(), { stopTime: 60 });
  const of = (variable, ...measures) => run.measure(measures.map((measure) => ({ measure, variable })));
  expect(of("x", "peak time", "overshoot")).toEqual([expect.closeTo(Math.PI / 2, 3), Number.NaN]);
  expect(of("ramp", "settling time", "rise time")).toEqual([Number.NaN, Number.NaN]);
});

test("a wave as fast as the closest points does not pass for a slow one", async () => {
  const engine = await engineWith("model M Real y = 1 + sin(2e6*Modelica.Constants.pi*time); end M;");
  const measures = ["period", "rms", "mean"].map((measure) => ({ measure, variable: "y" }));
  expect(finished(engine.compile()).measure(measures)).toEqual([Number.NaN, Number.NaN, expect.closeTo(1, 2)]);
});

test("a run in independent parts is measured, and gives even rows", async () => {
  const engine =
    await engineWith(`model M Real h[120](start = 5:124, each fixed = true), v[120](each start = 0, each fixed = true);
    equation der(h) = v; for i in 1:120 loop der(v[i]) = -10; when h[i] < 0 then reinit(v[i], -0.5*pre(v[i])); end when; end for; end M;`);
  const run = finished(engine.compile(), { stopTime: 1.8, interval: 0.9 });
  expect(run.measure([{ measure: "maximum", variable: "h[1]", from: 1 }])).toEqual([expect.closeTo(1.25, 4)]);
  const rows = run.csv(["h[1]"], { even: true }).trim().split("\n").slice(1);
  expect(rows.map((row) => Number(row.split(",")[1]))).toEqual([5, 0.95, 0.8].map((h) => expect.closeTo(h, 4)));
});
