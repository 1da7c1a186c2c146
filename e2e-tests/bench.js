// Measures the built page in Chromium against its targets. docs/page.md explains each figure.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { BUILT_PAGE, findBrowser, serve } from "./support/site.js";

/** @typedef {import("@playwright/test").Page} Page */

const SAMPLES = 30;
const RERUNS = 500;

// Isolation lets the page measure its memory, the worker's included.
const site = await serve(BUILT_PAGE, {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
});
const browser = await chromium.launch({
  executablePath: findBrowser("chromium", "chromium-browser", "google-chrome"),
  args: ["--enable-blink-features=ForceEagerMeasureMemory"],
});

/**
 * @template T
 * @param {string} address
 * @param {(page: Page) => Promise<T>} measure
 * @returns {Promise<T>}
 */
async function visit(address, measure) {
  const context = await browser.newContext({ serviceWorkers: "block", reducedMotion: "reduce" });
  const page = await context.newPage();
  await page.addInitScript(() => {
    /** Resolves to the time at which a chart has drawn a finished run that it had not drawn before. */
    window.nextCurve = () =>
      new Promise((resolve) => {
        const shown = window.lastRun;
        addEventListener("drawn", function check({ detail }) {
          if (detail === null || detail === shown) return;
          removeEventListener("drawn", check);
          resolve(performance.now());
        });
      });
    addEventListener("drawn", ({ detail }) => {
      window.lastRun = detail ?? window.lastRun;
    });
  });
  site.requests.length = 0;
  await page.goto(site.url + address);
  await page.waitForSelector("[data-phase=done], [data-phase=live]", { state: "attached", timeout: 120_000 });
  await page.waitForLoadState("networkidle");
  const figure = await measure(page);
  await context.close();
  return figure;
}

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

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const BALL = "#example=bouncing-ball";
const SERVO = "#example=motor-servo";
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
const lampJson = JSON.stringify({ files: [{ path: "Lamp.mo", text: LAMP }] });
const lampData = deflateSync(lampJson).toString("base64url");
const LAMP_LINK = `#v2.${lampData.length}.${lampData}`;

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
];

try {
  for (const [name, unit, target, address, measure] of FIGURES) {
    if (!name.match(process.env.ORRERY_FIGURES ?? "")) continue;
    const value = await visit(address, measure);
    const verdict = value <= target ? "met" : "MISSED";
    console.log(`${name.padEnd(38)}${value.toFixed(2).padStart(8)} ${unit}   target ${target} ${unit}: ${verdict}`);
  }
} finally {
  await browser.close();
  site.close();
}
