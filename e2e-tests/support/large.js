// Models of any size, written out as a person would.

/** @type {(count: number, line: (k: number) => string) => string} */
const each = (count, line) => Array.from({ length: count }, (_, k) => line(k + 1)).join("\n");

/**
 * One model of about so many lines: tanks that drain into each other.
 * @param {number} lines
 * @returns {string}
 */
export function cascade(lines) {
  const tanks = Math.floor(lines / 5);
  const declarations = (k) => `  parameter Real a${k} = ${1 + (k % 7) / 10} "Outlet of tank ${k}";
  Modelica.Units.SI.Height h${k}(start = 1, fixed = true) "Level of tank ${k}";
  Real q${k} "Flow out of tank ${k}";`;
  const equations = (k) => `  q${k} = a${k}*h${k};\n  der(h${k}) = ${k > 1 ? `q${k - 1} ` : ""}- q${k};`;
  return `model Cascade\n${each(tanks, declarations)}\nequation\n${each(tanks, equations)}\nend Cascade;\n`;
}

/**
 * A ladder of resistors and capacitors under a sine, in rows of ten stages. Each stage has a ground of its own.
 * @param {number} parts
 * @param {{placed?: boolean}} options Whether the text gives the places. It never gives the lines.
 * @returns {string}
 */
export function ladder(parts, { placed = true } = {}) {
  const stages = Math.floor(parts / 3) - 1;
  const part = (declaration, k, dx, dy, rotation = 0) => {
    const origin = `{${60 * (k % 10) + dx}, ${-90 * Math.floor(k / 10) + dy}}`;
    const place = ` annotation(Placement(transformation(origin = ${origin}, extent = {{-10, -10}, {10, 10}}, rotation = ${rotation})))`;
    return `  Modelica.Electrical.Analog.${declaration}${placed ? place : ""};`;
  };
  const ground = (k) => part(`Basic.Ground g${k}`, k, 30, -50);
  const stage = (k) =>
    [
      part(`Basic.Resistor r${k}(R = ${1 + (k % 5)})`, k, 0, 0),
      part(`Basic.Capacitor c${k}(C = 1e-4, v(fixed = true))`, k, 30, -20, 270),
      ground(k),
    ].join("\n");
  const wires = (k) =>
    `  connect(${k > 1 ? `r${k - 1}.n` : "source.p"}, r${k}.p);\n  connect(r${k}.n, c${k}.p);\n  connect(c${k}.n, g${k}.p);`;
  return `model Ladder
${part("Sources.SineVoltage source(V = 5, f = 1)", 0, 30, -20, 270)}
${part("Sensors.PotentialSensor probe", 0, 0, 30)}
${ground(0)}
${each(stages, stage)}
equation
  connect(source.n, g0.p);
  connect(source.p, probe.p);
${each(stages, wires)}
  annotation(experiment(StopTime = 5));
end Ladder;
`;
}

/**
 * Pendulums of different lengths in a row.
 * @param {number} bodies
 * @returns {string}
 */
export function pendulums(bodies) {
  return `model Pendulums
  import Modelica.Mechanics.MultiBody.*;
  parameter Integer n = ${bodies};
  inner World world;
  Parts.FixedTranslation mount[n](r = {{0, 0, 0.1*k} for k in 1:n}, each animation = false);
  Joints.Revolute hinge[n](each phi(start = 1, fixed = true), each w(fixed = true));
  Parts.BodyBox arm[n](r = {{0, -1 - 2*k/n, 0} for k in 1:n}, each width = 0.05);
equation
  for k in 1:n loop
    connect(world.frame_b, mount[k].frame_a);
    connect(mount[k].frame_b, hinge[k].frame_a);
    connect(hinge[k].frame_b, arm[k].frame_a);
  end for;
  annotation(experiment(StopTime = 10));
end Pendulums;
`;
}
