import { expect, test } from "vitest";
import { firstDisagreement, firstMissedSample, readCurves, valueAt } from "./trajectory.js";

/** `f` over one second. */
function curve(f, intervals = 1000) {
  const times = Array.from({ length: intervals + 1 }, (_, k) => k / intervals);
  return { times, values: times.map((time) => f(time)) };
}

const wave = (time) => Math.sin(2 * Math.PI * time);
const stepAt = (instant) => ({ times: [0, instant, instant, 1], values: [0, 0, 1, 1] });

test("columns are found however their names are spelt", () => {
  const curves = readCurves('"Time","a.x[1, 2]",y\r\n0,1,\r\n1,2e3,4\r\n');
  expect([...curves.keys()]).toEqual(["time", "a.x[1,2]", "y"]);
  expect([...curves.get("a.x[1,2]").values]).toEqual([1, 2000]);
  expect([...curves.get("y").values]).toEqual([Number.NaN, 4]);
  expect(readCurves('"time","y"\n').size).toBe(0);
});

test("a value is interpolated, is the later one at an event, and is missing outside the run", () => {
  expect(valueAt({ times: [0, 2], values: [1, 5] }, 0.5)).toBe(2);
  expect(valueAt(stepAt(0.5), 0.5)).toBe(1);
  expect(valueAt(stepAt(0.5), 1.1)).toBeNaN();
});

test("the tube is 1 % of the range high", () => {
  const reference = curve((time) => Math.min(1, 4 * time));
  const raised = (offset) => curve((time) => Math.min(1, 4 * time) + offset, 700);
  expect(firstDisagreement(reference, raised(0.009))).toBeUndefined();
  expect(firstDisagreement(reference, raised(0.011))).toBeLessThan(0.26);
});

test("a jump may move by 0.2 % of the duration", () => {
  expect(firstDisagreement(stepAt(0.5), stepAt(0.5019))).toBeUndefined();
  expect(firstDisagreement(stepAt(0.5), stepAt(0.5021))).toBe(0.5);
});

test("a pulse that only one of the curves has is a disagreement, either way round", () => {
  const flat = curve(() => 0, 2);
  const pulse = curve((time) => (time > 0.7 && time < 0.72 ? 1 : 0));
  expect(firstDisagreement(flat, pulse)).toBe(0.701);
  expect(firstDisagreement(pulse, flat)).toBe(0.701);
});

test("a result that ends early or is not a number disagrees", () => {
  const whole = curve(wave);
  const half = { times: whole.times.slice(0, 500), values: whole.values.slice(0, 500) };
  expect(firstDisagreement(whole, half)).toBeCloseTo(0.5, 2);
  expect(firstDisagreement(whole, { ...whole, values: whole.values.with(300, Number.NaN) })).toBe(0.3);
});

test("two samples in a hundred may miss, but not three", () => {
  const samples = curve(wave, 100).values.with(10, 0).with(20, 0);
  expect(firstMissedSample(samples, curve(wave))).toBeUndefined();
  expect(firstMissedSample(samples.with(30, 0), curve(wave))).toBe(0.1);
});
