import { expect, test } from "vitest";
import { bound, carried, deflected } from "./controls.ts";
import { Pace } from "./pace.ts";
import { Rows } from "./rows.ts";
import { triggered } from "./trigger.ts";

test("the clock keeps to the wall at any frame rate, though its times are round", () => {
  for (const hertz of [30, 60, 144]) {
    const pace = new Pace();
    let time = 0;
    for (let frame = 0; frame < 100 * hertz; frame++) {
      time = pace.next(time, 1 / hertz, 0.5);
      expect(String(time).length).toBeLessThanOrEqual(7);
    }
    expect(time).toBeCloseTo(50, 3);
  }
});

test("time that was lost is not made up, and the share that was made is told", () => {
  const pace = new Pace();
  let time = 0;
  for (let frame = 0; frame < 120; frame++) {
    expect(pace.next(time, 0.02, 2) - time).toBeCloseTo(0.04, 2);
    time += 0.01;
    pace.note(0.01, 0.02, 2);
  }
  expect(pace.slowed).toBeCloseTo(0.25, 9);
  expect(pace.next(time, 600, 1) - time).toBeCloseTo(0.25, 2);
});

test("a trigger finds the same phase at any moment, and nothing in a signal that only falls", () => {
  const times = Float64Array.from({ length: 4000 }, (_, row) => row / 200);
  const wave = times.map((time) => 3 + Math.sin(2 * Math.PI * (time - 0.123)));
  for (const now of [8, 11.37, 19.99]) {
    const [from, to] = triggered(times, wave, now, 2.5);
    expect(from % 1).toBeCloseTo(0.123, 4);
    expect(to).toBeLessThanOrEqual(now);
    expect(to).toBeGreaterThan(now - 1.01);
  }
  expect(
    triggered(
      times,
      times.map((time) => -time),
      10,
      2,
    ),
  ).toBeUndefined();
});

test("rows that are forgotten free their memory, and those that stay are right", () => {
  const rows = new Rows();
  for (let time = 0; time < 20_000; time++) {
    rows.add(["time", "x"], [Float64Array.of(time), Float64Array.of(2 * time)], Float32Array.of(time, -time));
    rows.forgetBefore(time - 100, time - 10);
  }
  expect(rows.time.buffer.byteLength).toBeLessThan(8 * 300);
  expect(rows.earliest).toBe(19_989);
  rows.forgetAfter(19_995);
  rows.fill("y", Float64Array.of(7, 8));
  const { columns, poses } = rows.between(19_993, 20_000);
  expect([...columns.get("x")]).toEqual([39_986, 39_988, 39_990]);
  expect([...columns.get("y")]).toEqual([Number.NaN, 7, 8]);
  expect([...poses.values.slice(-2)]).toEqual([19_995, -19_995]);
});

test("a lever reaches both of its ends from a start that is not its middle", () => {
  const control = { name: "u", type: "Real", unit: "", start: 1, min: 0, max: 5, keys: [], momentary: true };
  const lever = bound(control, undefined);
  expect([-1, -0.5, 0, 0.5, 1].map((push) => deflected(lever, push))).toEqual([0, 0.5, 1, 3, 5]);
  expect(carried(lever, 1, 1, 0.4)).toBe(2);
  expect(carried(lever, 1, -1, 9)).toBe(0);
});
