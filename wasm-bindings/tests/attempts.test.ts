import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineWith, ROOT } from "./support.ts";

const questionsOf = ({ steps }) => steps.flatMap(({ formulas }) => formulas).filter(({ question }) => question);

/** Gives the message for an answer to the question with this left side. Only "Right." comes with a tick. */
async function examiner(text) {
  const engine = await engineWith(text);
  const [derivation] = engine.derivations("M");
  return (left, answer) => {
    const { id } = questionsOf(derivation).find(({ question }) => question.left.text === left).question;
    const { right, message } = engine.judge({ component: derivation.component, question: id, answer }, "M");
    expect(right).toBe(message === "Right.");
    return message;
  };
}

// The right answers below were derived by hand.
const PENDULUM = `lagrangian M
  parameter Real m = 1, l = 2, g = 9.81, k = 3, c = 0, b = 0.1, F = 0, J = m*l^2;
  coordinate Real theta(start = 1);
  Real r[2] = l*{sin(theta), -cos(theta)};
energy
  kinetic m*der(r)*der(r)/2;
  potential m*g*r[2] + k*theta^2/2 + c*theta^4/4;
  dissipation b*der(theta)^2/2;
  force {F, 0} on r;
end M;`;
const MOMENTUM = "dT/d(der(theta))";
const PULL = "dV/dtheta";
const SPRING = "k*theta + c*theta^3";

test.each([
  [MOMENTUM, "m*l^2*der(theta)", "Right."],
  [MOMENTUM, "der(theta)*J", "Right."],
  [MOMENTUM, "m*(r[1]*der(r[2]) - r[2]*der(r[1]))", "Right."],
  [MOMENTUM, "m*l*sqrt(l^2)*der(theta)", "Right."],
  [`d/dt ${MOMENTUM}`, "m*l*l*der(der(theta))", "Right."],
  ["dT/dtheta", "0", "Right."],
  [PULL, `${SPRING} + m*g*l*cos(theta - pi/2)`, "Right."],
  [PULL, `${SPRING} + 2*m*g*l*sin(theta/2)*cos(theta/2)`, "Right."],
  ["Q_theta", "F*l*cos(theta)", "Right."],
  ["Q_theta", "0", "not zero"],
  [MOMENTUM, "-J*der(theta)", "The sign is wrong"],
  [MOMENTUM, "J*der(theta)/2", "0.5 times"],
  [MOMENTUM, "1.000001*J*der(theta)", "factor is wrong"],
  [MOMENTUM, "l^2*der(theta)", "factor m is missing"],
  [MOMENTUM, "g*m*l^2*der(theta)", "factor g too many"],
  [MOMENTUM, "J*abs(der(theta))", "der(theta)"],
  [MOMENTUM, "J*sqrt(der(theta))^2", "der(theta)"],
  [PULL, "k*theta + 5*c*theta^3 + m*g*l*sin(theta)", "theta^3 has a wrong factor"],
  [MOMENTUM, "4*der(theta)", "present values"],
  [PULL, `${SPRING} - m*g*l*sin(theta)`, "sin(theta) has the wrong sign"],
  [PULL, `${SPRING} + 2*m*g*l*sin(theta)`, "sin(theta) has a wrong factor"],
  [PULL, `${SPRING} + m*g*l*sin(theta) + 1e-9*b`, "does not depend on b"],
  [PULL, `${SPRING} + m*g*l*cos(theta)`, "Look again at your term"],
  [PULL, "c*theta^3 + m*g*l*sin(theta)", "A term is missing. It holds theta, k."],
  ["dT/dtheta", "m*theta", "does not belong"],
  [`d/dt ${MOMENTUM}`, "der(J*der(theta))", "Carry out"],
  [MOMENTUM, "ml^2", "no symbol 'ml'"],
  [MOMENTUM, "m(l)", "needs a *"],
  [MOMENTUM, "m*(l", "cannot be read"],
  [MOMENTUM, '"text"', "not a formula"],
])("%s = %s: %s", async (left, answer, message) => {
  expect((await examiner(PENDULUM))(left, answer)).toContain(message);
});

test.each(["1/0", "sqrt(-1)", "not m", "m and l", "if m then 1 else 2", "der(1)", "sin()", "exp(1e9*m)", "r", "m > l"])(
  "%s is never right",
  async (answer) => {
    expect((await examiner(PENDULUM))(MOMENTUM, answer)).not.toBe("Right.");
  },
);

test("an answer is wrong if it fails only far away, only briefly, or by a tiny term", async () => {
  const say = await examiner(`lagrangian M
  parameter Real m = 1, k = 1e6, gap = 0.002;
  coordinate Real x;
  Real push = if time > 5000 and time < 5000.001 then 3 else 0;
energy
  kinetic m*der(x)^2/2 + 1e-15*der(x)^4;
  potential if x > gap then k*(x - gap)^2/2 else 0;
  force push - x on x;
end M;`);
  expect(say("dV/dx", "k*max(x - gap, 0)")).toBe("Right.");
  expect(say("dV/dx", "if x <= gap then 0 else k*x - k*gap")).toBe("Right.");
  expect(say("dV/dx", "k*(x - gap)")).not.toBe("Right.");
  expect(say("dV/dx", "k*max(min(x, 1e7) - gap, 0)")).not.toBe("Right.");
  expect(say("Q_x", "-x + push")).toBe("Right.");
  expect(say("Q_x", "-x")).not.toBe("Right.");
  expect(say("dT/d(der(x))", "m*der(x)")).not.toBe("Right.");
});

test("a number of four digits may be rounded, and an endless answer is refused", async () => {
  const say = await examiner(`lagrangian M
  coordinate Real x;
energy
  kinetic der(x)^2/3;
  potential 0.3*9.80665*x;
end M;`);
  const verdicts = (left, answers) => answers.map((answer) => say(left, answer) === "Right.");
  expect(verdicts("dV/dx", ["9.80665*0.3", "2.94199", "2.942", "2.943", "2.94"])).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(verdicts("dT/d(der(x))", ["0.6667*der(x)", "0.6666*der(x)", "(1000.1 - 999.4)*der(x)"])).toEqual([
    true,
    false,
    false,
  ]);
  expect(say("dV/dx", "x+".repeat(1001))).toContain("at most");
});

test("a component's questions use its own names", async () => {
  const say = await examiner(`${PENDULUM.replaceAll(/\bM\b/g, "P")}\nmodel M parameter Real l = 3; P p(m = l); end M;`);
  expect(say(MOMENTUM, "m*l^2*der(theta)")).toBe("Right.");
  expect(say(MOMENTUM, "l^3*der(theta)")).not.toBe("Right.");
});

const OSCILLATOR = `bondgraph M
  parameter Real m = 2, k = 50, F = 10;
  Se push(e = F); I mass(I = m); C spring(C = 1/k); R damper(R = 1); J1 speed;
bonds
  push -> speed; speed -> mass, spring, damper;
end M;`;

test.each([
  ["der(p2)", "e1 - k*q3 - R_damper*p2/m", "Right."],
  ["der(p2)", "(F*m - damper.R*mass.p)/m - q_3/C_spring", "Right."],
  ["der(q3)", "p2/m", "Right."],
  ["der(q3)", "f2", "f2 is neither a state nor a source"],
  ["der(q3)", "speed.f", "neither a state"],
  ["der(q3)", "der(q3)", "neither a state"],
  ["der(p2)", "e1 + k*q3 - R_damper*p2/m", "k*q3 has the wrong sign"],
  ["der(p2)", "-k*q3 - R_damper*p2/m", "A term is missing. It holds e1."],
  ["der(p2)", "e1 - k*q3 - p2/m", "present values"],
])("%s = %s: %s", async (left, answer, message) => {
  expect((await examiner(OSCILLATOR))(left, answer)).toContain(message);
});

const GEARED = `bondgraph M
  Se push(e = 1); I a(I = 1), b(I = 2); J1 speed; TF gear(n = 3);
bonds
  push -> speed; speed -> a, gear; gear -> b;
end M;`;
const DIVIDER = `bondgraph M
  Se u(e = 1); R R1(R = 1), R2(R = 2); C C1(C = 1); J1 one; J0 zero; R R3(R = 3); J1 branch;
bonds
  u -> one; one -> R1, zero; zero -> R2, branch; branch -> R3, C1;
end M;`;

test("state equations are asked for solved, with a dependent store, a loop or a nonlinear law", async () => {
  expect((await examiner(GEARED))("der(p2)", "e1*a.I/(a.I + gear.n^2*b.I)")).toBe("Right.");
  const divider = await examiner(DIVIDER);
  expect(
    divider("der(q7)", "(e1*R_R2/(R_R1 + R_R2) - q7/C_C1)/(R_R3 + 1/(1/R_R1 + 1/R_R2))".replaceAll(/[RC]_/g, "")),
  ).toBe("Right.");
  expect(divider("der(q7)", "(e1 - q7/C1)/(R1 + R3)")).not.toBe("Right.");
  const drag = await examiner(`bondgraph M
  Real v = mass.f; I mass(I = 2); R air(e = 3*v*abs(v)); J1 one;
bonds
  one -> mass, air;
end M;`);
  expect(drag("der(p1)", "-3*p1*abs(p1)/I_mass^2")).toBe("Right.");
  expect(drag("der(p1)", "-3*p1^2/I_mass^2")).not.toBe("Right.");
});

test("a number of the text may stand for its symbol, but an input's default may not", async () => {
  const say = await examiner(`bondgraph M
  input Real u = 0;
  Se push(e = 5), control(e = u); I mass(I = 4); R damper(R = 2); J1 one;
bonds
  one -> mass, damper; push -> one; control -> one;
end M;`);
  expect(say("der(p1)", "5 + u - p1/2")).toBe("Right.");
  expect(say("der(p1)", "e3 + e4 - 2*p1/I_mass")).toBe("Right.");
  expect(say("der(p1)", "5 - p1/2")).not.toBe("Right.");
  expect(say("der(p1)", "5 + u - p1/R_damper")).not.toBe("Right.");
});

test("a right answer that underflows far from 1 is right", async () => {
  const say = await examiner(
    "lagrangian M parameter Real a = 0.5; coordinate Real x; energy kinetic der(x)^2; potential exp(x/a) + x; end M;",
  );
  expect(say("dV/dx", "1 + exp(x)^(1/a)/a")).toBe("Right.");
});

/** The verdicts on every way to place the strokes, by the names of the elements that they stand at. */
async function allStrokes(text) {
  const engine = await engineWith(text);
  const { bonds, elements } = engine.derivations("M")[0].graph;
  const verdicts = new Map();
  for (let choice = 0; choice < 2 ** bonds.length; choice++) {
    const strokes = bonds.map(({ from, to }, index) => ((choice >> index) & 1 ? from : to));
    verdicts.set(strokes.map((at) => elements[at].name).join(" "), engine.judge({ strokes }, "M"));
  }
  return { verdicts, right: [...verdicts.keys()].filter((key) => verdicts.get(key).right).sort() };
}

test("exactly the valid assignments of causality count", async () => {
  const { verdicts, right } = await allStrokes(OSCILLATOR);
  expect(right).toEqual(["speed mass speed speed"]);
  expect(verdicts.get("speed mass speed damper")).toMatchObject({
    message: "Bonds 2 and 4 each set the flow of the junction 'speed'. Only one may.",
    element: 4,
  });
  expect(verdicts.get("speed speed speed speed").message).toContain("No bond sets the flow");
  expect(verdicts.get("push speed speed speed").message).toContain("source 'push'");
  expect(verdicts.get("speed speed speed damper").message).toContain("'mass' is in derivative causality");
  expect((await allStrokes(GEARED)).right).toEqual(["speed a speed gear", "speed speed gear b"]);
  // Any one of the three resistors may set the 0-junction's effort.
  expect((await allStrokes(DIVIDER)).right).toHaveLength(3);
  const motor = "bondgraph M Sf i(f = 1); GY k(r = 2); I rotor(I = 1); bonds i -> k; k -> rotor; end M;";
  expect((await allStrokes(motor)).right).toEqual(["i rotor"]);
});

test("strokes that are not all placed are not right, and an unknown question is an error", async () => {
  const engine = await engineWith(OSCILLATOR);
  expect(engine.judge({ strokes: [4, 1, -1, 99] }, "M")).toEqual({
    right: false,
    message: "No conflict so far. Bonds without a stroke: 3, 4.",
  });
  expect(() => engine.judge({ strokes: [4] }, "M")).toThrow("each bond");
  expect(() => engine.judge({ question: 9, answer: "1" }, "M")).toThrow("no such question");
});

test("each answer that the gallery's derivations show is right, and wrong once 1 is added", async () => {
  const folder = join(ROOT, "examples");
  let asked = 0;
  for (const path of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".mo"))) {
    const text = readFileSync(join(folder, path), "utf8");
    const name = /^(?:bondgraph|lagrangian) (\w+)/m.exec(text)?.[1];
    if (!name) continue;
    const engine = await engineWith(text);
    for (const { text: shown, question } of questionsOf(engine.derivations(name)[0])) {
      const answer = shown.slice(`${question.left.text} = `.length);
      const isRight = (typed) => engine.judge({ question: question.id, answer: typed }, name).right;
      expect([isRight(answer), isRight(`1 + (${answer})`)], `${path}: ${shown}`).toEqual([true, false]);
      asked++;
    }
  }
  expect(asked).toBeGreaterThan(20);
});
