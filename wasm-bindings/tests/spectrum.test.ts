import { expect, test } from "vitest";
import { engineWith, finished, sandbox, table } from "./support.ts";

const { PI, abs, sin, sqrt } = Math;
const modelOf = (body) => `model M constant Real pi = Modelica.Constants.pi; Real w = 100*pi*time; ${body} end M;`;

async function spectrumOf(body, question = {}, settings = {}) {
  const run = finished((await engineWith(modelOf(body))).compile(), settings);
  return run.spectrum({ variable: "y", ...question });
}

/** Every harmonic up to the 1000th is right to 0.1 % of itself, or to `floor`. */
function expectHarmonics({ frequency, amplitude, confirmed, remarks }, law, floor = 1e-7) {
  expect({ confirmed, remarks }).toEqual({ confirmed: true, remarks: [] });
  const wrong = [];
  for (let n = 0; n <= 1000; n++) {
    const isRight = frequency[n] === 50 * n && abs(amplitude[n] - law(n)) <= 1e-3 * law(n) + floor;
    if (!isRight) wrong.push([n, amplitude[n], law(n)]);
  }
  expect(wrong.slice(0, 5)).toEqual([]);
}

const square = (n) => (n % 2 === 1 ? 4 / (PI * n) : 0);
const halfWave = (n) => (n === 0 ? 1 / PI : n === 1 ? 0.5 : n % 2 === 0 ? 2 / (PI * (n * n - 1)) : 0);
const SQUARE = "Real y = if sin(w) > 0 then 1 else -1;";

test.each([
  ["events", SQUARE],
  ["no events", "Real y = noEvent(if sin(w + 0.3) > 0 then 1 else -1);"],
  ["jumps at round times and no events", "Real y = sign(sin(w));"],
  ["a row for each period", `${SQUARE} annotation(experiment(Interval = 0.02));`],
  ["a part of a period left over", `${SQUARE} annotation(experiment(StopTime = 0.0731));`],
])("a square wave with %s has its Fourier series", async (_, body) => {
  const spectrum = await spectrumOf(body, { fundamental: 50 });
  expectHarmonics(spectrum, square);
  expect(spectrum.thd).toBeCloseTo(sqrt(PI ** 2 / 8 - 1), 7);
});

test.each(["max(sin(w), 0)", "if sin(w) > 0 then sin(w) else 0"])("so has the half wave %s", async (wave) => {
  const spectrum = await spectrumOf(`Real y = ${wave};`, { fundamental: 50 });
  expectHarmonics(spectrum, halfWave, 1e-8);
  expect(spectrum.thd).toBeCloseTo(sqrt(1 - 8 / PI ** 2), 7);
});

test("pulses have theirs, and a lag passes each harmonic by its gain", async () => {
  const body = `Modelica.Blocks.Sources.Pulse u(period = 0.02, width = 30); Real y(start = 0, fixed = true);
    equation 0.002*der(y) = u.y - y;`;
  const pulses = (n) => (n === 0 ? 0.3 : abs((2 * sin(0.3 * PI * n)) / (PI * n)));
  const spectrum = await spectrumOf(body, { variable: "u.y", fundamental: 50 });
  expectHarmonics(spectrum, pulses);
  expect(spectrum.thd).toBeCloseTo(sqrt((2 * 0.3 * 0.7) / pulses(1) ** 2 - 1), 7);
  const lagged = await spectrumOf(body, { fundamental: 50, from: 0.49 });
  expect([lagged.from, lagged.to]).toEqual([0.5, 1]);
  expectHarmonics(lagged, (n) => pulses(n) / Math.hypot(1, 0.2 * PI * n), 1e-6);
});

/** From its integral, by the trapezoidal rule, which is exact to rounding for a periodic integrand. */
function bessel(order, x) {
  let sum = 0;
  for (let k = 0; k < 256; k++) sum += Math.cos((order * 2 * PI * k) / 256 - x * sin((2 * PI * k) / 256));
  return sum / 256;
}

test("sinusoidal PWM has Bessel's sidebands, and a THD that counts them all", async () => {
  const body = "Real carrier = 2/pi*asin(sin(201*w)), y = if 0.8*sin(w) > carrier then 1 else -1;";
  const { amplitude, thd, confirmed } = await spectrumOf(body, { fundamental: 50 }, { stopTime: 0.1 });
  expect([amplitude[1], amplitude[3], confirmed]).toEqual([expect.closeTo(0.8, 6), expect.closeTo(0, 6), true]);
  for (const group of [1, 2, 3, 20]) {
    for (const side of [-3, -2, -1, 0, 1, 2, 3]) {
      const law = (4 / (PI * group)) * bessel(side, (group * PI * 0.8) / 2) * sin(((group + side) * PI) / 2);
      expect(amplitude[201 * group + side]).toBeCloseTo(abs(law), 6);
    }
  }
  expect(thd).toBeCloseTo(sqrt(2 / 0.64 - 1), 6);
});

test("a sum of sines has its own harmonics, and a tone between them is none", async () => {
  const parts = { 0: 7, 1: 2, 5: 0.3, 49: 0.01, 333: 0.001 };
  const body = "Real y = -7 + 2*sin(w) + 0.3*cos(5*w + 1) + 0.01*sin(49*w) + 0.001*sin(333*w) + sin(2.5*w);";
  const spectrum = await spectrumOf(body, { fundamental: 50 }, { stopTime: 0.2 });
  expectHarmonics(spectrum, (n) => parts[n] ?? 0, 1e-6);
  expect(spectrum.thd).toBeCloseTo(Math.hypot(0.3, 0.01, 0.001) / 2, 6);
  expect((await spectrumOf("Real y = 100 + sin(w);", { fundamental: 50 })).thd).toBeLessThan(1e-6);
});

/** The frequency and amplitude of the largest line within 3 Hz. */
function toneNear({ frequency, amplitude }, hertz) {
  const largest = Math.max(...amplitude.filter((_, k) => abs(frequency[k] - hertz) < 3));
  return [frequency[amplitude.indexOf(largest)], largest];
}

test.each([10, 10.125, 10.5, 499.37, 5000.6])("a tone of %d Hz shows its amplitude, and no other", async (hertz) => {
  const spectrum = await spectrumOf(`Real y = 5 + 2*sin(2*pi*${hertz}*time) + 0.1*sin(2*pi*61.7*time);`);
  for (const [tone, size] of [
    [hertz, 2],
    [61.7, 0.1],
  ]) {
    const [frequency, amplitude] = toneNear(spectrum, tone);
    expect(abs(frequency - tone)).toBeLessThan(0.126);
    expect(abs(amplitude / size - 1)).toBeLessThan(0.01);
  }
  const isElsewhere = (_, k) => k > 0 && [hertz, 61.7].every((tone) => abs(spectrum.frequency[k] - tone) > 3);
  expect(spectrum.amplitude.filter(isElsewhere).reduce((a, b) => Math.max(a, b))).toBeLessThan(0.003);
  expect(spectrum.amplitude[0]).toBeCloseTo(5, 0.5);
  expect(spectrum).toMatchObject({ confirmed: true, from: 0, to: 1 });
  expect(spectrum.thd).toBeUndefined();
});

test("without a fundamental, a square wave still shows its high harmonics", async () => {
  const spectrum = await spectrumOf(SQUARE);
  for (const n of [1, 3, 99, 299]) expect(toneNear(spectrum, 50 * n)[1] / square(n)).toBeCloseTo(1, 2);
});

test("the answer is confirmed even if the run was not, and says so where it cannot be", async () => {
  const engine = await engineWith(`
    model Spring Real y(start = 1, fixed = true), v(start = 0, fixed = true);
    equation der(y) = v; der(v) = -(2*Modelica.Constants.pi)^2*y; end Spring;
    model Lorenz Real x(start = 1), y(start = 1), z(start = 1);
    equation der(x) = 10*(y - x); der(y) = x*(28 - z) - y; der(z) = x*y - 8/3*z; end Lorenz;`);
  const rough = (name, settings) => {
    const run = engine.compile(name).start(settings, { quick: true });
    run.advance();
    return run;
  };
  const run = rough("Spring", { stopTime: 100, tolerance: 1e-3 });
  const quick = run.spectrum({ variable: "y", fundamental: 1, quick: true });
  expect(quick).toMatchObject({ confirmed: false, remarks: [] });
  expect(abs(quick.amplitude[1] - 1)).toBeGreaterThan(1e-3);
  const { amplitude, confirmed } = run.spectrum({ variable: "y", fundamental: 1 });
  expect([amplitude[1], confirmed]).toEqual([expect.closeTo(1, 3), true]);
  expect(rough("Lorenz", { stopTime: 60 }).spectrum({ variable: "y" })).toMatchObject({
    confirmed: false,
    remarks: [expect.stringMatching(/^the spectrum of y is not confirmed/)],
  });
});

test.each(["3", "abs(sin(w))"])("%s has nothing at the fundamental, and so no THD", async (curve) => {
  const { thd, remarks, confirmed } = await spectrumOf(`Real y = ${curve};`, { fundamental: 50 });
  expect([thd, remarks, confirmed]).toEqual([undefined, ["y has nothing at 50 Hz, so it has no THD"], true]);
});

test("the command writes JSON or CSV", () => {
  const { orrery } = sandbox({ "M.mo": modelOf(SQUARE) });
  const line = "spectrum M.mo --variable y --from 0.01 --to 0.1 --stop-time 0.2 --fundamental 50".split(" ");
  const json = JSON.parse(orrery(...line, "--json").stdout);
  expect(json).toMatchObject({ from: expect.closeTo(0.02, 9), to: 0.1, thd: expect.closeTo(0.48343, 4) });
  expect([json.frequency[3], json.amplitude[3]]).toEqual([150, expect.closeTo(square(3), 7)]);
  const result = orrery(...line);
  expect(table(result)).toEqual({ frequency: json.frequency, amplitude: json.amplitude });
  expect(result.stderr).toBe("note: the THD is 48.34 %\n");
});

test.each([
  ["", "one --variable"],
  ["--variable z", "no variable z"],
  ["--variable y --from 2", "lasts from 0 s to 1 s"],
  ["--variable y --from 1", "needs a span of time"],
  ["--variable y --from soon", "takes a number"],
  ["--variable y --fundamental 0", "positive"],
  ["--variable y --fundamental 0.5", "lasts 2 s, which does not fit"],
  ["--variable y --fundamental 1e30", "a million periods"],
])("spectrum %s is bad usage", (options, message) => {
  const { orrery } = sandbox({ "M.mo": modelOf(SQUARE) });
  const words = `spectrum M.mo ${options}`.trim().split(" ");
  expect(orrery(...words)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
