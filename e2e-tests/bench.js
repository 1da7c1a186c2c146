// Measures the built page in Chromium against its targets. docs/page.md explains each figure.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadEngine } from "../wasm-bindings/dist/index.js";
import { browser, isWanted, linkTo, median, report, site, visit } from "./bench/browser.js";
import { measureLargeCases } from "./bench/large.js";
import { BUILT_PAGE, ROOT } from "./support/site.js";

/** @typedef {import("@playwright/test").Page} Page */

const SAMPLES = 30;
const STUDY_SAMPLES = 11;
const RERUNS = 500;

/** @returns {Promise<number>} megabytes, gzipped, of all that was fetched */
async function fetched() {
  const paths = new Set(site.requests.map((path) => path.replace(/\?.*/, "").replace(/\/$/, "/index.html")));
  return [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(BUILT_PAGE, path))).length, 0) / 1e6;
}

/**
 * @param {Page} page
 * @returns {Promise<number[]>} milliseconds from the end of the typing pause to the new curve
 */
async function type(page) {
  await page.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+End");
  const times = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const curve = await page.evaluateHandle(() => ({ drawn: window.nextCurve() }));
    await page.keyboard.type(" ");
    times.push(
      await curve.evaluate(
        async ({ drawn }) => (await drawn) - performance.getEntriesByName("orrery:edited").at(-1).startTime,
      ),
    );
  }
  return times;
}

/**
 * @param {Page} page
 * @param {number} count
 * @returns {Promise<number[]>} milliseconds from each move of the first slider to the new curve
 */
function slide(page, count) {
  return page
    .locator(".parameter [type=range]")
    .first()
    .evaluate(async (slider, moves) => {
      const times = [];
      for (let move = 0; move < moves; move++) {
        await new Promise(requestAnimationFrame);
        const [began, drawn] = [performance.now(), window.nextCurve()];
        slider.stepUp(move % 20 < 10 ? -1 : 1);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        times.push((await drawn) - began);
      }
      return times;
    }, count);
}

/**
 * @param {Page} page
 * @returns {Promise<number>} the longest task of the main thread in a run of a million rows, or 0 if none took 50 ms
 */
async function longestTask(page) {
  const tasks = await page.evaluateHandle(() => {
    const durations = [0];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  });
  await page.getByLabel("Stop time").fill("1e4");
  await page.keyboard.press("Enter");
  await page.locator(".clock", { hasText: "10000 s" }).waitFor({ timeout: 120_000 });
  await page.waitForTimeout(500);
  return tasks.evaluate((durations) => Math.max(...durations));
}

/** @type {(page: Page) => Promise<number>} */
const memoryOf = (page) => page.evaluate(async () => (await performance.measureUserAgentSpecificMemory()).bytes / 1e6);

/**
 * @param {Page} page
 * @returns {Promise<number>} megabytes gained over the reruns, after a warm-up
 */
async function memoryGrowth(page) {
  await slide(page, 100);
  const before = await memoryOf(page);
  await slide(page, RERUNS);
  return (await memoryOf(page)) - before;
}

/**
 * @param {Page} page Shows a ball that a key turns from blue to red.
 * @returns {Promise<number[]>} for each press and release, the frames that begin until one has drawn its effect
 */
async function framesToPicture(page) {
  await page.getByText(/^Press Play/).waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.waitForTimeout(1000);
  return page.locator(".scene-canvas").evaluate(async (canvas, samples) => {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const request = requestAnimationFrame;
    let [frame, onDraw] = [0, () => {}];
    request(function count() {
      frame++;
      request(count);
    });
    // WebGL's picture can be read only in the task that draws it.
    const gl = canvas.getContext("webgl2");
    const { drawElementsInstanced } = gl;
    gl.drawElementsInstanced = (...args) => {
      drawElementsInstanced.apply(gl, args);
      if (!gl.getParameter(gl.FRAMEBUFFER_BINDING)) queueMicrotask(onDraw);
    };
    const counts = [];
    for (let sample = 0; sample < samples; sample++) {
      await new Promise((wake) => setTimeout(wake, 150 + (sample * 17) / samples));
      const [down, began] = [sample % 2 === 0, frame];
      document.body.dispatchEvent(
        new KeyboardEvent(down ? "keydown" : "keyup", { key: "r", code: "KeyR", bubbles: true }),
      );
      await new Promise((seen) => {
        onDraw = () => {
          pixel.drawImage(canvas, canvas.width / 2, canvas.height / 2, 1, 1, 0, 0, 1, 1);
          const [red, , blue] = pixel.getImageData(0, 0, 1, 1).data;
          if (red > blue === down) seen();
        };
      });
      onDraw = () => {};
      counts.push(frame - began);
    }
    return counts;
  }, SAMPLES);
}

/**
 * @param {Page} page Shows the pole.
 * @returns {Promise<number>} megabytes gained in ten minutes under its controller, after two in which all buffers fill
 */
async function liveMemoryGrowth(page) {
  await page.getByText(/^Press Play/).waitFor();
  await page.keyboard.press("c");
  await page.waitForTimeout(120_000);
  const before = await memoryOf(page);
  await page.waitForTimeout(600_000);
  const reached = Number.parseFloat(await page.locator(".clock").innerText());
  if (!(reached > 600)) throw new Error(`The live run came only to ${reached} s.`);
  return (await memoryOf(page)) - before;
}

/**
 * @param {Page} page
 * @returns {Promise<number>} milliseconds from the first answer of any engine to the first figure of ten
 */
async function firstFigure(page) {
  const figures = Array.from({ length: 10 }, (_, k) => `## ${k}\n\n::model Oven with Kp = ${k + 1}\n::chart y\n`);
  const oven = readFileSync(join(ROOT, "examples/course/6-control/Oven.mo"), "utf8");
  const files = [
    { path: "lesson.md", text: figures.join("\n") },
    { path: "Oven.mo", text: oven },
  ];
  // A browser that has fetched and compiled nothing yet.
  const reader = await page.context().browser().newPage({ serviceWorkers: "block" });
  await reader.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener("message", () => {
          window.ready ??= performance.now();
        });
      }
    };
  });
  await reader.goto(site.url + linkTo({ files, view: { source: "lesson" } }));
  const wait = await reader.waitForFunction(
    () => document.querySelector(".figure .curve") && performance.now() - window.ready,
  );
  return wait.jsonValue().finally(() => reader.close());
}

/**
 * @param {Page} page
 * @returns {Promise<number>} seconds from choosing 120 hand-ins to the last row
 */
async function markHandins(page) {
  const answer = readFileSync(join(ROOT, "examples/assignments/coil.answer/Coil.mo"), "utf8");
  const handins = Array.from({ length: 120 }, (_, k) => ({
    name: `${k}.mo`,
    mimeType: "text/plain",
    buffer: Buffer.from(`// ${k}\n${answer}`),
  }));
  await page.getByRole("button", { name: "Mark", exact: true }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose files").click()]);
  const began = performance.now();
  await chooser.setFiles(handins);
  await page.waitForFunction(() => document.querySelectorAll(".marks tbody tr").length === 120);
  return (performance.now() - began) / 1000;
}

/**
 * @param {Page} page
 * @param {string} field The label of a field whose change asks the study anew.
 * @param {(sample: number) => number} valueFor
 * @param {string[]} standings The first of these that the study comes to ends the wait.
 * @returns {Promise<number>} median milliseconds from a change until its answer is drawn
 */
async function answerTime(page, field, valueFor, standings) {
  const times = [];
  for (let sample = 0; sample < STUDY_SAMPLES; sample++) {
    await page.waitForSelector("[data-standing=done]", { timeout: 120_000 });
    const time = page.getByLabel(field, { exact: true }).evaluate(
      (input, [value, wanted]) =>
        new Promise((resolve) => {
          const [began, line] = [performance.now(), document.querySelector("[data-standing]")];
          const observer = new MutationObserver(() => {
            if (!wanted.includes(line.dataset.standing)) return;
            observer.disconnect();
            // Charts draw in the same task.
            setTimeout(() => resolve(performance.now() - began));
          });
          observer.observe(line, { attributeFilter: ["data-standing"] });
          input.value = value;
          input.dispatchEvent(new Event(input.type === "range" ? "input" : "change", { bubbles: true }));
        }),
      [valueFor(sample), standings],
    );
    times.push(await time);
  }
  return median(times);
}

/** @returns {Promise<string>} the servo, with a fit of three parameters to 500 points that other values gave */
async function servoFit() {
  const engine = await loadEngine();
  const file = { path: "MotorServo.mo", text: readFileSync(join(ROOT, "examples/control/MotorServo.mo"), "utf8") };
  engine.setFiles([file]);
  const run = engine.compile(undefined, { gain: "55", Ti: "0.18", weight: "8" }).start({ interval: 3 / 499 });
  run.advance();
  const points = run.csv(["arm.phi"], { even: true }).trim().split("\n").slice(1);
  const rows = points
    .map((line) => line.split(",").map(Number))
    .map(([time, angle], k) => `${time},${angle + 0.005 * Math.sin(k * k)}`);
  const curves = [{ name: "arm.phi" }, { name: "arm.phi", file: "lab.csv" }];
  const fit = { vary: ["gain", "Ti", "weight"].map((name) => ({ name })), asked: true };
  return linkTo({
    files: [file, { path: "lab.csv", text: ["time,arm.phi [rad]", ...rows].join("\n") }],
    view: { source: "study", study: "fit", studies: { fit }, charts: [{ curves }] },
  });
}

/** @type {(runs: number) => string} */
function servoSample(runs) {
  const vary = ["gain", "Ti", "weight"].map((name) => ({ name, distribution: "uniform", width: 0.1, relative: true }));
  return linkTo({
    example: "motor-servo",
    view: { source: "study", study: "tolerances", studies: { tolerances: { vary, runs } } },
  });
}

/** @type {(...standings: string[]) => (page: Page) => Promise<number>} */
const afterSlider =
  (...standings) =>
  (page) =>
    answerTime(page, "gain", (sample) => 35 + sample, standings);

const BALL = "#example=bouncing-ball";
const SERVO = "#example=motor-servo";
const SERVO_FIT = await servoFit();
const POLE = "#example=balance-pole";
const LAMP = `model Lamp
  input Boolean on;
  Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape ball(shapeType = "sphere", length = 1, width = 1, height = 1,
    color = if on then {255, 0, 0} else {0, 0, 255});
  Real glow(start = 0, fixed = true);
equation
  der(glow) = (if on then 1 else 0) - glow;
  annotation(__Orrery(live = true, controls = {Control(name = "on", keys = {"r"})}));
end Lamp;`;
const LAMP_LINK = linkTo({ files: [{ path: "Lamp.mo", text: LAMP }] });

/** @type {[string, string, number, string, (page: Page) => Promise<number>][]} */
const FIGURES = [
  ["First visit, gzipped", "MB", 3, "", fetched],
  ["Embed, gzipped", "MB", 1.8, "?embed=scene,plots&slider=n#example=pendulum-wave", fetched],
  ["Keystroke to curve, servo", "ms", 100, SERVO, async (page) => median(await type(page))],
  ["Slider to curve, bouncing ball", "ms", 30, BALL, async (page) => median(await slide(page, SAMPLES))],
  ["Longest task in a run (0: under 50)", "ms", 100, BALL, longestTask],
  [`Memory gained in ${RERUNS} reruns`, "MB", 1, BALL, memoryGrowth],
  ["Live: key to picture, median", "frames", 2, LAMP_LINK, async (page) => median(await framesToPicture(page))],
  ["Live: key to picture, worst", "frames", 2, LAMP_LINK, async (page) => Math.max(...(await framesToPicture(page)))],
  ["Live: memory gained in ten minutes", "MB", 1, POLE, liveMemoryGrowth],
  ["First figure of a lesson of ten", "ms", 1000, BALL, firstFigure],
  ["120 hand-ins marked", "s", 10, "#lesson=coil&lecturer", markHandins],
  ["Study: servo fitted, drawn", "ms", 200, SERVO_FIT, afterSlider("confirming", "done")],
  ["Study: servo fitted, confirmed", "ms", 200, SERVO_FIT, afterSlider("done")],
  ["Study: 1,000 runs, drawn", "ms", 500, servoSample(1000), afterSlider("confirming", "done")],
  ["Study: 1,000 runs, confirmed", "ms", 500, servoSample(1000), afterSlider("done")],
  ["Study: slider to band of 100 runs", "ms", 100, servoSample(100), afterSlider("confirming", "done")],
];

try {
  for (const [name, unit, target, address, measure] of FIGURES) {
    if (isWanted(name)) report(name, await visit(address, measure), unit, target);
  }
  await measureLargeCases();
} finally {
  await browser.close();
  site.close();
}
