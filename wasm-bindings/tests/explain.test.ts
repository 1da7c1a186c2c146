import { expect, test } from "vitest";
import { BALL, DECAY, engineWith, finished, sandbox } from "./support.ts";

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
