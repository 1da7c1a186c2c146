// The solutions of the models in Precision.mo, found without the engine.
const { PI, abs, cos, exp, floor, min, sin, sqrt } = Math;

/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {"stiff" | "oscillating" | "switching"} kind
 * @property {number} stopTime
 * @property {string} variable The one that is judged.
 * @property {(times: number[]) => number[]} solution Its values at rising times.
 */

/**
 * @param {(time: number) => number} formula
 * @returns {Problem["solution"]}
 */
const closedForm = (formula) => (times) => times.map(formula);

/**
 * The solution of x' = sin(frequency t) - rate x that starts at zero.
 * @param {number} rate
 * @param {number} frequency
 * @param {number} t
 * @returns {number}
 */
const laggedSine = (rate, frequency, t) =>
  (rate * sin(frequency * t) + frequency * (exp(-rate * t) - cos(frequency * t))) / (rate ** 2 + frequency ** 2);

/**
 * The classical Runge–Kutta method, with steps so short that halving them changes the result by about 1e-7.
 * @type {Problem["solution"]}
 */
function relaxation(times) {
  const force = (/** @type {number} */ x, /** @type {number} */ v) => 100 * (1 - x * x) * v - x;
  let [x, v] = [2, 0];
  return times.map((time, k) => {
    const interval = time - (times[k - 1] ?? 0);
    const steps = Math.ceil(interval / 5e-5);
    const h = interval / steps;
    for (let step = 0; step < steps; step++) {
      const a1 = force(x, v);
      const v2 = v + (h / 2) * a1;
      const a2 = force(x + (h / 2) * v, v2);
      const v3 = v + (h / 2) * a2;
      const a3 = force(x + (h / 2) * v2, v3);
      const v4 = v + h * a3;
      const a4 = force(x + h * v3, v4);
      x += (h / 6) * (v + 2 * v2 + 2 * v3 + v4);
      v += (h / 6) * (a1 + 2 * a2 + 2 * a3 + a4);
    }
    return x;
  });
}

/**
 * Kepler's equation, by fixed-point iteration.
 * @param {number} t
 * @returns {number}
 */
function orbit(t) {
  let anomaly = t;
  for (let round = 0; round < 100; round++) anomaly = t + 0.6 * sin(anomaly);
  return cos(anomaly) - 0.6;
}

/**
 * @param {number} t
 * @returns {number}
 */
function ringing(t) {
  const gain = 1e6 / ((1e6 - 1) ** 2 + 100);
  const [inPhase, behind] = [gain * (1e6 - 1), gain * 10];
  const [frequency, offset] = [sqrt(1e6 - 25), 1 + behind];
  const free = offset * cos(frequency * t) + ((5 * offset - inPhase) / frequency) * sin(frequency * t);
  return inPhase * sin(t) - behind * cos(t) + exp(-5 * t) * free;
}

/**
 * Heating and cooling each take ln 2.
 * @param {number} t
 * @returns {number}
 */
function thermostat(t) {
  const left = 2 * exp(-(t % Math.LN2));
  return floor(t / Math.LN2) % 2 === 0 ? 3 - left : left;
}

/**
 * The sum of the answers to each half wave so far.
 * @param {number} t
 * @returns {number}
 */
function rectifier(t) {
  let sum = 0;
  for (let age = t; age > 0; age -= 2 * PI) sum += laggedSine(1 / 50, 1, min(age, PI)) * exp((min(age, PI) - age) / 50);
  return sum / 50;
}

/**
 * The middle of the rod, where the slowest mode is 1 and the fastest -1.
 * @param {number} t
 * @returns {number}
 */
function rod(t) {
  const rate = (/** @type {number} */ mode) => 4000 * sin((mode * PI) / 80) ** 2;
  return 10 * laggedSine(rate(1), 3, t) - exp(-rate(39) * t);
}

/** @type {Problem[]} */
export const PROBLEMS = [
  { name: "Rod", kind: "stiff", stopTime: 200, variable: "T[20]", solution: closedForm(rod) },
  { name: "Equilibrium", kind: "stiff", stopTime: 1000, variable: "b", solution: closedForm((t) => 2 + sin(t)) },
  { name: "Relaxation", kind: "stiff", stopTime: 1000, variable: "x", solution: relaxation },
  { name: "Spring", kind: "oscillating", stopTime: 2000, variable: "x", solution: closedForm(cos) },
  { name: "Orbit", kind: "oscillating", stopTime: 300, variable: "x", solution: closedForm(orbit) },
  { name: "Ringing", kind: "oscillating", stopTime: 50, variable: "x", solution: closedForm(ringing) },
  { name: "Hammer", kind: "switching", stopTime: 2000, variable: "x", solution: closedForm((t) => abs(cos(t))) },
  { name: "Thermostat", kind: "switching", stopTime: 500, variable: "T", solution: closedForm(thermostat) },
  { name: "Rectifier", kind: "switching", stopTime: 2000, variable: "v", solution: closedForm(rectifier) },
];
