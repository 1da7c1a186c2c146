import { expect, test } from "vitest";
import { arrowsInView, describeImpulses, withRoomForArrows } from "./arrows.ts";

const train = (x, strengths, y = x.map(() => 0)) => ({
  x: Float64Array.from(x),
  y: Float64Array.from(y),
  strengths: Float64Array.from(strengths),
  unit: "A·s",
});

test("a few arrows are all drawn, however close, but none outside the view", () => {
  expect(arrowsInView(train([-1, 0, 0.01, 10, 11], [1, 1, 2, 1, 1]), (x) => x, 10).drawn).toEqual([1, 2, 3]);
});

test("of very many, each column keeps its strongest up and down", () => {
  const x = Array.from({ length: 100_000 }, (_, k) => k);
  const strengths = x.map((k) => (k === 54_321 ? -7 : (-1) ** k));
  const { all, drawn } = arrowsInView(train(x, strengths), (at) => at / 2000, 50);
  expect([all.length, drawn.length]).toEqual([100_000, 102]);
  expect(drawn).toContain(54_321);
});

test("the axis makes room only where an arrow in view needs it", () => {
  const rangeWith = (arrows) => withRoomForArrows([0, 10], [{ arrows }], [0, 1]);
  expect(rangeWith(train([0.5], [1], [0]))).toEqual([0, 10]);
  expect(rangeWith(train([0.5], [1], [10]))).toEqual([0, 16]);
  expect(rangeWith(train([0.5, 2], [-1, 1], [0, 10]))).toEqual([-6, 10]);
});

test("impulses are summed up by the strongest", () => {
  expect(describeImpulses(Float64Array.of(0.0075), "A·s")).toBe("an impulse of 0.0075 A·s");
  expect(describeImpulses(Float64Array.of(1, -3), "")).toBe("2 impulses of up to 3");
});
