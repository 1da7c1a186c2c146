import { expect, test } from "vitest";
import { completed, valuesOf } from "./study-support.ts";
import { engineWith } from "./support.ts";

const SERVO = `model Servo parameter Real zeta(min = 0.05, max = 2) = 0.2, w(min = 0) = 1;
  Real y(start = 0, fixed = true), v(start = 0, fixed = true), cost(start = 0, fixed = true), push = der(v);
  equation der(y) = v; der(v) = w^2*(1 - y) - 2*zeta*w*v; der(cost) = (1 - y)^2;
  annotation(experiment(StopTime = 40)); end Servo;`;

const final = (variable) => ({ measure: "final value", variable });

async function optimum(text, question) {
  const { answer, confirmed } = completed((await engineWith(text)).optimize(question));
  expect(confirmed).toBe(true);
  return answer;
}

test("the least squared error of a second-order step is at half of critical damping", async () => {
  const answer = await optimum(SERVO, { vary: [{ name: "zeta" }], goal: final("cost") });
  expect(valuesOf(answer).zeta).toBeCloseTo(0.5, 2);
  expect([answer.value, answer.before]).toEqual([expect.closeTo(1, 4), expect.closeTo(0.2 + 1 / 0.8, 4)]);
});

test("limits on the overshoot and the peak are met, and are reached", async () => {
  const limits = [
    { measure: "overshoot", variable: "y", target: 1, atMost: 5 },
    { measure: "peak", variable: "push", atMost: 4 },
  ];
  const answer = await optimum(SERVO, { vary: [{ name: "zeta" }, { name: "w" }], goal: final("cost"), limits });
  const zeta = 1 / Math.hypot(1, Math.PI / Math.log(0.05));
  expect(valuesOf(answer)).toEqual({ zeta: expect.closeTo(zeta, 2), w: expect.closeTo(2, 2) });
  expect(answer.value).toBeCloseTo((zeta + 1 / (4 * zeta)) / 2, 3);
  expect(answer.limits.map(({ met }) => met)).toEqual([true, true]);
});

test("the shortest settling time is where the overshoot just stays in the band", async () => {
  const goal = { measure: "settling time", variable: "y", target: 1 };
  const answer = await optimum(SERVO, { vary: [{ name: "zeta" }], goal });
  expect(valuesOf(answer).zeta).toBeCloseTo(1 / Math.hypot(1, Math.PI / Math.log(0.02)), 2);
  expect(answer.value).toBeCloseTo(3.6, 1);
});

test("the longest throw is at 45 degrees, where the run ends itself", async () => {
  const text = `model Throw parameter Real angle = 0.2; Real x(start = 0, fixed = true), y(start = 0, fixed = true);
    equation der(x) = 10*cos(angle); der(y) = 10*sin(angle) - 10*time; when y < 0 then terminate("down"); end when;
    annotation(experiment(StopTime = 5)); end Throw;`;
  const answer = await optimum(text, {
    vary: [{ name: "angle", low: 0.1, high: 1.5 }],
    goal: final("x"),
    maximize: true,
  });
  expect([valuesOf(answer).angle, answer.value]).toEqual([expect.closeTo(Math.PI / 4, 2), expect.closeTo(10, 4)]);
});

test.each([
  ["a curved valley", "100*(b - a^2)^2 + (1 - a)^2", {}, { a: 1, b: 1 }],
  ["the deepest of many hollows", "(a - 3)^2/9 - cos(3*(a - 3)) + (b + 2)^2", { low: -5, high: 5 }, { a: 3, b: -2 }],
  ["a minimum at a bound", "a + (b - a)^2", { low: -2, high: 5 }, { a: -2, b: -2 }],
])("it finds %s", async (_, formula, bounds, { a, b }) => {
  const text = `model M parameter Real a = -1.2, b = 1; Real f = ${formula}; end M;`;
  const answer = await optimum(text, { vary: [{ name: "a", ...bounds }, { name: "b" }], goal: final("f") });
  expect(valuesOf(answer)).toEqual({ a: expect.closeTo(a, 2), b: expect.closeTo(b, 2) });
  expect(answer.parameters[0].atBound).toBe(a === bounds.low);
});

test("failed runs are counted, and a limit that cannot be met is named", async () => {
  const engine = await engineWith(
    'model M parameter Real a = 1; Real f = a; equation assert(a > 0.5, "too low"); end M;',
  );
  const question = { vary: [{ name: "a" }], goal: final("f"), limits: [{ ...final("f"), atMost: 0.2 }] };
  const { answer, failedRuns, diagnostics } = completed(engine.optimize(question));
  expect(answer.value).toBeCloseTo(0.5, 3);
  expect([answer.limits[0].met, failedRuns > 0]).toEqual([false, true]);
  expect(answer.remarks[0]).toContain("No values were found that keep the final value of f");
  expect(diagnostics[0].text).toContain("too low");
});

test("slices give the same answer", async () => {
  const engine = await engineWith(SERVO);
  const question = { vary: [{ name: "zeta" }], goal: final("cost") };
  const study = engine.optimize(question);
  let progress = study.advance(0);
  while (progress.status === "running") progress = study.advance(0);
  expect(progress).toEqual(completed(engine.optimize(question)));
});

test.each([
  ["a narrow peak beside the start", "a = 32768", "-1/(1 + 4*(a - 32769)^2)", {}, 32769, 0.01],
  ["a minimum decades below the start", "a = 1e-3", "log(a/2e-9)^2", { low: 1e-12, high: 1e-2 }, 2e-9, 1e-11],
])("it finds %s", async (_, start, formula, bounds, best, within) => {
  const text = `model M parameter Real ${start}; Real f = ${formula}; end M;`;
  const answer = await optimum(text, { vary: [{ name: "a", ...bounds }], goal: final("f") });
  expect(Math.abs(valuesOf(answer).a - best)).toBeLessThan(within);
  expect(answer.remarks).toEqual([]);
});

test("the value before is that of the present parameters, also outside the bounds", async () => {
  const text = "model M parameter Real a = 10; Real f = (a - 2)^2; end M;";
  expect((await optimum(text, { vary: [{ name: "a", high: 5 }], goal: final("f") })).before).toBe(64);
});
