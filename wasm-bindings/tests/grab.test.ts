// Pulling on the shapes of a live run.
import { describe, expect, test } from "vitest";
import { POSE } from "../api/index.ts";
import { at, compiledLive, example, liveOf, near, replay } from "./live-support.ts";

const BODIES = `model Pendulum
  import Modelica.Mechanics.MultiBody.*;
  inner World world(g = 10);
  Joints.Revolute joint(phi(fixed = true), w(fixed = true));
  Parts.FixedTranslation rod(r = {0, -1, 0});
  Parts.PointMass bob(m = 3);
  Real phi = joint.phi;
equation
  connect(world.frame_b, joint.frame_a);
  connect(joint.frame_b, rod.frame_a);
  connect(rod.frame_b, bob.frame_a);
  annotation(experiment(StopTime = 10));
end Pendulum;`;

const ENERGIES = `lagrangian Pendulum
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  coordinate Real phi;
  Real r[3] = {sin(phi), -cos(phi), 0};
  Shape ceiling(length = 1, width = 0.1, height = 1);
  Shape rod(shapeType = "cylinder", lengthDirection = r, length = 1, width = 0.02, height = 0.02);
  Shape bob(shapeType = "sphere", r = r, r_shape = {-0.05, 0, 0}, length = 0.1, width = 0.1, height = 0.1);
energy
  kinetic 3*der(r)*der(r)/2;
  potential 30*r[2];
  annotation(experiment(StopTime = 10));
end Pendulum;`;

const shapeOf = (live, part) => live.scene().shapes.findIndex(({ path }) => path.split(".")[0] === part);

describe.each([
  ["bodies", BODIES],
  ["energies", ENERGIES],
])("a pendulum of %s", (_, text) => {
  test("can be taken by its rod and its bob, and by nothing that is fixed", async () => {
    const live = await liveOf(text);
    expect(live.grabbable()).toEqual([shapeOf(live, "rod"), shapeOf(live, "bob")]);
    expect(live.grab(0, [0, 0, 0])).toBe(false);
    expect(() => live.grab(999, [0, 0, 0])).toThrow("no such shape");
  });

  test.each([
    ["bob", 1],
    ["rod", 0.5],
  ])("held by its %s, settles where the torques balance", async (part, lever) => {
    const live = await liveOf(text);
    expect(live.grab(shapeOf(live, part), [0, -lever, 0], { frequency: 10 })).toBe(true);
    // The joint takes up the pull out of the plane.
    live.drag([0.3, -lever, 5]);
    const [phi] = at(live, 5, "phi");
    const stiffness = (3 / lever ** 2) * 10 ** 2;
    expect(stiffness * lever * (0.3 * Math.cos(phi) - lever * Math.sin(phi))).toBeCloseTo(30 * Math.sin(phi), 3);
    expect(live.advance(5).spring).toEqual({
      point: [near(lever * Math.sin(phi)), near(-lever * Math.cos(phi)), near(0)],
      target: [0.3, -lever, 5],
    });
  });

  test("let go, swings at its period, and so does its replay", async () => {
    const model = await compiledLive(text);
    const live = model.live();
    live.grab(shapeOf(live, "bob"), [0, -1, 0]);
    for (let frame = 1; frame <= 30; frame++) {
      live.advance(frame / 60);
      live.drag([frame / 60, -1, 0]);
    }
    const [amplitude] = at(live, 3, "phi");
    expect(amplitude).toBeGreaterThan(0.4);
    live.release();
    let [a, b] = [1, Math.cos(amplitude / 2)];
    for (let k = 0; k < 6; k++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
    const period = (2 * Math.PI) / Math.sqrt(10) / a;
    expect(at(live, 3 + 2 * period, "phi")).toEqual([near(amplitude, 4)]);
    expect(at(live, 3 + 2.25 * period, "phi")).toEqual([near(0, 4)]);
    expect(live.advance(0).spring).toBeUndefined();

    const { last, warnings, confirmation } = replay(model, live.recording());
    expect([last("phi"), warnings, confirmation.confirmed]).toEqual([[near(0, 4)], [], true]);
  });
});

test("a free body that is held off its centre hangs below that point", async () => {
  const live = await liveOf(`model Free
    import Modelica.Mechanics.MultiBody.*;
    inner World world(g = 10);
    Parts.BodyBox box(r = {1, 0, 0}, width = 0.1, height = 0.1, r_0(each fixed = true), v_0(each fixed = true),
      angles_fixed = true, w_0_fixed = true);
    Forces.WorldTorque air(torque = -20*Frames.angularVelocity1(box.frame_a.R));
  equation
    connect(air.frame_b, box.frame_a);
    annotation(experiment(StopTime = 10));
  end Free;`);
  const shape = shapeOf(live, "box");
  expect(live.grab(shape, [1, 0, 0])).toBe(true);
  live.drag([2, 1, 3]);
  const { spring, rows } = live.advance(60);
  const pose = live.poses({ from: rows - 1 }).subarray(shape * POSE.stride + POSE.position);
  expect([...pose.subarray(0, 3)]).toEqual([near(2, 3), near(spring.point[1] - 1, 3), near(3, 3)]);
});

test("a stored recording of a pull still replays, since links hold the names of the spring", async () => {
  const inputs = ["$grip.bob", "$spring.c", "$spring.d", "$spring.to1", "$spring.to2", "$spring.q2"];
  const changes = [[1, 0, 1, 1, 300, 2, 60, 3, 0.3, 4, -1, 5, 0]];
  const recording = { startTime: 0, stopTime: 6, model: "", seed: 1, inputs, changes, states: [], checkpoints: [] };
  const [phi] = replay(await compiledLive(BODIES), recording).last("phi");
  expect(Math.tan(phi)).toBeCloseTo(90 / 330, 5);
});

test("a restore brings back the spring", async () => {
  const live = await liveOf(BODIES);
  live.grab(shapeOf(live, "bob"), [0, -1, 0]);
  live.drag([0.5, -1, 0]);
  live.advance(0.05);
  const saved = live.save();
  const held = at(live, 1, "phi");
  live.release();
  live.advance(2);
  expect(live.restore(saved).spring.target).toEqual([0.5, -1, 0]);
  expect(at(live, 1, "phi")).toEqual([near(held[0])]);
});

test("a pull on one pendulum of the wave leaves the others as they were", async () => {
  const model = await compiledLive(example("mechanics/PendulumWave.mo"));
  const [pulled, free] = [model.live(), model.live()];
  const shape = pulled.grabbable().findLast((k) => pulled.scene().shapes[k].path.startsWith("pendulum[1]."));
  const point = [...pulled.poses().subarray(shape * POSE.stride, shape * POSE.stride + 3)];
  const names = ["pendulum[1].pivot.phi", "pendulum[2].pivot.phi"];
  const [start] = at(pulled, 0, ...names);
  expect(pulled.grab(shape, point, { frequency: 100 })).toBe(true);
  expect(at(pulled, 0.5, ...names)).toEqual([near(start, 2), near(at(free, 0.5, ...names)[1], 4)]);
});
