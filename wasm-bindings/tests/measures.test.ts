import { expect, test } from "vitest";
import { during, MEASURES, valueAt } from "../api/index.ts";

function sampled(law, stop) {
  const time = Float64Array.from({ length: 20_001 }, (_, row) => (stop * row) / 20_000);
  return { time, values: time.map(law) };
}

test.each([3, -3])("a lag with a step of %d has the textbook's times", (step) => {
  const curve = sampled((t) => 5 + step * (1 - Math.exp(-t / 2)), 60);
  expect(MEASURES["rise time"](curve)).toBeCloseTo(2 * Math.log(9), 5);
  expect(MEASURES["settling time"](curve)).toBeCloseTo(2 * Math.log(50), 5);
  expect(MEASURES.overshoot(curve)).toBe(0);
  expect(MEASURES.mean(curve)).toBeCloseTo(5 + step * (1 - 2 / 60), 5);
  expect(MEASURES.period(curve)).toBeNaN();
});

test("a damped oscillator has the textbook's overshoot and peak time", () => {
  const [zeta, omega] = [0.3, Math.sqrt(1 - 0.09)];
  const curve = sampled(
    (t) => 1 - Math.exp(-zeta * t) * (Math.cos(omega * t) + (zeta / omega) * Math.sin(omega * t)),
    60,
  );
  expect(MEASURES.overshoot(curve)).toBeCloseTo(100 * Math.exp((-Math.PI * zeta) / omega), 3);
  expect(MEASURES["peak time"](curve)).toBeCloseTo(Math.PI / omega, 2);
});

test("a part of a curve is measured alone", () => {
  const part = during(
    sampled((t) => 2 + Math.sin(t < 10 ? t : 3 * t), 30),
    11,
    29.5,
  );
  expect(MEASURES.period(part)).toBeCloseTo((2 * Math.PI) / 3, 5);
  expect(MEASURES.minimum(part)).toBeCloseTo(1, 5);
  expect(MEASURES["final value"](part)).toBeCloseTo(2 + Math.sin(88.5), 5);
});

test("a jump has its later value, and a flat curve no step", () => {
  const curve = { time: Float64Array.of(0, 1, 1, 2), values: Float64Array.of(0, 4, 8, 0) };
  expect([0.5, 1, 1.5, 2, 3].map((time) => valueAt(curve, time))).toEqual([2, 8, 4, 0, Number.NaN]);
  for (const measure of ["overshoot", "rise time", "settling time"]) expect(MEASURES[measure](curve)).toBeNaN();
});
