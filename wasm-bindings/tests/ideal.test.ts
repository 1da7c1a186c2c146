// What the API tells of impulses and modes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BALL, engineWith, finished, ROOT } from "./support.ts";

const lesson = (name) => readFileSync(join(ROOT, `examples/ideal/${name}.mo`), "utf8");
const runOf = async (text, parameters = {}) => finished((await engineWith(text)).compile(undefined, parameters));
const near = (value) => expect.closeTo(value, 6);
const texts = (equations) => equations.map(({ text }) => text);

/** Each step of 1 V puts a charge of 2 A.s on the capacitor. */
const STAIRS = `model Stairs
  Real v(unit = "V"), i(unit = "A");
  discrete Real level(start = 0, fixed = true);
equation
  when sample(0.5, 1) then
    level = pre(level) + 1;
  end when;
  v = level;
  2*der(v) = i;
  annotation(experiment(StopTime = 1000));
end Stairs;`;

describe("impulses", () => {
  test("are listed with their event, with the charge that passed and what jumped", async () => {
    const [{ time, jumps }] = (await runOf(lesson("ChargeSharing"))).events();
    expect(time).toBeCloseTo(0.4);
    expect(jumps).toHaveLength(1);
    expect(jumps[0].changes).toEqual([
      { name: "C1.v", before: 10, after: near(2.5), unit: "V" },
      { name: "C2.v", before: 0, after: near(2.5), unit: "V" },
    ]);
    expect(jumps[0].impulses.slice(0, 4)).toEqual([
      { name: "C1.i", strength: near(-0.0075), unit: "A.s" },
      { name: "C2.i", strength: near(0.0075), unit: "A.s" },
      { name: "switch.i", strength: near(0.0075), unit: "A.s" },
      { name: "switch.LossPower", strength: near(0.05 - 0.0125), unit: "W.s" },
    ]);
  });

  test("come by name, and are empty for what has none", async () => {
    const run = await runOf(lesson("DogClutch"));
    const [tau, rate, speed, time] = run.impulses(["tau", "der(w2)", "w1", "time"]);
    expect([tau.unit, [...tau.times], [...tau.strengths]]).toEqual(["N.m.s", [near(1)], [near(75)]]);
    expect([rate.unit, [...rate.strengths]]).toEqual(["rad/s", [near(25)]]);
    expect([speed.times.length, time.times.length]).toEqual([0, 0]);
    expect(() => run.impulses(["nothing"])).toThrow("no variable nothing");
  });

  test("of a long run are fetched a few at a time", async () => {
    const run = await runOf(STAIRS);
    expect(run.modes()).toEqual({ modes: [], modeCount: 0, jumpCount: 1000 });
    expect(run.impulses(["i"])[0].strengths.reduce((sum, each) => sum + each)).toBeCloseTo(2000, 5);
    expect(run.events({ from: 10, to: 12 }).map(({ time }) => time)).toEqual([near(10.5), near(11.5)]);
    expect(run.explainJumps({ from: 999, to: 1005 })).toMatchObject([
      { time: near(999.5), changes: [{ name: "v", before: near(999), after: near(1000) }] },
    ]);
    expect([run.events({ from: 2000 }), run.explainJumps({ from: 5, to: 2 })]).toEqual([[], []]);
  });
});

describe("the balance of a jump", () => {
  const balancesOf = async (text) => (await runOf(text)).explainJumps()[0].balances.filter(({ stores }) => stores);

  test("has the constraint, and the model's equations over the instant without what stays finite", async () => {
    const [{ constraints, balances }] = (await runOf(lesson("DogClutch"))).explainJumps();
    expect(texts(constraints)).toEqual(["w1 = w2"]);
    expect(balances).toMatchObject([
      {
        equation: { text: "J1*der(w1) = drive - tau", range: { line: 12 } },
        integrated: { text: "J1*Δw1 = -∫tau dt" },
        numbers: { left: [[1, near(-75)]], right: [[-1, near(75)]] },
      },
      { integrated: { text: "J2*Δw2 = ∫tau dt" }, numbers: { left: [[3, near(25)]], right: [[1, near(75)]] } },
    ]);
  });

  test("takes a factor that depends on position at the instant", async () => {
    const jerk = 0.8 * Math.sqrt(2 * 9.80665 * 0.8);
    const about = (value) => expect.closeTo(value, 3);
    expect((await balancesOf(lesson("TautRope"))).map(({ numbers }) => numbers)).toEqual([
      { left: [[1, about(-0.6 * jerk)]], right: [[about(-0.6), about(jerk)]] },
      { left: [[1, about(0.8 * jerk)]], right: [[about(0.8), about(jerk)]] },
    ]);
  });

  test("leaves a factor that jumps under the integral, and gives no numbers for it", async () => {
    const run = await runOf("model M Real v = if time < 0.5 then 0 else 2, i; equation (1 + v)*der(v) = i; end M;");
    const [{ impulses, balances }] = run.explainJumps();
    expect(impulses).toEqual([{ name: "i", strength: near(2 + 2 ** 2 / 2), unit: "" }]);
    expect(balances[0].integrated.text).toMatch(/^∫\((1 \+ v|v \+ 1)\)\*d\(v\) = ∫i dt$/);
    expect(balances[0].numbers).toBeUndefined();
  });

  test("does so too in a jump at the start, which has no row before it", async () => {
    const text = lesson("ChargeSharing").replace("startTime = 0.4", "startTime = -1");
    const [{ time, balances }] = (await runOf(text)).explainJumps();
    expect(time).toBe(0);
    expect(texts(balances.map(({ integrated }) => integrated))).toContain(
      "∫switch.LossPower dt = ∫switch.v*switch.i dt",
    );
  });

  test("takes a coefficient that steps at its new value", async () => {
    const balances = await balancesOf(`model Gearbox
      Real w1(start = 100, fixed = true), w2, tau, ratio = if time < 0.5 then 2 else 0.5;
    equation
      der(w1) = -tau;
      der(w2) = ratio*tau;
      w1 = ratio*w2;
    end Gearbox;`);
    // 100 - p = (50 + p/2)/2
    expect(balances[1].numbers).toEqual({ left: [[1, near(30)]], right: [[0.5, near(60)]] });
  });

  test("names the elements of arrays", async () => {
    const balances = await balancesOf(`model M
      Real v[2] = {1, 2}*(if time < 0.5 then 0 else 1), i[2];
    equation
      3*der(v) = i;
    end M;`);
    expect(balances.map(({ integrated, numbers }) => [integrated.text, numbers.right])).toEqual([
      ["3*Δv[1] = ∫i[1] dt", [[1, near(3)]]],
      ["3*Δv[2] = ∫i[2] dt", [[1, near(6)]]],
    ]);
  });
});

describe("modes", () => {
  test("of a converter are told apart by their switches, from the start of the run", async () => {
    const { modes, modeCount } = (await runOf(lesson("IdealBuck"))).modes();
    expect(modeCount).toBe(3);
    expect(modes.map((mode) => [mode.description, 1e6 * mode.firstEntered, mode.entries, mode.states])).toEqual([
      ["switch.off is false and diode.off is true", 0, 4, ["coil.i"]],
      ["switch.off is true and diode.off is false", near(30), 4, ["coil.i"]],
      ["switch.off is true and diode.off is true", expect.closeTo((30 * 24) / 9, 2), 4, []],
    ]);
  });

  test("are explained with their own branches and states, and no helper", async () => {
    const run = await runOf(lesson("DogClutch"));
    const [open, engaged] = run.modes().modes.map((mode) => run.explainMode(mode));
    expect([texts(open.equations).at(-1), open.counts.states]).toEqual(["tau = 0", 2]);
    expect([texts(engaged.equations).at(-1), engaged.counts.states]).toEqual(["w1 = w2", 1]);
    expect(open.sequence.flatMap(({ unknowns }) => unknowns).sort()).toEqual(["der(w1)", "der(w2)", "engaged"]);

    const buck = await runOf(lesson("IdealBuck"));
    for (const mode of buck.modes().modes)
      expect(JSON.stringify(buck.explainMode(mode))).not.toMatch(/\b(zero|bias|share|slip)\b/);
    expect(() => run.explainMode({ positions: [true, true] })).toThrow("no such mode");
  });

  test("are not reported for a model whose structure stays, nor are jumps", async () => {
    for (const run of [await runOf(BALL), await runOf(lesson("ChargeSharing"), { Ron: "10" })]) {
      expect(run.modes()).toEqual({ modes: [], modeCount: 0, jumpCount: 0 });
      expect(run.events().filter((event) => "jumps" in event)).toEqual([]);
      expect(() => run.explainMode({ positions: [] })).toThrow("no such mode");
    }
  });
});
