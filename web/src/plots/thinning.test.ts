import { expect, test } from "vitest";
import { envelope } from "./thinning.ts";

const x = Float64Array.from({ length: 300_000 }, (_, row) => row);
const y = x.map((row) => (row === 123_457 ? 9 : row === 250_001 ? -9 : Math.sin(row)));

test("a long curve keeps its ends and its spikes, in order", () => {
  const thin = envelope({ x, y }, 0, 1e9);
  expect(thin.x.length).toBeLessThan(10_010);
  expect([thin.x[0], thin.x.at(-1)]).toEqual([0, 299_999]);
  expect([thin.x[thin.y.indexOf(9)], thin.x[thin.y.indexOf(-9)]]).toEqual([123_457, 250_001]);
  expect(thin.x).toEqual(thin.x.toSorted());
});

test("zooming in brings back every row, and one beyond each edge", () => {
  expect([...new Set(envelope({ x, y }, 1000.5, 1003.5).x)]).toEqual([1000, 1001, 1002, 1003, 1004]);
});
