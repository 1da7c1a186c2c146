import { expect, test } from "vitest";
import { grid } from "./study-support.ts";
import { DECAY, sandbox, table } from "./support.ts";

const DATA = `time,x\n${grid(21, 2)
  .map((t) => `${t},${3 * Math.exp(-0.7 * t)}\n`)
  .join("")}`;

function json({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("fit gives the parameters as JSON and as text", () => {
  const { orrery } = sandbox({ "m.mo": DECAY, "d.csv": DATA });
  const args = ["fit", "m.mo", "--data", "d.csv", "--vary", "k=0.1:5", "--vary", "x.start"];
  expect(json(orrery(...args, "--json"))).toMatchObject({
    parameters: { k: { value: expect.closeTo(0.7, 6), standard_error: expect.closeTo(0, 6) } },
    rms: expect.closeTo(0, 6),
    confirmed: true,
  });
  expect(orrery(...args).stdout).toMatch(/x\.start +3 /);
  expect(orrery(...args, "--output", "./d.csv").status).toBe(2);
});

test("optimize keeps to a limit", () => {
  const { orrery } = sandbox({ "m.mo": DECAY });
  const answer = json(
    orrery("optimize", "m.mo", "--minimize", "x", "--vary", "k=:9", "--limit", "x at 0.5 >= 0.2", "--json"),
  );
  expect(answer.parameters.k.value).toBeCloseTo(2 * Math.log(5), 2);
  expect([answer.minimum, answer.limits[0].met]).toEqual([expect.closeTo(0.04, 3), true]);
});

test("sample writes a row for each run, and the share that meets a limit", () => {
  const { orrery } = sandbox({ "m.mo": DECAY });
  const result = orrery(
    "sample",
    "m.mo",
    "--vary",
    "k=uniform(1, 3)",
    "--runs",
    "40",
    "--variable",
    "y",
    "--limit",
    "k < 2",
  );
  const { k, y } = table(result);
  expect(y).toEqual(k.map((rate) => expect.closeTo(Math.exp(-rate), 4)));
  expect(result.stderr).toContain(
    `${(2.5 * k.filter((rate) => rate < 2).length).toFixed(1)} % of the runs meet "k < 2"`,
  );
});

test("map and sensitivity write CSV", () => {
  const { orrery } = sandbox({ "m.mo": DECAY });
  const map = table(orrery("map", "m.mo", "--vary", "k=1:2:2", "--vary", "x.start=-1:1:3", "--variable", "x"));
  expect(map.x).toEqual([-1, -1, 0, 0, 1, 1].map((start, run) => expect.closeTo(start * Math.exp(-1 - (run % 2)), 4)));
  const slopes = table(orrery("sensitivity", "m.mo", "--variable", "x"));
  expect(slopes["d(x)/d(k)"]).toEqual(slopes.time.map((t) => expect.closeTo(-t * Math.exp(-2 * t), 6)));
});

test.each([
  [["fit", "--vary", "k"], "at least one --data"],
  [["fit", "--vary", "k=1", "--data", "d.csv"], "NAME=LOW:HIGH"],
  [["optimize", "--vary", "k"], "--minimize"],
  [["optimize", "--vary", "k", "--minimize", "size of x"], 'no measure "size"'],
  [["sample", "--vary", "k=normal(1,-1)", "--runs", "2", "--variable", "x"], "must not be negative"],
  [["sample", "--vary", "k=normal(1,1)", "--runs", "1e9", "--variable", "x"], "from 1 to 1000000 runs"],
  [["sample", "--vary", "k=poisson(1)", "--runs", "2", "--variable", "x"], "normal(MEAN,SD)"],
])("%j is bad usage", (args, message) => {
  const { status, stderr } = sandbox({ "m.mo": DECAY, "d.csv": DATA }).orrery(...args, "m.mo");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
