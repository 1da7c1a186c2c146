// Families of models with closed forms, of the kinds that an integrator gets wrong without noticing.
import { createHash } from "node:crypto";

const { PI, abs, asin, cos, exp, floor, log, max, min, sign, sin, sqrt, tanh } = Math;

/** Numbers between two bounds, spread evenly, or evenly over the decades. */
export interface Random {
  between(low: number, high: number): number;
  decades(low: number, high: number): number;
}

export interface Member {
  parameters: Record<string, number>;
  stopTime: number;
  /** The true value of each variable that is judged. */
  exact: Record<string, (time: number) => number>;
  /** How far in time a jump may move. */
  slack?: number;
}

export interface Family {
  name: string;
  /** The model without its parameters, which are declared from a member's. */
  body: string;
  draw(random: Random): Member;
}

const clamp = (x: number, low: number, high: number) => min(max(x, low), high);

/** The root of a rising function. */
function bisect(f: (x: number) => number, low: number, high: number) {
  for (let round = 0; round < 60; round++) {
    const middle = (low + high) / 2;
    if (f(middle) > 0) high = middle;
    else low = middle;
  }
  return low;
}

/** By its power series, whose terms are all of one sign. */
function erf(x: number) {
  if (abs(x) > 6) return sign(x);
  let sum = 0;
  for (let term = x, n = 0; n < 200; n++, term *= (2 * x * x) / (2 * n + 1)) sum += term;
  return (2 / sqrt(PI)) * exp(-x * x) * sum;
}

// Sines, cut at a level.

/** Of sin(angle) > level, up to an angle: how often it became true, for how long, and the area above the level. */
function crests(angle: number, level: number) {
  const rise = asin(level);
  const width = PI - 2 * rise;
  const whole = floor((angle - rise) / (2 * PI));
  const part = min(angle - rise - 2 * PI * whole, width);
  const area = (length: number) => cos(rise) - cos(rise + length) - level * length;
  return { count: whole, duration: whole * width + part, area: whole * area(width) + area(part) };
}

function drawSine(random: Random, mostPeriods: number) {
  const stopTime = random.decades(1e-3, 1e7);
  const w = (2 * PI * random.decades(2, mostPeriods)) / stopTime;
  return { stopTime, w, phase: random.between(0.01, 2 * PI) };
}

/** E integrates a function of a sine u. `primitive` is its integral over the sine's angle. */
function cutSine(name: string, rate: string, primitive: (angle: number, level: number) => number, parts = ""): Family {
  return {
    name,
    body: `${parts} Real u = sin(w*time + phase), E(start = 0, fixed = true); equation der(E) = scale*w*(${rate});`,
    draw(random) {
      const { stopTime, w, phase } = drawSine(random, 400);
      const [level, scale] = [1 - random.decades(1e-3, 0.99), random.decades(1e-9, 1e6)];
      const E = (t: number) => scale * (primitive(w * t + phase, level) - primitive(phase, level));
      return { parameters: { w, phase, level, scale }, stopTime, exact: { E } };
    },
  };
}

const areaAbove = (angle: number, level: number) => crests(angle, level).area;
const timeAbove = (angle: number, level: number) => crests(angle, level).duration;

const SINES: Family[] = [
  cutSine("max", "max(0, u - level)", areaAbove),
  cutSine("min", "level - min(level, -u)", (angle, level) => level * angle - cos(angle) + areaAbove(angle + PI, level)),
  cutSine("abs", "(abs(u - level) + u - level)/2", areaAbove),
  cutSine("sign", "(1 + sign(u - level))/2", timeAbove),
  cutSine("noEvent", "noEvent(if u > level then 1 else 0)", timeAbove),
  cutSine("smooth", "smooth(0, if u > level then u - level else 0)", areaAbove),
  ...["true", "false"].map((inline) =>
    cutSine(
      `an if in a function with Inline = ${inline}`,
      "excess(u, level)",
      areaAbove,
      `function excess input Real x, limit; output Real y;
       algorithm if x > limit then y := x - limit; else y := 0; end if; annotation(Inline = ${inline}); end excess;`,
    ),
  ),
  cutSine(
    "a limiter",
    "clip.y - level",
    areaAbove,
    "Modelica.Blocks.Nonlinear.Limiter clip(u = u, uMin = level, uMax = 2);",
  ),
  cutSine(
    "a dead zone",
    "abs(zone.y)",
    (angle, level) => areaAbove(angle, level) + areaAbove(angle + PI, level),
    "Modelica.Blocks.Nonlinear.DeadZone zone(u = u, uMax = level);",
  ),
  {
    name: "a rectified sine through a lag",
    body: `Real T(start = ambient, fixed = true);
      equation der(T) = rate*(ambient - T + gain*max(0, -sin(w*time)));`,
    draw(random) {
      const { stopTime, w } = drawSine(random, 200);
      const [rate, ambient] = [w * random.decades(0.01, 1), random.decades(0.1, 300)];
      const gain = ambient * random.decades(0.01, 10);
      const rising = (t: number) => (rate * sin(w * t) + w * (exp(-rate * t) - cos(w * t))) / (rate ** 2 + w ** 2);
      const T = (t: number) => {
        let sum = 0;
        for (let age = t - PI / w; age > 0; age -= (2 * PI) / w) {
          const lit = min(age, PI / w);
          sum += rising(lit) * exp(rate * (lit - age));
        }
        return ambient + rate * gain * sum;
      };
      return { parameters: { w, rate, ambient, gain }, stopTime, exact: { T } };
    },
  },
  cutSine("a train of smooth beats", "u^100", (angle) => {
    let integral = angle;
    for (let n = 2; n <= 100; n += 2) integral = ((n - 1) * integral - sin(angle) ** (n - 1) * cos(angle)) / n;
    return integral;
  }),
];

// Single pulses, at s = 0.

function drawPulse(random: Random) {
  const stopTime = random.decades(1e-3, 1e6);
  return { stopTime, centre: stopTime * random.between(0.1, 0.9), width: stopTime * random.decades(1e-5, 1e-2) };
}

/** `area` is the integral of the shape up to s. */
function pulse(name: string, shape: string, area: (s: number) => number, parts = ""): Family {
  return {
    name,
    body: `${parts} Real s = (time - centre)/width, E(start = 0, fixed = true); equation der(E) = scale/width*(${shape});`,
    draw(random) {
      const { stopTime, centre, width } = drawPulse(random);
      const scale = random.decades(1e-9, 1e6);
      const E = (t: number) => scale * (area((t - centre) / width) - area(-centre / width));
      return { parameters: { centre, width, scale }, stopTime, exact: { E } };
    },
  };
}

const PULSES: Family[] = [
  pulse("a Gaussian", "exp(-s^2)", (s) => (sqrt(PI) / 2) * erf(s)),
  pulse("a soliton", "1 - tanh(s)^2", tanh),
  pulse("a bump", "max(0, 1 - s^2)", (s) => clamp(s, -1, 1) - clamp(s, -1, 1) ** 3 / 3),
  pulse("a rectangle", "noEvent(if s > -1 and s < 1 then 1 else 0)", (s) => clamp(s, -1, 1)),
  pulse(
    "a spike in a table",
    "spike.y[1]",
    (s) => clamp(s, -1, 1) * (1 - abs(clamp(s, -1, 1)) / 2),
    "Modelica.Blocks.Tables.CombiTable1Ds spike(u = s, table = [-2, 0; -1, 0; 0, 1; 1, 0; 2, 0]);",
  ),
];

// Crossings.

/** Few enough that one crossing is more than 0.5 % of them. */
function counter(name: string, angle: string, parts: string, rates: string): Family {
  return {
    name,
    body: `${parts} Integer n(start = 0, fixed = true);
      equation ${rates} when sin(${angle}) > level then n = pre(n) + 1; end when;`,
    draw(random) {
      const { stopTime, w, phase } = drawSine(random, 150);
      const level = 1 - random.decades(1e-7, 0.9);
      const n = (t: number) => crests(w * t + phase, level).count - crests(phase, level).count;
      return { parameters: { w, phase, level }, stopTime, exact: { n }, slack: 0.01 / w };
    },
  };
}

const CROSSINGS: Family[] = [
  counter("a grazed threshold", "w*time + phase", "Real x(start = 0, fixed = true);", "der(x) = w/1000*(1 - x);"),
  counter("the turns of a wheel", "phi", "Real phi(start = phase, fixed = true);", "der(phi) = w;"),
  {
    name: "a Gaussian that passes a threshold",
    body: `Real u = exp(-((time - centre)/width)^2), above(start = 0, fixed = true);
      equation der(above) = if u > level then 1 else 0;`,
    draw(random) {
      const { stopTime, centre, width } = drawPulse(random);
      const level = 1 - random.decades(1e-4, 0.9);
      const half = width * sqrt(-log(level));
      const above = (t: number) => half + clamp(t - centre, -half, half);
      return { parameters: { centre, width, level }, stopTime, exact: { above } };
    },
  },
  {
    name: "colliding balls",
    body: `Real x1(start = 0, fixed = true), x2(start = gap, fixed = true);
      Real v1(start = speed, fixed = true), v2(start = 0, fixed = true);
      equation der({x1, x2, v1, v2}) = {v1, v2, 0, 0};
      when abs(x1 - x2) < diameter then reinit(v1, pre(v2)); reinit(v2, pre(v1)); end when;`,
    draw(random) {
      const [gap, speed] = [random.decades(1e-3, 1e4), random.decades(1e-2, 1e3)];
      const diameter = gap * random.decades(1e-5, 0.1);
      const impact = (gap - diameter) / speed;
      return {
        parameters: { gap, speed, diameter },
        stopTime: impact * random.decades(1.2, 30),
        exact: { x1: (t) => speed * min(t, impact), v2: (t) => (t < impact ? 0 : speed) },
        slack: 1e-4 * impact,
      };
    },
  },
  {
    name: "a delayed sine",
    body: `Real x(start = 0, fixed = true), y = delay(scale*sin(w*time + phase), lag);
      equation der(x) = w/1000*(1 - x);`,
    draw(random) {
      const { stopTime, w, phase } = drawSine(random, 300);
      const [lag, scale] = [stopTime * random.decades(1e-3, 0.5), random.decades(1e-6, 1e6)];
      const y = (t: number) => scale * sin(w * max(0, t - lag) + phase);
      return { parameters: { w, phase, lag, scale }, stopTime, exact: { y } };
    },
  },
];

// Errors that add up.

const LONG_RUNS: Family[] = [
  {
    name: "a long oscillation",
    body: `Real x(start = scale, fixed = true), v(start = 0, fixed = true); equation der(x) = v; der(v) = -w^2*x;`,
    draw(random) {
      const { stopTime, w } = drawSine(random, 1000);
      const scale = random.decades(1e-9, 1e6);
      return { parameters: { w, scale }, stopTime, exact: { x: (t) => scale * cos(w * t) } };
    },
  },
  {
    name: "an orbit",
    body: `Real x(start = a*(1 + e), fixed = true), y(start = 0, fixed = true);
      Real vx(start = 0, fixed = true), vy(start = a*w*sqrt((1 - e)/(1 + e)), fixed = true);
      equation der({x, y}) = {vx, vy}; der({vx, vy}) = -w^2*a^3*{x, y}/(x^2 + y^2)^1.5;`,
    draw(random) {
      const { stopTime, w } = drawSine(random, 100);
      const [a, e] = [random.decades(1e-3, 1e11), random.between(0.05, 0.9)];
      // Kepler's equation, with the anomaly counted from the far point.
      const anomaly = (t: number) => bisect((E) => E + e * sin(E) - w * t, w * t - 1, w * t + 1);
      return {
        parameters: { a, e, w },
        stopTime,
        exact: { x: (t) => a * (cos(anomaly(t)) + e), y: (t) => a * sqrt(1 - e * e) * sin(anomaly(t)) },
      };
    },
  },
];

// What is small, and matters.

const SMALL_STATES: Family[] = [
  {
    name: "a driven state that shrinks and regrows",
    body: `Real x(start = scale, fixed = true); equation der(x) = rate*((if time < turn then -x else x) + scale*drive);`,
    draw(random) {
      const [rate, scale, drive] = [random.decades(1e-3, 1e3), random.decades(1e-3, 1e3), random.decades(1e-13, 1e-3)];
      const turn = (random.between(1, 1.5) * -log(drive)) / rate;
      const falling = (t: number) => drive + (1 - drive) * exp(-rate * t);
      const x = (t: number) =>
        scale * (t < turn ? falling(t) : (falling(turn) + drive) * exp(rate * (t - turn)) - drive);
      return { parameters: { rate, scale, drive, turn }, stopTime: turn - log(drive) / rate, exact: { x } };
    },
  },
  {
    name: "a state that dips and comes back",
    body: "Real x(start = scale, fixed = true); equation der(x) = 2*depth*(time/turn - 1)/turn*x;",
    draw(random) {
      const [turn, scale, depth] = [random.decades(1e-3, 1e4), random.decades(1e-6, 1e6), random.between(3, 60)];
      const x = (t: number) => scale * exp(depth * ((t / turn - 1) ** 2 - 1));
      return { parameters: { turn, scale, depth }, stopTime: 2 * turn, exact: { x } };
    },
  },
  {
    name: "traces in one array with a large state",
    body: `Real c[120](start = {if i == 1 then 1 else 0 for i in 1:120}, each fixed = true);
      equation der(c[1]) = 0; for i in 2:120 loop der(c[i]) = scale*w*cos(w*time); end for;`,
    draw(random) {
      const { stopTime, w } = drawSine(random, 80);
      const scale = random.decades(1e-12, 1e-3);
      return { parameters: { w, scale }, stopTime, exact: { "c[2]": (t) => scale * sin(w * t) } };
    },
  },
  {
    name: "the twist of a spinning shaft",
    body: `Real phi1(start = twist0, fixed = true), phi2(start = 0, fixed = true), twist = phi1 - phi2;
      Real w1(start = speed, fixed = true), w2(start = speed, fixed = true);
      equation der({phi1, phi2}) = {w1, w2}; der({w1, w2}) = w^2/2*{-twist, twist};`,
    draw(random) {
      const { stopTime, w } = drawSine(random, 50);
      const [speed, twist0] = [w * random.decades(0.1, 30), random.decades(1e-4, 0.1)];
      return { parameters: { w, speed, twist0 }, stopTime, exact: { twist: (t) => twist0 * cos(w * t) } };
    },
  },
  {
    name: "a growing mode about a bias",
    body: "Real x(start = bias + seed, fixed = true); equation der(x) = rate*(x - bias)*(1 - (x - bias)^2);",
    draw(random) {
      const [rate, bias, seed] = [random.decades(1e-3, 1e4), random.decades(0.1, 10), random.decades(1e-8, 1e-2)];
      const x = (t: number) => bias + 1 / sqrt(1 + (seed ** -2 - 1) * exp(-2 * rate * t));
      return {
        parameters: { rate, bias, seed },
        stopTime: (-log(seed) / rate) * random.decades(1.2, 100),
        exact: { x },
      };
    },
  },
  {
    name: "an oscillator that starts up about a bias",
    body: `Real u(start = bias + seed, fixed = true), i(start = 0, fixed = true), amplitude = sqrt((u - bias)^2 + i^2);
      equation der({u, i}) = w*{i, bias - u} + rate*(1 - (u - bias)^2 - i^2)*{u - bias, i};`,
    draw(random) {
      const [w, bias, seed] = [random.decades(1, 1e5), random.decades(0.1, 10), random.decades(1e-7, 1e-2)];
      const rate = w * random.decades(0.005, 0.3);
      const amplitude = (t: number) => 1 / sqrt(1 + (seed ** -2 - 1) * exp(-2 * rate * t));
      const stopTime = (-log(seed) / rate) * random.between(1.2, 2);
      return { parameters: { w, rate, bias, seed }, stopTime, exact: { amplitude } };
    },
  },
];

// Roots and domains.

const ROOTS: Family[] = [
  {
    name: "a slider-crank",
    body: `Real phi(start = 0, fixed = true), x(start = crank + rod);
      equation der(phi) = w; (x - crank*cos(phi))^2 + (crank*sin(phi))^2 = rod^2;`,
    draw(random) {
      const { stopTime, w } = drawSine(random, 300);
      const crank = random.decades(1e-3, 10);
      const rod = crank * (1 + random.decades(0.01, 2));
      const x = (t: number) => crank * cos(w * t) + sqrt(rod ** 2 - (crank * sin(w * t)) ** 2);
      return { parameters: { w, crank, rod }, stopTime, exact: { x } };
    },
  },
  {
    name: "a titration",
    body: `Real H(start = acid), OH(start = 1e-14/acid), Na(start = 0, fixed = true);
      equation der(Na) = feed; H*OH = 1e-14; H + Na = OH + acid;`,
    draw(random) {
      const [stopTime, acid] = [random.decades(0.1, 1e4), random.decades(1e-4, 1)];
      const feed = (acid / stopTime) * random.between(1.2, 5);
      const root = (excess: number) => (excess + sqrt(excess ** 2 + 4e-14)) / 2;
      const exact = { H: (t: number) => root(acid - feed * t), OH: (t: number) => root(feed * t - acid) };
      return { parameters: { acid, feed }, stopTime, exact };
    },
  },
  {
    name: "a drained tank",
    body: "Real h(start = full, fixed = true); equation der(h) = -k*sqrt(h);",
    draw(random) {
      const [full, empty] = [random.decades(1e-4, 1e3), random.decades(1e-2, 1e5)];
      return {
        parameters: { full, k: (2 * sqrt(full)) / empty },
        stopTime: empty * random.decades(1.05, 20),
        exact: { h: (t) => full * max(0, 1 - t / empty) ** 2 },
      };
    },
  },
  {
    name: "a substrate that is used up",
    body: "Real S(start = full, fixed = true, min = 0); equation der(S) = -rate*S/(K + S);",
    draw(random) {
      const [full, empty] = [random.decades(1e-6, 1e3), random.decades(1e-2, 1e5)];
      const [K, rate] = [full * random.decades(1e-10, 1e-2), full / empty];
      const S = (t: number) => bisect((S) => S - full + K * log(S / full) + rate * t, 0, full);
      return { parameters: { full, K, rate }, stopTime: empty * random.decades(1.05, 20), exact: { S } };
    },
  },
];

export const FAMILIES = [...SINES, ...PULSES, ...CROSSINGS, ...LONG_RUNS, ...SMALL_STATES, ...ROOTS];

/** Neighbouring seeds give unrelated members, since each number is a hash of the seed and a counter. */
export function memberOf(family: Family, seed: number): Member {
  let drawn = 0;
  const share = () => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  return family.draw({
    between: (low, high) => low + (high - low) * share(),
    decades: (low, high) => low * (high / low) ** share(),
  });
}

export function sourceOf(family: Family, { parameters }: Member) {
  const declarations = Object.entries(parameters).map(([name, value]) => `${name} = ${value}`);
  return `model M parameter Real ${declarations.join(", ")};\n${family.body}\nend M;`;
}

/** The largest error of any row, as a share of the true curve's range. A value that is not a number is infinitely wrong. */
export function worstError(
  { exact, stopTime, slack = 0 }: Member,
  name: string,
  times: Float64Array,
  values: Float64Array,
) {
  const truth = exact[name];
  // The range does not come from the rows, which may alias the curve.
  const samples = Array.from({ length: 1010 }, (_, k) => truth(stopTime * (k / 1009) ** 1.1));
  const range = max(...samples) - min(...samples);
  let worst = { error: 0, time: 0, found: 0, expected: 0 };
  for (const [row, time] of times.entries()) {
    const near = slack > 0 ? [truth(max(0, time - slack)), truth(time + slack)] : [truth(time)];
    const expected = clamp(values[row], min(...near), max(...near));
    const error = abs(values[row] - expected) / range;
    if (!(error <= worst.error)) worst = { error: error || Infinity, time, found: values[row], expected };
  }
  return worst;
}
