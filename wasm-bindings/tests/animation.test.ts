// What flows in a diagram's lines, and how its icons change, against closed forms.
import { expect, test } from "vitest";
import { engineWith, finished } from "./support.ts";

const IMPORTS = `import Modelica.Electrical.Analog.{Basic, Ideal, Interfaces, Sources};
  import Modelica.Mechanics.{MultiBody, Rotational};
  import Modelica.Blocks;
  import Orrery.Hydraulics;`;
const line = (...points) => `annotation(Line(points = {${points.map((point) => `{${point}}`).join()}}))`;

async function open(body, { parts = "", component, parameters = {}, path } = {}) {
  const engine = await engineWith(path ? body : `model M ${IMPORTS} ${parts} ${body} end M;`, {}, path);
  const model = engine.compile("M", parameters);
  const run = finished(model, { stopTime: 1, interval: 1e-3 });
  const options = { component, parameters, elements: true };
  const animation = engine.editor.animation("M", options);
  const value = (name, row = -1) => run.values([name])[0].at(row);
  const rate = (name) => (value(name) - value(name, -2)) / (value("time") - value("time", -2));
  const sum = (products) =>
    products.reduce(
      (total, each) =>
        total + each.variables.reduce((p, name) => p * value(name), each.factor * (each.rate ? rate(each.rate) : 1)),
      0,
    );
  /** At the end of the run, from one corner of the lines to the next. */
  const flow = (from, to) => {
    const found = animation.stretches.flatMap(({ points, flow }) =>
      points.slice(1).flatMap((point, k) => {
        const ends = `${points[k]} ${point}`;
        return ends === `${from} ${to}` ? [sum(flow)] : ends === `${to} ${from}` ? [-sum(flow)] : [];
      }),
    );
    expect(found, `from ${from} to ${to}`).toHaveLength(1);
    return found[0];
  };
  const pictures = (row) =>
    engine.editor.pictures(
      "M",
      options,
      animation.variables.map((name) => value(name, row)),
    );
  return { engine, model, animation, sum, flow, pictures, options };
}

const THREE = `Sources.ConstantVoltage source(V = 6); Basic.Ground ground; Basic.Resistor r1(R = 1), r2(R = 2), r3(R = 3);
equation
  connect(source.n, ground.p); connect(r1.n, ground.p); connect(r2.n, ground.p); connect(r3.n, ground.p);`;

test("each wire of a chain carries what lies beyond it, whichever way it is written", async () => {
  const { flow, animation, sum } = await open(`${THREE}
    connect(source.p, r1.p) ${line([0, 0], [10, 0])};
    connect(r2.p, r1.p) ${line([20, 0], [10, 0])};
    connect(r2.p, r3.p) ${line([20, 0], [30, 0])};
    connect(r3.p, source.p) ${line([30, 0], [30, 9], [0, 9], [0, 0])};`);
  expect(flow([0, 0], [10, 0])).toBeCloseTo(11);
  expect(flow([10, 0], [20, 0])).toBeCloseTo(5);
  expect(flow([20, 0], [30, 0])).toBeCloseTo(2);
  expect(flow([30, 9], [0, 9])).toBeCloseTo(0);
  const first = animation.stretches.find(({ points }) => `${points[0]}` === "0,0");
  expect([first.medium, sum([first.potential]), first.flow.length]).toEqual(["A", 6, 1]);
});

test("lines that lie on each other are one wire, which carries their sum", async () => {
  const { flow } = await open(`${THREE}
    connect(source.p, r1.p) ${line([0, 0], [10, 0], [10, -10])};
    connect(r2.p, source.p) ${line([20, -10], [20, 0], [0, 0])};
    connect(r1.p, r3.p) ${line([10, -10], [10, 0], [30, 0])};`);
  expect(flow([0, 0], [10, 0])).toBeCloseTo(11);
  expect(flow([10, 0], [10, -10])).toBeCloseTo(6);
  expect(flow([10, 0], [20, 0])).toBeCloseTo(5);
  expect(flow([20, 0], [20, -10])).toBeCloseTo(3);
  expect(flow([20, 0], [30, 0])).toBeCloseTo(2);
});

const PAIR = `model Pair
  parameter Boolean both = true;
  Interfaces.Pin p, n, through; Basic.Resistor a(R = 1), b(R = 2) if both, c(R = 6);
equation
  connect(p, a.p) ${line([0, 0], [10, 0])};
  connect(a.p, b.p) ${line([10, 0], [20, 0])};
  connect(through, a.p) ${line([10, 10], [10, 0])};
  connect(c.p, a.p) ${line([10, -10], [10, 0])};
  connect(a.n, n); connect(b.n, n); connect(c.n, n);
end Pair;`;
const AROUND = `Pair pair; Sources.ConstantVoltage source(V = 6); Basic.Ground ground; Basic.Resistor load(R = 12);
equation
  connect(source.p, pair.p); connect(pair.through, load.p);
  connect(source.n, ground.p); connect(pair.n, ground.p); connect(load.n, ground.p);`;

test("inside a component, current enters by one of its own pins and leaves by another", async () => {
  const { flow } = await open(AROUND, { parts: PAIR, component: "pair" });
  expect(flow([0, 0], [10, 0])).toBeCloseTo(10.5);
  expect(flow([10, 0], [20, 0])).toBeCloseTo(3);
  expect(flow([10, 0], [10, 10])).toBeCloseTo(0.5);
});

test("a changed parameter that removes a component removes its flow", async () => {
  const { flow, animation } = await open(AROUND, {
    parts: PAIR,
    component: "pair",
    parameters: { "pair.both": "false" },
  });
  expect(flow([0, 0], [10, 0])).toBeCloseTo(7.5);
  expect(JSON.stringify(animation)).not.toContain("pair.b.");
});

test("an array that is drawn element by element has a flow in each line", async () => {
  const { animation, sum } = await open(`Sources.ConstantVoltage source(V = 6); Basic.Ground ground;
    Basic.Resistor r[2](R = {1, 2});
  equation
    connect(source.n, ground.p);
    for k in 1:2 loop connect(source.p, r[k].p); connect(r[k].n, ground.p); end for;`);
  const sizes = animation.stretches.map(({ flow }) => Math.round(Math.abs(sum(flow))));
  expect(sizes).toEqual(expect.arrayContaining([3, 6, 9]));
  expect(sizes.filter((size) => ![0, 3, 6, 9].includes(size))).toEqual([]);
});

test("a shaft carries power, and its potential is its speed", async () => {
  const { flow, animation, sum } = await open(`Rotational.Sources.ConstantTorque drive(tau_constant = 4);
    Rotational.Components.Inertia wheel(J = 2, phi(fixed = true), w(fixed = true));
  equation
    connect(wheel.flange_a, drive.flange) ${line([10, 0], [0, 0])};`);
  expect(flow([0, 0], [10, 0])).toBeCloseTo(8, 1);
  expect(sum([animation.stretches[0].potential])).toBeCloseTo(2, 2);
});

test("a turned frame carries the power of its force and its torque", async () => {
  const { flow } = await open(`inner MultiBody.World world(g = 0);
    MultiBody.Parts.Body body(m = 2, r_CM = {0, 0, 0}, I_11 = 1, I_22 = 1, I_33 = 1, r_0(each fixed = true),
      v_0(each fixed = true), angles_fixed = true, w_0_fixed = true);
    MultiBody.Forces.WorldForce push(force = {4, 0, 0});
    MultiBody.Forces.WorldTorque twist(torque = {0, 0, 3});
  equation
    connect(push.frame_b, twist.frame_b) ${line([0, 0], [10, 0])};
    connect(twist.frame_b, body.frame_a) ${line([10, 0], [20, 0])};`);
  expect(flow([0, 0], [10, 0])).toBeCloseTo(8, 1);
  expect(flow([10, 0], [20, 0])).toBeCloseTo(17, 1);
});

const GAUGE = `model Gauge
  parameter Real top = 4;
  parameter String unit = " m";
  Real x[2] = {0, 2*time};
  annotation(Icon(graphics = {
    Line(points = DynamicSelect({{0, 0}, {0, 10}}, {{0, 0}, {0, 100*x[2]/top}})),
    Text(visible = DynamicSelect(false, time > 0.5), extent = {{0, 0}, {90, 20}},
      textString = DynamicSelect("", String(x[2]) + unit)),
    Rectangle(extent = DynamicSelect({{0, 0}, {70, 70}}, f(x)), fillColor = {1, 2, 3},
      fillPattern = DynamicSelect(FillPattern.None, if x[2] > 1 then FillPattern.Solid else FillPattern.None))}));
end Gauge;`;

test("DynamicSelect follows the run, and keeps its first argument where the second has no value", async () => {
  const { engine, pictures, options, animation } = await open(
    `Gauge gauge annotation(Placement(transformation(extent = {{-100, -100}, {100, 100}}))); Basic.Ground still;
    annotation(Diagram(graphics = {Text(extent = {{0, 0}, {90, 20}}, textString = DynamicSelect("", String(time)))}));`,
    { parts: GAUGE, parameters: { "gauge.top": "8" } },
  );
  const [start, end] = [pictures(0), pictures(-1)];
  expect(Object.keys(end)).toEqual(["", "gauge"]);
  expect(end[""]).toContain(">1</text>");
  for (const part of ['"M0 0L0 -25"', ">2 m</text>", 'M70 -70L0 -70L0 0L70 0Z" fill="#010203"']) {
    expect(end.gauge).toContain(part);
    expect(start.gauge).not.toContain(part);
  }
  const unknown = engine.editor.pictures(
    "M",
    options,
    animation.variables.map(() => Number.NaN),
  );
  expect(unknown.gauge).toBe(engine.editor.diagram("M", options).components[0].svg);
  expect(() => engine.editor.pictures("M", options, [])).toThrow("one value for each");
});

test("a tank fills to its level", async () => {
  const { pictures } = await open(`Hydraulics.Reservoir well; Hydraulics.FlowSource pump(V_flow_set = 1.5);
    Hydraulics.Tank tank(height = 2, level(fixed = true))
      annotation(Placement(transformation(extent = {{-100, -100}, {100, 100}})));
  equation
    connect(well.port, pump.port_a); connect(pump.port_b, tank.inlet);`);
  expect(pictures(0).tank).toContain("M70 80L-70 80L-70 80L70 80Z");
  expect(pictures(-1).tank).toContain("M70 -40L-70 -40L-70 80L70 80Z");
});

test("a switch is worked by the one input or parameter that its control follows", async () => {
  const { model } = await open(`parameter Boolean closed = true; Blocks.Interfaces.BooleanInput key;
    Blocks.Sources.BooleanConstant held(k = closed), own; Blocks.Sources.BooleanStep timer(startTime = 0.5);
    Blocks.Logical.Not inverter; Blocks.Logical.And both;
    Ideal.IdealClosingSwitch s[5]; Basic.Ground ground; Sources.ConstantVoltage source(V = 1);
  equation
    connect(key, inverter.u); connect(key, both.u1); connect(own.y, both.u2);
    connect(held.y, s[1].control); connect(own.y, s[2].control); connect(inverter.y, s[3].control);
    connect(timer.y, s[4].control); connect(both.y, s[5].control); connect(source.n, ground.p);
    for k in 1:5 loop connect(source.p, s[k].p); connect(s[k].n, ground.p); end for;`);
  expect(model.switches()).toEqual({
    held: "closed",
    "s[1]": "closed",
    own: "own.k",
    "s[2]": "own.k",
    key: "key",
    inverter: "key",
    "s[3]": "key",
  });
});

const SWITCHES = ["Opening", "Closing", "TwoWay", "Intermediate"].map((kind) => `Ideal${kind}Switch`);
test.each([
  ...SWITCHES.flatMap((name) => [`Ideal.${name}`, `Ideal.Controlled${name}`]),
  ...["Ideal.CloserWithArc", "Ideal.IdealDiode", "Hydraulics.Valve", "Blocks.Sources.BooleanConstant"],
  ...["Switch", "LogicalSwitch"].map((name) => `Blocks.Logical.${name}`),
  ...["Real", "Integer", "Boolean"].map((type) => `Blocks.Interaction.Show.${type}Value`),
])("the icon of %s changes", async (type) => {
  const { editor } = await engineWith(`model M ${IMPORTS} ${type} part; end M;`);
  const { variables } = editor.animation("M");
  const [off, on] = [0, 1].map(
    (value) =>
      editor.pictures(
        "M",
        {},
        variables.map(() => value),
      ).part,
  );
  expect(on).not.toBe(off);
});
