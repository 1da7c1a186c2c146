// The page with large inputs. One visit gives all the figures of a case.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { cascade, ladder, pendulums } from "../support/large.js";
import { isWanted, linkTo, median, report, visit } from "./browser.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {(figure: string, milliseconds: number, target?: number) => void} Note */

const SAMPLES = 5;
const FRAMES = 40;
const DONE = "[data-phase=done]";

/** @type {(text: string) => string} */
const linkToModel = (text) => linkTo({ files: [{ path: "Model.mo", text }] });

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @param {string} selector
 * @returns {Promise<number>} milliseconds from the last input of the action until a frame has shown such an element
 */
async function timeUntil(page, act, selector) {
  await page.evaluate((wanted) => {
    const listening = new AbortController();
    let began = performance.now();
    const begin = ({ timeStamp }) => {
      began = timeStamp;
    };
    for (const type of ["keydown", "pointermove", "pointerup"]) {
      addEventListener(type, begin, { capture: true, signal: listening.signal });
    }
    const shown = async () => {
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(wanted));
      await new Promise((painted) => setTimeout(painted));
      listening.abort();
      window.waited = performance.now() - began;
    };
    window.waited = undefined;
    if (document.querySelector(wanted)) throw new Error(`${wanted} is there already.`);
    void shown();
  }, selector);
  await act();
  const waited = await page.waitForFunction(() => window.waited, undefined, { polling: 100, timeout: 30_000 });
  return waited.jsonValue();
}

/**
 * @param {Page} page
 * @param {(frame: number) => Promise<unknown>} [move]
 * @returns {Promise<{script: number, task: number, whole: number}>} milliseconds for each frame: of the main thread's
 * processor time in scripts and in all, and by the clock
 */
async function frameCost(page, move) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return ["ScriptDuration", "TaskDuration", "Timestamp"].map((key) => metrics.find(({ name }) => name === key).value);
  };
  const pass = (count) =>
    page.evaluate(async (frames) => {
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    }, count);
  const before = await read();
  if (!move) await pass(FRAMES);
  for (let frame = 0; move && frame < FRAMES; frame++) await move(frame).then(() => pass(1));
  const [script, task, whole] = (await read()).map((seconds, index) => (1000 * (seconds - before[index])) / FRAMES);
  await session.detach();
  return { script, task, whole };
}

/** @type {(count: number, take: () => Promise<number>) => Promise<number>} */
async function medianOf(count, take) {
  const times = [];
  while (times.length < count) times.push(await take());
  return median(times);
}

/** @type {(page: Page, name: string) => Promise<void>} */
const openTab = (page, name) => page.locator("[role=tab]", { hasText: name }).click();

/** @type {(page: Page, selector: string) => Promise<[number, number]>} */
async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

/** @type {(page: Page, note: Note) => Promise<void>} */
async function longText(page, note) {
  const { keyboard, mouse } = page;
  const pressing = (key) => () => keyboard.press(key);
  /** Times something that Escape takes away again. */
  const popup = (act, selector) =>
    medianOf(SAMPLES, async () => {
      const time = await timeUntil(page, act, selector);
      await keyboard.press("Escape");
      await page.waitForSelector(selector, { state: "detached" });
      return time;
    });
  await page.locator(".view-lines").click();
  for (const key of ["ControlOrMeta+End", "ArrowUp", "ArrowUp", "End", "ArrowLeft"]) await keyboard.press(key);
  note("completion", await popup(pressing("Control+Space"), ".suggest-widget.visible .monaco-list-row"), 200);
  const outline = ".quick-input-widget:not([style*='display: none']) .monaco-list-row + .monaco-list-row";
  note("outline", await popup(pressing("ControlOrMeta+Shift+O"), outline), 200);
  const [x, y] = await middleOf(page, ".cursor");
  const point = () => mouse.move(0, 0).then(() => mouse.move(x - 12, y, { steps: 2 }));
  note("hover, with its pause of 300 ms", await popup(point, ".monaco-hover:not(.hidden) .hover-row"), 400);
  await mouse.move(0, 0);

  const mistake = async () => {
    const time = await timeUntil(page, pressing("$"), ".problem.error");
    await timeUntil(page, pressing("Backspace"), DONE);
    return time;
  };
  note("keystroke to error, with the typing pause", await medianOf(SAMPLES, mistake), 600);
  await keyboard.press("End");
  await keyboard.type(" // ");
  const keystroke = async () => {
    await page.evaluate(() => {
      window.painted = new Promise((resolve) => {
        const wait = ({ timeStamp }) =>
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        addEventListener("keyup", () => wait(window.pressed), { once: true, capture: true });
        addEventListener("keydown", (event) => Object.assign(window, { pressed: event }), {
          once: true,
          capture: true,
        });
      });
    });
    await keyboard.press("x");
    return page.evaluate(() => window.painted);
  };
  note("keystroke to paint", await medianOf(6 * SAMPLES, keystroke), 50);
  await page.waitForTimeout(1500);
  note("list of 3,000 variables", await timeUntil(page, () => openTab(page, "Variables"), ".variable"), 100);
}

/** @type {(page: Page, note: Note) => Promise<void>} */
async function largeDiagram(page, note) {
  const { mouse } = page;
  const drag = async ([x, y], [dx, dy]) => {
    await mouse.move(x, y);
    await mouse.down();
    return frameCost(page, (frame) => mouse.move(x + (dx * (frame + 1)) / FRAMES, y + (dy * (frame + 1)) / FRAMES));
  };
  const settle = () => page.waitForTimeout(1500).then(() => page.waitForSelector(DONE));
  note("opening", await timeUntil(page, () => openTab(page, "Diagram"), ".part"), 1000);
  await settle();

  const part = "[aria-label^='r15,'] rect";
  note("a frame of dragging a part", (await drag(await middleOf(page, part), [0, -12])).task, 16);
  const placed = `${part}:not([y='${await page.locator(part).getAttribute("y")}'])`;
  note("letting go of it", await timeUntil(page, () => mouse.up(), placed), 300);
  await settle();

  const from = await middleOf(page, "[aria-label='Port r25.p']");
  const to = await middleOf(page, "[aria-label='Port r35.n']");
  await drag(from, [to[0] - from[0], to[1] - from[1]]);
  note("connecting", await timeUntil(page, () => mouse.up(), "[aria-label='Connection r25.p to r35.n']"), 300);
  await settle();

  const { x, y } = await page.locator(".diagram > svg").boundingBox();
  note("a frame of panning", (await drag([x + 3, y + 50], [60, 10])).task, 16);
  await mouse.up();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.getByLabel("Play the diagram").click();
  note("a frame of the run", (await frameCost(page)).task, 16);
}

/** @type {(page: Page, note: Note) => Promise<void>} */
async function manyBodies(page, note) {
  await page.addInitScript(() => {
    const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
      window.drawn ??= performance.now();
      drawElementsInstanced.apply(this, args);
    };
  });
  await page.goto("about:blank");
  await page.goBack();
  note(
    "loading the page, to the first picture",
    await (await page.waitForFunction(() => window.drawn)).jsonValue(),
    2000,
  );
  await page.waitForSelector(DONE);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const { script, whole } = await frameCost(page);
  note("a frame's scripts", script, 4);
  note("a frame by the clock, with rasterising", whole);
}

/** @type {(folder: string) => Buffer} */
function zipOfFolder(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter(
    (path) => !path.startsWith(".") && statSync(join(folder, path)).isFile(),
  );
  const entries = paths.map((path) => [`library/${path}`, readFileSync(join(folder, path))]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}

/** @type {(page: Page, note: Note) => Promise<void>} */
async function fullLibrary(page, note) {
  const clicking = (selector, hasText) => () => page.locator(selector, { hasText }).first().click();
  await page.locator("header button").first().click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), clicking("button", /^Open files/)()]);
  await chooser.setFiles({ name: "msl.zip", mimeType: "application/zip", buffer: zipOfFolder(process.env.ORRERY_MSL) });
  await page.getByText("Use it as a library").waitFor();
  const began = performance.now();
  await clicking("button", "Use it as a library")();
  await page.locator(".notice", { hasText: "is stored" }).waitFor({ timeout: 30_000 });
  note("adding its zip", performance.now() - began, 5000);
  await page.waitForSelector(".saved[data-state=saved]");

  await page.reload();
  const ran = await page.waitForFunction((done) => document.querySelector(done) && performance.now(), DONE);
  note("reloading, to a confirmed run", await ran.jsonValue(), 1500);
  note("opening the Library tab", await timeUntil(page, () => openTab(page, "Library"), ".class-entry svg"), 500);
  const search = () => page.getByLabel("Search the libraries").fill("FullRobot");
  const robot = ".class-entry[aria-label*='.FullRobot ']";
  note("the first search", await timeUntil(page, search, robot), 1000);
  note("opening a class", await timeUntil(page, clicking(robot), ".class-details .members"), 200);
  const confirmed = `body:has(.scene) ${DONE}`;
  note(
    "the first confirmed run of FullRobot",
    await timeUntil(page, clicking("button", /^Simulate$/), confirmed),
    3000,
  );
}

/** @type {[string, string, (page: Page, note: Note) => Promise<void>][]} */
const CASES = [
  ["5,000 lines", linkToModel(cascade(5000)), longText],
  ["300 parts", linkToModel(ladder(300)), largeDiagram],
  ["200 bodies", linkToModel(pendulums(200)), manyBodies],
  ...(process.env.ORRERY_MSL ? [["full library", "#example=motor-servo", fullLibrary]] : []),
];

/** @returns {Promise<void>} */
export async function measureLargeCases() {
  for (const [name, address, measure] of CASES) {
    if (!isWanted(`Large: ${name}`)) continue;
    console.log(`Large: ${name}`);
    await visit(address, (page) => measure(page, (figure, time, target) => report(`  ${figure}`, time, "ms", target)));
  }
}
