import { expect, test } from "vitest";
import { doubtsAbout, verdictOn } from "./confirmation.ts";

const run = (confirmation, label = "") => ({ confirmation, label, settings: { startTime: 0 } });
const good = (errorEstimate) => run({ confirmed: true, errorEstimate, until: 50 });
const bad = (until, reason, label) => run({ confirmed: false, errorEstimate: 1, until, reason }, label);

test("the estimate is rounded up, and is that of the worst run shown", () => {
  expect([6e-5, 1.1e-4, 1e-3, 0].map((error) => verdictOn(good(error), []))).toEqual(
    ["0.01", "0.02", "0.1", "0.0001"].map((percent) => `Confirmed to ${percent} %`),
  );
  expect(verdictOn(good(1e-6), [good(4e-4), bad(3, "budget")])).toBe("Confirmed to 0.05 %, but for 1 other run");
});

test("the time up to which a run is confirmed is rounded down", () => {
  expect(verdictOn(bad(23.99, "sensitive"), [])).toBe("Unconfirmed beyond 23.9 s");
  expect(verdictOn(bad(0, "budget"), [])).toBe("Unconfirmed");
});

test("another run is named only if it is in doubt before the main one", () => {
  const others = [bad(30, "sensitive", "k = 1"), bad(10, "budget", "k = 2")];
  expect(doubtsAbout(good(0), [good(0)])).toEqual([]);
  expect(doubtsAbout(bad(5, "sensitive"), others)).toEqual([
    { until: 5, why: expect.stringContaining("no tolerance") },
  ]);
  expect(doubtsAbout(good(0), others)).toEqual([
    { until: 10, why: "k = 2 is unconfirmed beyond 10 s: checking it further would take too long" },
  ]);
});
