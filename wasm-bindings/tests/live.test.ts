// A run without end: setting, advancing, restoring and carrying on.
import { describe, expect, test } from "vitest";
import { loadEngine } from "../api/index.ts";
import { at, CART, compiledLive, example, liveOf, near, replay } from "./live-support.ts";
import { engineWith } from "./support.ts";

describe("inputs", () => {
  test("a force held for a known time gives the known momentum, far past the stop time", async () => {
    const live = await liveOf(CART);
    expect(at(live, 0.25, "time", "x", "force")).toEqual([0.25, 1, 0]);
    live.set({ force: 3 });
    live.advance(1.75);
    live.set({ force: 0 });
    expect(at(live, 101.75, "momentum", "x")).toEqual([near(4.5), near(1 + 0.75 * 1.5 ** 2 + 225, 3)]);
  });

  test("each is an event, with a row before and a row after, that fires when clauses", async () => {
    const live = await liveOf(CART);
    const { rows } = live.advance(1);
    live.set({ horn: true, gear: 3, force: 6 });
    const [time, gear] = live.values(["time", "gear"], { from: rows - 1 });
    expect([...time, ...gear]).toEqual([1, 1, 1, 3]);
    for (const horn of [true, false, true]) live.set({ horn });
    expect(at(live, 2, "honks", "shifts", "shoves", "v")).toEqual([2, 1, 1, near(9)]);
  });

  test("arrays, enumerations and connectors can be set", async () => {
    const live = await liveOf(`model M
      type Speed = enumeration(slow, fast);
      input Real u[2](start = {1, 2});
      input Speed speed;
      Modelica.Blocks.Interfaces.RealInput w;
      Real x(start = 0, fixed = true);
    equation
      der(x) = (if speed == Speed.fast then 10 else 1)*sum(u) + w;
    end M;`);
    live.advance(1);
    live.set({ "u[2]": 5, speed: 2, w: 0.5 });
    expect(at(live, 2, "x")).toEqual([near(3 + 60.5)]);
    expect(() => live.set({ speed: 3 })).toThrow("one of its literals");
    expect(() => live.set({ u: 3 })).toThrow("no top-level input or parameter 'u'");
  });

  test("a bad name or value is refused, and changes nothing", async () => {
    const live = await liveOf(CART);
    expect(() => live.set({ force: 1, x: 1 })).toThrow("no top-level input or parameter 'x'");
    expect(() => live.set({ gear: 1.5 })).toThrow("takes a whole number");
    expect(() => live.set({ horn: 2 })).toThrow("takes 0 or 1");
    expect(() => live.set({ force: Number.NaN })).toThrow("finite");
    expect(at(live, 1, "v")).toEqual([0]);
    expect(() => live.advance(Number.POSITIVE_INFINITY)).toThrow("finite");
    const plain = (await engineWith(CART)).compile();
    expect(() => plain.live()).toThrow("compiled with the option live");
  });
});

describe("parameters", () => {
  test("act from that instant, with those that follow, and earlier rows keep the old values", async () => {
    const live = await liveOf(CART);
    live.set({ force: 4 });
    live.advance(1);
    expect(live.set({ m: 4, x0: 50 })).toBe(true);
    expect(at(live, 2, "v", "x", "momentum", "load")).toEqual([near(3), near(4.5), near(12), 40]);
    const [time, m, load, momentum] = live.values(["time", "m", "load", "momentum"]);
    const before = time.indexOf(1);
    expect([m[before], load[before], momentum[before]]).toEqual([2, 20, near(4)]);
    expect([m[before + 1], load[before + 1], momentum[before + 1]]).toEqual([4, 40, near(8)]);
  });

  test("reach the matrix of a linear loop", async () => {
    const live = await liveOf(`model Bridge
      parameter Real R = 1;
      Real a, b, q(start = 0, fixed = true);
    equation
      (1 - a)/R = a + (a - b);
      (1 - b) + (a - b) = b;
      der(q) = a - b;
    end Bridge;`);
    live.advance(1);
    live.set({ R: 0.5 });
    expect(at(live, 2, "a", "b", "q")).toEqual([near(7 / 11), near(6 / 11), near(1 / 11)]);
  });

  test("can leave zero", async () => {
    const live = await liveOf(CART);
    expect(live.set({ wind: 6, drag: 2 })).toBe(true);
    expect(at(live, 1, "v")).toEqual([near(3 * (1 - Math.exp(-1)))]);
  });

  test("are declined where the structure, an object or a history is made from them", async () => {
    const live = await liveOf(`model M
      parameter Integer n = 2;
      parameter Real L = 0, T = 1, lag = 0.5, top = 1, period = 0.1;
      Real i, x(start = 1, fixed = true), y = delay(x, lag), z = hold(sample(x, Clock(period)));
      Modelica.Blocks.Sources.CombiTimeTable table(table = [0, 0; 1, top]);
    equation
      L*der(i) + i = n;
      T*der(x) = -x;
    end M;`);
    for (const values of [{ n: 3 }, { L: 1 }, { T: 0 }, { lag: 1 }, { T: 2, top: 2 }, { period: 0.2 }])
      expect(live.set(values), JSON.stringify(values)).toBe(false);
    expect(at(live, 1, "x")).toEqual([near(Math.exp(-1))]);
    expect(live.set({ T: 2 })).toBe(true);
    expect(at(live, 2, "x", "table.y")).toEqual([near(Math.exp(-1.5)), near(2)]);
    expect(live.recording().inputs).toEqual(["T"]);
  });

  test("a longer rod keeps the angle and its rate", async () => {
    const live = await liveOf(`model M
      import Modelica.Mechanics.MultiBody.*;
      parameter Real L = 1;
      inner World world(g = 0);
      Joints.Revolute joint(phi(fixed = true), w(start = 2, fixed = true));
      Parts.FixedTranslation rod(r = {L, 0, 0});
      Parts.Body body(m = 1, r_CM = {0, 0, 0});
    equation
      connect(world.frame_b, joint.frame_a);
      connect(joint.frame_b, rod.frame_a);
      connect(rod.frame_b, body.frame_a);
    end M;`);
    live.advance(1);
    expect(live.set({ L: 2 })).toBe(true);
    expect(at(live, 2, "joint.phi", "body.r_0[1]")).toEqual([near(4), near(2 * Math.cos(4))]);
  });
});

const DIVIDER = (declaration) => `model Divider
  ${declaration};
  Real v1(start = 0, fixed = true), v2, i;
equation
  v1 + v2 = V;
  1*der(v1) = i;
  3*der(v2) = i;
end Divider;`;

const BENCH = `model Bench
  import Modelica.Electrical.Analog.*;
  input Boolean closed;
  parameter Real R = 1000;
  Basic.Capacitor C1(C = 1e-3, v(start = 10, fixed = true)), C2(C = 3e-3, v(start = 0, fixed = true));
  Basic.Resistor leak(R = R);
  Ideal.IdealClosingSwitch switch(Ron = 0, Goff = 0);
  Basic.Ground ground;
equation
  switch.control = closed;
  connect(C1.p, switch.p);
  connect(switch.n, C2.p);
  connect(C2.p, leak.p);
  connect(C1.n, ground.p);
  connect(C2.n, ground.p);
  connect(leak.n, ground.p);
end Bench;`;

const BALL = `model Ball
  input Real lift;
  Real h(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = lift - 10;
  when h < 0 then reinit(v, -0.5*pre(v)); end when;
  annotation(experiment(StopTime = 5));
end Ball;`;

const BLOCK = `model Block
  input Real push;
  Real x(start = 0, fixed = true), v(start = 1, fixed = true);
equation
  der(x) = v;
  der(v) = push - (if v > 0 then 2 else -2);
  annotation(experiment(StopTime = 5));
end Block;`;

describe("ideal physics", () => {
  test.each(["input Real V", "parameter Real V = 0"])("a step of %s passes an impulse", async (declaration) => {
    const live = await liveOf(DIVIDER(declaration));
    live.advance(0.5);
    expect(live.set({ V: 4 })).toBe(true);
    expect(at(live, 1, "v1", "v2")).toEqual([near(3), near(1)]);
    live.set({ V: 8 });
    expect(at(live, 2, "v1", "v2")).toEqual([near(6), near(2)]);
  });

  test("a switch shares the charge, and a parameter reaches every mode", async () => {
    const live = await liveOf(BENCH);
    live.advance(1);
    live.set({ closed: true });
    expect(at(live, 2, "C1.v")).toEqual([near(2.5 * Math.exp(-1 / 4), 4)]);
    expect(live.set({ R: 250 })).toBe(true);
    const shared = 2.5 * Math.exp(-1 / 4 - 1);
    expect(at(live, 3, "C1.v", "leak.R")).toEqual([near(shared, 4), 250]);
    live.set({ closed: false });
    expect(at(live, 4, "C1.v", "C2.v")).toEqual([near(shared, 4), near(shared * Math.exp(-4 / 3), 4)]);
    const [v, i, R] = live.values(["leak.v", "leak.i", "R"]);
    for (const [row, value] of v.entries()) expect(i[row] * R[row]).toBeCloseTo(value, 9);
  });

  test("an input lifts a ball from rest, and breaks a block loose", async () => {
    const ball = await liveOf(BALL);
    expect(at(ball, 3, "h")).toEqual([near(0)]);
    ball.set({ lift: 9 });
    expect(at(ball, 4, "h")).toEqual([near(0)]);
    ball.set({ lift: 12 });
    expect(at(ball, 5, "h")).toEqual([near(1, 4)]);

    const block = await liveOf(BLOCK);
    block.advance(1);
    block.set({ push: 1.5 });
    expect(at(block, 2, "x")).toEqual([near(0.25)]);
    block.set({ push: -3 });
    expect(at(block, 3, "x")).toEqual([near(-0.25, 4)]);
  });
});

describe("advancing", () => {
  test("stops where the budget ends, with a row there, and the numbers do not depend on it", async () => {
    const model = await compiledLive(example("methods/TwoLinks.mo"));
    const [whole, sliced] = [model.live(), model.live()];
    const first = sliced.advance(3, 0);
    expect(first.time).toBeLessThan(3);
    expect(sliced.values(["time"])[0].at(-1)).toBe(first.time);
    while (sliced.advance(3, 0).time < 3);
    expect(at(sliced, 3, "theta2")).toEqual(at(whole, 3, "theta2"));
  });

  test("forgets old rows, and goes on counting them and the events", async () => {
    const live = await liveOf(`model M
      Real x(start = 1, fixed = true), y(start = 1, fixed = true);
      Integer n(start = 0, fixed = true);
    equation
      der(x) = 1;
      der(y) = -20*y;
      when sample(0.1, 0.1) then n = pre(n) + 1; end when;
    end M;`);
    for (let time = 1; time <= 100; time++) live.advance(time);
    const { firstRow, rows } = live.advance(100);
    expect(rows).toBeGreaterThan(50_000);
    expect(rows - firstRow).toBeLessThan(5000);
    const [time, x, n] = live.values(["time", "x", "n"]);
    expect(time).toHaveLength(rows - firstRow);
    expect([x[0], Math.abs(n[0] - 10 * time[0]) <= 1, n.at(-1)]).toEqual([near(1 + time[0]), true, 1000]);
    expect(live.statistics().events).toBe(1000);
  });

  test("ends at terminate or a failure, and can be taken back from there", async () => {
    const live = await liveOf(`model M
      input Real u;
      Real x(start = 0, fixed = true);
    equation
      der(x) = u;
      assert(x > -1, "too low");
      when x > 1 then terminate("high"); end when;
    end M;`);
    live.advance(1);
    const saved = live.save();
    live.set({ u: 2 });
    expect(live.advance(5)).toMatchObject({ status: "done", time: near(1.5), diagnostics: [{ code: "terminated" }] });
    expect(live.restore(saved)).toMatchObject({ status: "running", time: 1 });
    live.set({ u: -1 });
    expect(live.advance(5)).toMatchObject({ status: "failed", diagnostics: [{ code: "assertion" }] });
    live.restore(saved);
    expect(at(live, 5, "x")).toEqual([0]);
  });
});

const MIXED = `model Mixed
  input Real u;
  parameter Real k = 1;
  Real x(start = 1, fixed = true), s(start = 0, fixed = true), late = delay(u + x, 0.75);
  Real count(start = 0), filtered(start = 0);
  Integer samples(start = 0, fixed = true), passes(start = 0, fixed = true);
  Modelica.Blocks.Sources.CombiTimeTable table(table = [0, 0; 1, 1; 2, -1; 2, 3; 9, 0]);
  Modelica.Blocks.Sources.Pulse pulse(period = 0.5);
equation
  der(x) = -k*x + table.y[1] + pulse.y;
  der(s) = late + hold(filtered);
  when sample(0, 0.25) then samples = pre(samples) + 1; end when;
  when time > 1 then passes = pre(passes) + 1; end when;
  when Clock(0.1) then
    count = previous(count) + 1;
    filtered = 0.5*previous(filtered) + sample(u + x);
  end when;
  annotation(experiment(StopTime = 5, Tolerance = 1e-8));
end Mixed;`;

/** Each with what is set before the state is saved, what is set after it, and what is compared. */
const STORIES = [
  ["delays, clocks, samples and tables", MIXED, { u: 1, k: 2 }, { u: -1 }, ["x", "s", "count", "samples", "passes"]],
  ["a closed switch", BENCH, { closed: true, R: 500 }, { closed: false }, ["C1.v", "C2.v"]],
  ["a ball at rest", BALL, { lift: -20 }, { lift: 11 }, ["h", "v"]],
  ["a block that sticks", BLOCK, { push: -1 }, { push: 4 }, ["x", "v"]],
  ["state sets", example("methods/BeadOnHoop.mo"), { Omega: 4 }, { Omega: 5 }, ["r"]],
];

describe.each(STORIES)("with %s", (_, text, before, after, names) => {
  const finish = (live) => {
    const held = at(live, 2.4, ...names);
    live.set(after);
    return [...held, ...at(live, 3.95, ...names)];
  };
  const begin = (live, until) => {
    live.advance(0.45);
    expect(live.set(before)).toBe(true);
    for (let frame = 28; frame <= 60 * until; frame++) live.advance(frame / 60);
  };

  test.each([1, 2])("the same inputs after a restore at %d s give the same numbers", async (time) => {
    const live = await liveOf(text);
    begin(live, time);
    const saved = live.save();
    const first = finish(live);
    const { firstRow, rows } = live.restore(saved);
    expect([rows - firstRow, live.values(["time"])[0][0]]).toEqual([1, near(time, 12)]);
    const second = finish(live);
    expect(second).toEqual(first.map((value) => near(value, 3)));
    live.restore(saved);
    expect(finish(live)).toEqual(second);
  });

  test("a replay gives the live numbers, without what was taken back", async () => {
    const model = await compiledLive(text);
    const live = model.live();
    begin(live, 1.5);
    const saved = live.save();
    live.set(after);
    live.advance(2);
    live.restore(saved);
    finish(live);
    const { run, warnings, confirmation } = replay(model, live.recording());
    const { length } = run.values(["time"])[0];
    const last = run.values(names, { from: length - 1 }).flatMap((column) => [...column]);
    expect(last).toEqual(at(live, 3.95, ...names).map((value) => near(value, 3)));
    expect([warnings, confirmation.confirmed]).toEqual([[], true]);
  });
});

test("a restore drops the states that were saved after it", async () => {
  const live = await liveOf(CART);
  const early = live.save();
  live.advance(1);
  const late = live.save();
  live.restore(early);
  expect(() => live.restore(late)).toThrow("saved after one that was restored");
  early.dispose();
  expect(() => live.restore(early)).toThrow("disposed of");
});

test("a delay that grows longer gives out a pulse again", async () => {
  const model = await compiledLive(`model M
    input Real u;
    parameter Real d = 1;
    Real x(start = 0, fixed = true);
  equation
    der(x) = delay(u, d, 3);
  end M;`);
  const live = model.live();
  for (const [time, values] of [
    [0.5, { u: 1 }],
    [0.6, { u: 0 }],
    [2, { d: 2 }],
    [3, { d: 2.45 }],
  ]) {
    live.advance(time);
    live.set(values);
  }
  expect(at(live, 4, "x")).toEqual([near(0.25)]);
  expect(replay(model, live.recording()).last("x")).toEqual([near(0.25)]);
});

const COUNTER = `model M
  parameter Real p = 1;
  Integer n(start = 0, fixed = true);
equation
  when sample(0, p) then n = pre(n) + 1; end when;
end M;`;

test.each([
  [2.55, 0.1, 3.05, 3 + 5],
  [2.55, 0.7, 5, 3 + 4],
  [3, 0.1, 3.25, 4 + 2],
])("a sample whose period is set at %f to %f ticks on its new grid", async (time, p, end, ticks) => {
  const model = await compiledLive(COUNTER);
  const live = model.live();
  live.advance(time);
  live.set({ p });
  expect(at(live, end, "n")).toEqual([ticks]);
  expect(replay(model, live.recording()).last("n")).toEqual([ticks]);
});

const engine = await loadEngine();

describe("carrying on after an edit", () => {
  const compile = (text) => {
    engine.setFiles([{ path: "test.mo", text }]);
    return engine.compile(undefined, {}, { live: true });
  };
  const EDITED = CART.replace("der(x) = v;", "der(x) = v; der(age) = 1;")
    .replace("Real x(", "Real age(start = 7, fixed = true), x(")
    .replace("gear*force", "2*gear*force");

  test("keeps the time, the states, the discrete variables and the inputs, and fires nothing again", () => {
    const old = compile(CART).live();
    old.set({ force: 6, horn: true });
    old.advance(2);
    const model = compile(EDITED);
    const live = model.live({}, { from: old });
    old.dispose();
    const names = ["v", "x", "age", "honks", "shoves"];
    const expected = [near(12), near(16, 4), near(8), 1, 1];
    expect(at(live, 3, ...names)).toEqual(expected);
    const { run, last, warnings } = replay(model, live.recording(), { startTime: 0 });
    expect([run.settings.startTime, last(...names), warnings]).toEqual([2, expected, []]);
  });

  test("does not repeat the tick of that instant", () => {
    const old = compile(COUNTER).live();
    old.advance(2);
    const live = compile(COUNTER.replace("p = 1", "p = 0.5")).live({}, { from: old });
    expect([at(live, 2.1, "n"), at(live, 2.6, "n")]).toEqual([[3], [4]]);
  });

  test("finds the states of a damper that is added, or renamed", () => {
    const shaft = (damper) => `model M
      import Modelica.Mechanics.Rotational.Components.*;
      Inertia b(J = 1, phi(fixed = true), w(start = 3, fixed = true));
      Spring s(c = 1);
      Fixed f;
      ${damper && `Damper ${damper}(d = 2);`}
    equation
      connect(b.flange_b, s.flange_b);
      connect(s.flange_a, f.flange);
      ${damper && `connect(b.flange_b, ${damper}.flange_b); connect(${damper}.flange_a, f.flange);`}
    end M;`;
    const damped = (t) => near((3 * Math.sin(1) + 3 * (Math.cos(1) + Math.sin(1)) * t) * Math.exp(-t), 4);
    const old = compile(shaft("")).live();
    old.advance(1);
    const live = compile(shaft("d")).live({}, { from: old });
    expect(at(live, 2, "b.phi")).toEqual([damped(1)]);
    const model = compile(shaft("e"));
    const renamed = model.live({}, { from: live });
    expect(at(renamed, 3, "b.phi")).toEqual([damped(2)]);
    expect(replay(model, renamed.recording()).last("b.phi")).toEqual([damped(2)]);
  });

  test("finds a new state through a nonlinear equation, and says what it cannot keep", () => {
    const text = (rest) => `model M Real x(start = 1); ${rest} end M;`;
    const old = compile(text("equation der(x) = 1;")).live();
    old.advance(2);
    const next = (rest) => compile(text(rest)).live({}, { from: old });
    const grown = next("Real z(start = 0, fixed = true); equation der(z) = 1; x = exp(z);");
    expect(at(grown, 3, "x")).toEqual([near(3 * Math.E, 4)]);
    expect(next("equation x = 7;").advance(3).diagnostics).toMatchObject([
      { severity: "warning", text: expect.stringContaining("'x' jumps from 3 to 7") },
    ]);
  });

  test("keeps the voltage when a capacitor is added in parallel", () => {
    const circuit = (part, wires) => `model M
      import Modelica.Electrical.Analog.*;
      ${part}
      Basic.Capacitor c(C = 1, v(start = 0, fixed = true));
      Sources.ConstantCurrent i(I = 1);
      Basic.Ground g;
    equation
      connect(i.n, c.p); connect(i.p, c.n); connect(c.n, g.p); ${wires}
    end M;`;
    const old = compile(circuit("", "")).live();
    old.advance(2);
    const model = compile(circuit("Basic.Capacitor a(C = 3);", "connect(a.p, c.p); connect(a.n, c.n);"));
    expect(at(model.live({}, { from: old }), 4, "c.v")).toEqual([near(2.5)]);
  });

  test("does not fire a when clause whose condition a state had met", () => {
    const text = `model M
      Real x(start = 0, fixed = true), y(start = 0, fixed = true);
      Integer n(start = 0, fixed = true);
    equation
      der(x) = 1;
      der(y) = n + delay(x, 0.5);
      when x > 1 then n = pre(n) + 1; end when;
    end M;`;
    const old = compile(text).live();
    const [y] = at(old, 2, "y");
    const live = compile(text.replace("der(x) = 1", "der(x) = 0")).live({}, { from: old });
    expect(at(live, 3, "n", "y")).toEqual([1, near(y + 3)]);
  });

  test("goes on with a switch closed, and with a ball at rest", () => {
    const bench = compile(BENCH).live();
    bench.set({ closed: true });
    bench.advance(1);
    const next = compile(BENCH.replace("R = 1000", "R = 250")).live({}, { from: bench });
    expect(at(next, 2, "C1.v")).toEqual([near(2.5 * Math.exp(-1.25), 4)]);

    const ball = compile(BALL).live();
    ball.advance(3);
    expect(at(compile(BALL.replace("- 10", "- 5")).live({}, { from: ball }), 5, "h")).toEqual([near(0)]);
  });

  test("goes on with a ball that rides on a moving table", () => {
    const model = compile(example("ideal/ShakingTable.mo"));
    const old = model.live();
    for (const time of [0.9, 1.05, 1.2284, 1.4]) {
      old.advance(time);
      expect(at(model.live({}, { from: old }), 1.6, "gap")).toEqual([near(0)]);
    }
  });
});

test("a model tells its controls, also when it was not compiled to run live", async () => {
  const bindings = `__Orrery(live = true, speed = 0.5, controls = {
    Control(name = "force", keys = {"ArrowLeft", "ArrowRight"}, pointer = "x", stick = "x", gamepadAxis = 0),
    Control(name = "horn", keys = {"h"}, gamepadButton = 1, momentary = false),
    Control(name = "m", stick = 3), Control(name = "absent")}), `;
  const model = (await engineWith(CART.replace("annotation(", `annotation(${bindings}`))).compile();
  const plain = { description: "", unit: "", keys: [], momentary: false, parameter: false };
  expect(model.controls()).toEqual([
    {
      ...{ name: "force", type: "Real", parameter: false, description: "Push", unit: "N", min: -10, max: 10, start: 0 },
      ...{ keys: ["ArrowLeft", "ArrowRight"], pointer: "x", stick: "x", gamepadAxis: 0, momentary: true },
    },
    { ...plain, name: "horn", type: "Boolean", start: 0, keys: ["h"], gamepadButton: 1 },
    { ...plain, name: "gear", type: "Integer", start: 1 },
    { ...plain, name: "m", type: "Real", start: 2, parameter: true },
  ]);
  expect(model.liveDefaults()).toEqual({ live: true, speed: 0.5 });
  expect((await compiledLive(CART)).variables()).toEqual((await engineWith(CART)).compile().variables());
});
