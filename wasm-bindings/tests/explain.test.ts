import { expect, test } from "vitest";
import { BALL, CLASSROOM, DECAY, engineWith, finished, sandbox } from "./support.ts";

test("orrery explain writes the solved sequence as text or as JSON", () => {
  const { orrery } = sandbox({ "m.mo": DECAY });
  expect(orrery("explain", "m.mo").stdout).toMatch(/Solved sequence\n {2}der\(x\) := .*m\.mo:6/);
  const { counts, states, sequence } = JSON.parse(orrery("explain", "m.mo", "--json").stdout);
  expect(counts).toMatchObject({ unknowns: 2, equations: 2, aliases: 1, states: 1 });
  expect(states).toEqual(["x"]);
  expect(sequence[0].equations[0].range.line).toBe(6);
});

test("a run lists each event with its cause", async () => {
  const run = finished((await engineWith(BALL)).compile(), { stopTime: 1.2 });
  expect(run.events()).toContainEqual(
    expect.objectContaining({ time: expect.closeTo(1, 4), cause: "crossing", text: "h < 0" }),
  );
});

test("the sizes of the steps cover the run, however many they are", async () => {
  const model = (await engineWith("model M Real x(start = 1), v; equation der(x) = v; der(v) = -x; end M;")).compile();
  for (const stopTime of [1, 5000]) {
    const run = finished(model, { stopTime });
    const spans = run.steps();
    const total = (each) => spans.reduce((sum, span) => sum + each(span), 0);
    expect(spans.length).toBeLessThanOrEqual(2048);
    expect(total(({ count }) => count)).toBe(run.statistics().steps);
    expect(total(({ count, shortest }) => count * shortest)).toBeLessThan(stopTime * (1 + 1e-9));
    expect(total(({ count, longest }) => count * longest)).toBeGreaterThan(stopTime * (1 - 1e-9));
  }
});

test("orrery explain --run adds the solver, the step sizes and the events", () => {
  const { orrery } = sandbox({ "m.mo": BALL });
  expect(orrery("explain", "m.mo", "--run").stdout).toMatch(/solver: \w+.*Step sizes.*changed: h < 0 {2}\/\/ m\.mo:8/s);
  expect(JSON.parse(orrery("explain", "m.mo", "--run", "--json").stdout).run.events[0].time).toBeCloseTo(1, 4);
  expect(JSON.parse(orrery("explain", "m.mo", "--run", "--json", "--stop-time", "0.5").stdout).run.events).toEqual([]);
});

test("a servo's gear is differentiated twice, and one linear system couples its two inertias", async () => {
  const { differentiations, sequence } = (await engineWith(CLASSROOM)).explain("Classroom.SpeedServo");
  const twice = differentiations.filter(({ derivatives }) => derivatives.length === 2);
  expect(twice.map(({ equation }) => equation.component)).toEqual(["gear"]);
  const loops = sequence.filter(({ kind }) => kind !== "explicit");
  expect(loops.map(({ kind }) => kind)).toEqual(["linear"]);
  // Of variables that are equal, any one may be the one that is kept.
  expect(loops[0].unknowns.toSorted()).toEqual(
    expect.arrayContaining(
      [
        /^(motor\.a|der\(motor\.w\))$/,
        /^(load\.a|der\(load\.w\))$/,
        /^(gear\.flange_a|motor\.flange_b)\.tau$/,
        /^(gear\.flange_b|load\.flange_a)\.tau$/,
      ].map((name) => expect.stringMatching(name)),
    ),
  );
  expect(loops[0].unknowns).toHaveLength(4);
  for (const { latex } of loops[0].equations) expect(latex).toContain("\\pmb");
});
