// Recordings and tables of inputs, through the API and the command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../api/index.ts";
import { encodeLink } from "../workspace/link.ts";
import { at, CART, compiledLive, near, replay } from "./live-support.ts";
import { sandbox, table } from "./support.ts";

const POLE = `model Pole
  parameter Real l = 0.5;
  input Real push;
  Real phi(start = 0.1, fixed = true), w(start = 0, fixed = true);
equation
  der(phi) = w;
  l*der(w) = 9.81*sin(phi) - push*cos(phi);
  annotation(experiment(StopTime = 10));
end Pole;`;

const PIECEWISE = "confirmed from each checkpoint to the next";

/** A shaky hand that acts at every third frame, by default for a minute. */
async function balanced(frames = 3600) {
  const model = await compiledLive(POLE);
  const live = model.live();
  const angles = new Map();
  for (let frame = 1; frame <= frames; frame++) {
    const time = Math.round(frame / 0.06) / 1000;
    const [phi, w, held] = at(live, time, "phi", "w", "push");
    if (frame % 3 > 0) continue;
    const push = Number((25 * phi + 4 * w + 2 * Math.sin(frame / 17)).toFixed(1));
    if (push !== held) angles.set(time, phi);
    live.set({ push });
  }
  return { model, angles, recording: live.recording() };
}

function largestGap(angles, time, phi) {
  const replayed = new Map(Array.from(time, (value, row) => [value.toFixed(9), phi[row]]));
  return Math.max(...[...angles].map(([when, angle]) => Math.abs(replayed.get(when.toFixed(9)) - angle)));
}

describe("a pole that was balanced by hand", () => {
  test("stays up in its replay, which is confirmed, and falls without the checkpoints", async () => {
    const { model, angles, recording } = await balanced();
    const { run, warnings, confirmation, diagnostics } = replay(model, recording);
    expect(diagnostics).toMatchObject([{ severity: "note", text: expect.stringContaining(PIECEWISE) }]);
    expect([warnings, confirmation.confirmed, confirmation.until]).toEqual([[], true, 60]);
    expect(largestGap(angles, ...run.values(["time", "phi"]))).toBeLessThan(1e-4);

    const bare = replay(model, { ...recording, checkpoints: [] }, { stopTime: 10 });
    expect(Math.max(...bare.run.values(["phi"])[0].map(Math.abs))).toBeGreaterThan(2);
  });

  test("stays up in a replay so short that its fall could be confirmed", async () => {
    const { model, angles, recording } = await balanced(270);
    const { run, warnings, confirmation } = replay(model, recording);
    expect([warnings, confirmation.confirmed]).toEqual([[], true]);
    expect(largestGap(angles, ...run.values(["time", "phi"]))).toBeLessThan(1e-4);
  });

  test("replays from a short link", async () => {
    const { angles, recording } = await balanced();
    const link = `#${await encodeLink({ files: [{ path: "Pole.mo", text: POLE }], settings: { recording } })}`;
    expect(link.length).toBeLessThan(12_000);
    const { orrery, folder } = sandbox();
    const result = orrery("simulate", link, "--stats", "stats.json");
    const { time, phi } = table(result);
    expect(result.stderr).toContain(PIECEWISE);
    expect(largestGap(angles, time, phi)).toBeLessThan(1e-4);
    expect(JSON.parse(readFileSync(join(folder, "stats.json"), "utf8")).confirmed).toBe(true);
  });

  test.each([
    ["a parameter", POLE, { l: "0.51" }],
    ["an equation", POLE.replace("9.81", "9.8"), {}],
  ])("falls as it must after a change of %s, with a warning", async (_, text, parameters) => {
    const { recording } = await balanced();
    const model = await compiledLive(text, parameters);
    const changed = replay(model, recording, { stopTime: 2 });
    const bare = replay(model, { ...recording, checkpoints: [] }, { stopTime: 2 });
    expect(changed.warnings).toEqual(["recording-departs"]);
    expect(changed.last("phi")).toEqual([near(bare.last("phi")[0], 2)]);
  });
});

test.each([
  ["a parameter", "d", { d: "5e-4" }, "0,0\n1,0\n"],
  ["a file", "table.y[1]", {}, "0,5e-4\n1,5e-4\n"],
])("a change of %s, too small for any one checkpoint, adds up to no false curve", async (_, rate, parameters, csv) => {
  const text = `model Swing
    parameter Real d = 1e-9;
    ${rate === "d" ? "" : 'Modelica.Blocks.Sources.CombiTimeTable table(tableOnFile = true, fileName = "d.csv");'}
    Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = -x - 2*${rate}*v;
  end Swing;`;
  const engine = await loadEngine();
  const compile = (given, data) => {
    engine.setFiles([
      { path: "Swing.mo", text },
      { path: "d.csv", text: data },
    ]);
    return engine.compile(undefined, given, { live: true });
  };
  const live = compile({}, "0,0\n1,0\n").live();
  for (let frame = 1; frame <= 6000; frame++) live.advance((frame * 32 * Math.PI) / 6000);
  const { last, warnings } = replay(compile(parameters, csv), live.recording());
  expect(Math.abs(last("x")[0] - Math.exp(-5e-4 * 32 * Math.PI))).toBeLessThan(4e-3);
  expect(warnings).toEqual(["recording-departs"]);
});

test.each([
  [100 * Math.PI, 1e-6, 20.005],
  [20, 1e-4, 200],
])("an oscillator of %f rad/s does not inherit the drift of its live run", async (omega, tolerance, end) => {
  const model = await compiledLive(`model M
    Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = -${omega ** 2}*x;
    annotation(experiment(StopTime = 1, Tolerance = ${tolerance}));
  end M;`);
  const live = model.live();
  for (let frame = 1; frame < 30 * end; frame++) live.advance(frame / 30);
  const exact = Math.cos(omega * end);
  expect(Math.abs(at(live, end, "x")[0] - exact)).toBeGreaterThan(2e-3);
  const { last, confirmation, diagnostics } = replay(model, live.recording());
  expect(confirmation.confirmed).toBe(true);
  expect(Math.abs(last("x")[0] - exact)).toBeLessThan(1e-3);
  expect(diagnostics.map(({ text }) => text).join("")).not.toContain(PIECEWISE);
});

test("a recording that is damaged, or sets what the model lacks, is refused", async () => {
  const model = await compiledLive(CART);
  const live = model.live();
  live.set({ force: 1 });
  live.advance(1);
  const recording = live.recording();
  const start = (part) => () => model.start({ recording: { ...recording, ...part } });
  for (const changes of [[[]], [[0, 0]], [[0, 1, 1]], [[0, -1, 1]], [[-1, 0, 1]]])
    expect(start({ changes })).toThrow("damaged");
  for (const checkpoints of [[[]], [[0.5, 1]]]) expect(start({ checkpoints })).toThrow("damaged");
  expect(start({ inputs: ["thrust"] })).toThrow("no top-level input or parameter 'thrust'");
  expect(() => model.start({ recording, startTime: 0.5 })).toThrow("starts at time 0");
});

describe("simulate --input", () => {
  const simulate = (csv, ...options) =>
    sandbox({ "Cart.mo": CART, "in.csv": csv }).orrery("simulate", "Cart.mo", "--input", "in.csv", ...options);
  const valueAt = (columns, name, time) => columns[name][columns.time.lastIndexOf(time)];

  test("inputs are linear between rows and held beyond them, and a repeated time is a jump", () => {
    const result = table(simulate("time,force\n1,2\n3,6\n3,-1\n4,-1\n", "--stop-time", "6", "--interval", "0.5"));
    expect([0, 2, 3, 6].map((time) => valueAt(result, "force", time))).toEqual([2, near(4, 12), -1, -1]);
    expect(result.force[result.time.indexOf(3)]).toBeCloseTo(6, 12);
    expect([result.momentum.at(-1), result.shoves.at(-1)]).toEqual([near(2 + 8 - 3), 1]);
  });

  test("parameters and discrete inputs are held, and the first row gives the start", () => {
    const result = table(
      simulate("time,m,x0,force,gear,horn,wind\n0,4,7,4,1,0,0\n2,1,9,4,2,1,1\n", "--stop-time", "3"),
    );
    expect([result.x[0], valueAt(result, "v", 2), result.v.at(-1)]).toEqual([7, near(2), near(11)]);
    expect([result.honks.at(-1), result.load[0], result.load.at(-1)]).toEqual([1, 40, 10]);
  });

  test("a start between rows takes the value there", () => {
    const result = table(simulate("time,force\n0,0\n10,10\n", "--start-time", "4", "--stop-time", "6"));
    expect([result.force[0], result.momentum.at(-1)]).toEqual([4, near(10)]);
  });

  test("the derivative of an input is its slope, and a sample sees a jump of its own instant", () => {
    const { orrery } = sandbox({
      "M.mo": `model M input Real u; Real rate = der(u); discrete Real seen(start = 0, fixed = true);
        equation when sample(1, 5) then seen = u; end when; end M;`,
      "in.csv": "time,u\n0,0\n1,3\n1,8\n2,6\n",
    });
    const { rate, seen } = table(orrery("simulate", "M.mo", "--input", "in.csv", "--stop-time", "1.5"));
    expect([rate[0], rate.at(-1), seen.at(-1)]).toEqual([3, -2, 8]);
  });

  test("a file as a spreadsheet saves it gives the same result", () => {
    const saved = simulate('\uFEFFPushes\r\n"Time [s]";force;\r\n0;0,5;\r\n2,5;1;\r\n\r\n');
    const clean = table(simulate("time,force\n0,0.5\n2.5,1\n"));
    expect(table(saved)).toEqual(clean);
    expect(table(simulate("force,t\n0.5,0\n1,2.5\n"))).toEqual(clean);
  });

  test.each([
    "time,force,horn\n0,0,FALSE\n2,1,TRUE\n",
    "Time (s),force [N],horn\n0,0,false\n2,1,true\n",
    "time;force (N);horn [-]\n0;0;False\n2;1,0;True\n",
  ])("%j may spell out truth values and units", (csv) => {
    const result = table(simulate(csv, "--stop-time", "3"));
    expect([result.momentum.at(-1), valueAt(result, "honks", 0), result.honks.at(-1)]).toEqual([near(2), 0, 1]);
  });

  test.each([
    ["time,force [kN]\n0,1\n", "'force' is in kN, but the model gives it the unit N"],
    ["time,m [g]\n0,1\n", "'m' is in g, but the model gives it no unit"],
    ["time,force\n0,true\n", "in column 2"],
    ["0,1\n1,2\n", "one line of headings"],
    ["time,force\nms,kN\n0,1\n", "one line of headings"],
    ["time [ms],force\n0,1\n", "a column called time, in seconds"],
    ["time,thrust\n0,1\n", "no top-level input or parameter 'thrust'"],
    ["time,force,force\n0,1,2\n", "two columns"],
    ["time,force\n1,1\n0,2\n", "goes back from 1 to 0"],
    ["time,force\n0,1\n1,\n2,1\n", "in.csv"],
    ["time,force,m\n0,1\n1,1,1\n", "'m' has no number"],
    ["time,gear\n0,1.5\n", "whole number"],
    ["time,m\n0,0\n", "another structure"],
    ["time,force\n", "no rows"],
  ])("%j is refused", (csv, message) => {
    expect(simulate(csv)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  test("a file with far more columns than a model can have inputs is refused", () => {
    const names = Array.from({ length: 300_000 }, (_, index) => `u${index}`);
    const { stderr } = simulate(`time,${names}\n0,${names.map(() => 1)}\n`);
    expect(stderr).toContain("no top-level input or parameter 'u0'");
  });

  test("a parameter that later breaks the equations fails the run, and the table is never overwritten", () => {
    expect(simulate("time,m\n0,1\n1,0\n")).toMatchObject({ status: 3, stderr: expect.stringContaining("'m'") });
    expect(simulate("time,m\n0,1\n", "--output", "in.csv").stderr).toContain("would be overwritten");
  });
});
