import { expect } from "vitest";

export const SPRING = `model Spring
  parameter Real m(min = 0) = 1, k(min = 0) = 30, d(min = 0) = 0.5;
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  m*der(v) = -k*x - d*v;
  annotation(experiment(StopTime = 10));
end Spring;
`;

/** Of `SPRING`, with a mass of 1. */
export function swing(time, { k, d, x0 = 1 }) {
  const rate = Math.sqrt(k - (d * d) / 4);
  return x0 * Math.exp((-d * time) / 2) * (Math.cos(rate * time) + (d / 2 / rate) * Math.sin(rate * time));
}

/** Of a ball that is dropped from rest: its height and its speed. */
export function bounce(time, { e, g, h0 }) {
  let speed = Math.sqrt(2 * g * h0);
  let left = time + speed / g;
  for (; left > (2 * speed) / g; speed *= e) left -= (2 * speed) / g;
  return [speed * left - (g * left * left) / 2, speed - g * left];
}

export const grid = (count, end) => Array.from({ length: count }, (_, k) => (end * k) / (count - 1));

/** Seeded, with a standard deviation of 1. */
export function noise(seed) {
  let state = seed * 7919 + 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  uniform();
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** The last progress, of a study that must come through. */
export function completed(study) {
  const progress = study.advance();
  study.dispose();
  expect(progress.status, progress.diagnostics.map(({ text }) => text).join("")).toBe("done");
  return progress;
}

export const valuesOf = ({ parameters }) => Object.fromEntries(parameters.map(({ name, value }) => [name, value]));
