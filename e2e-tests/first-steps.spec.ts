import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { DECAY, GLIDER, LONG } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

test("the page opens on the pendulum wave, already swinging", async ({ orrery, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto(orrery.url);
  await orrery.finished();
  await expect(orrery.code).toContainText("model PendulumWave");
  await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(20);
  const before = await orrery.redInScene();
  await expect.poll(async () => Math.abs((await orrery.redInScene()).x - before.x)).toBeGreaterThan(0.02);
  await orrery.button("Pause").click();
  expect(await orrery.redInScene()).toEqual(await orrery.redInScene());
});

test("an edit changes the curve, and a mistake is marked on its line", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.expectValue("x", Math.exp(-1));
  const before = await orrery.chartPixels();

  await orrery.goTo(5, "  der(x) = -".length);
  await page.keyboard.type("3*");
  await orrery.expectValue("x", Math.exp(-3));
  expect(await orrery.chartPixels()).not.toBe(before);

  await page.keyboard.type("zork*");
  await expect(orrery.problems).toContainText("zork");
  await expect(orrery.button("Test.mo:5")).toBeVisible();
  const mark = await page.locator(".squiggly-error").boundingBox();
  const line = await orrery.code.locator(".view-line", { hasText: "zork" }).boundingBox();
  expect(mark.y).toBeCloseTo(line.y, 0);

  for (const _ of "zork*") await page.keyboard.press("Backspace");
  await expect(orrery.problems).toBeHidden();
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
});

test("two classes with `within`, pasted into one tab, run", async ({ orrery }) => {
  await orrery.open(DECAY);
  await orrery.paste(`within Course;
model Tank
  parameter Real inflow;
  Real level(start = 0, fixed = true);
equation
  der(level) = inflow;
end Tank;
within Course;
model Plant
  Course.Tank tank(inflow = 7);
end Plant;`);
  await expect(orrery.page.getByRole("combobox", { name: "Model" })).toHaveValue("Course.Plant");
  await orrery.expectValue("tank.level", 7);
});

test("the model, stop time, tolerance and solver are at hand", async ({ orrery, page }) => {
  await orrery.open(`${DECAY}model Fast = Decay(k = 2);\nmodel Slow\n  extends Decay(k = 0.5);\nend Slow;`);
  await orrery.expectValue("x", Math.exp(-0.5));
  await page.getByRole("combobox", { name: "Model" }).selectOption("Decay");
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.enter("Stop time", "2,5");
  await orrery.expectValue("x", Math.exp(-2.5));
  await orrery.enter("Stop time", "soon");
  await expect(page.getByText("Stop time must be a number")).toBeVisible();
  await expect(orrery.field("Stop time")).toHaveValue("2.5");

  await orrery.button("Run settings").click();
  await page.getByRole("combobox", { name: "Solver" }).selectOption("bdf");
  const status = page.locator(".status");
  await expect(status).toHaveAttribute("title", /of bdf/);
  const steps = async () => Number(/(\d+) steps/.exec(await status.getAttribute("title"))[1]);
  const loose = await steps();
  await orrery.enter("Tolerance", "1e-12");
  await expect.poll(steps).toBeGreaterThan(loose);
});

test("scrubbing moves the body and the chart's cursor together", async ({ orrery }) => {
  await orrery.open(GLIDER);
  await expect.poll(async () => (await orrery.redInScene()).x).toBeLessThan(0.45);
  await orrery.field("Time").fill("900");
  await expect.poll(async () => (await orrery.redInScene()).x).toBeGreaterThan(0.55);
  await orrery.expectValue("x", 0.8);
});

test("a long run draws as it goes, and stops with its results kept", async ({ orrery, page }) => {
  await page.goto(await orrery.linkTo(LONG));
  const progress = page.getByRole("progressbar");
  await expect.poll(() => progress.evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0);
  const early = await orrery.chartPixels();
  await expect.poll(() => orrery.chartPixels()).not.toBe(early);
  await orrery.button("Stop").click();
  await orrery.finished("stopped");
  await expect(orrery.legend("x")).toHaveText(/\d/);
});

test("a failed run says why, and keeps what came before", async ({ orrery, page }) => {
  await page.goto(await orrery.linkTo(DECAY.replace("equation", 'equation\n  assert(x > 0.5, "half is gone");')));
  await orrery.finished("failed");
  await expect(orrery.problems).toContainText("half is gone");
  await expect(page.getByRole("img", { name: /x between 0\.[45]\d* and 1 m/ })).toBeVisible();
});

test("a shared link opens in a fresh browser", async ({ orrery, stranger }) => {
  await orrery.open(DECAY);
  await orrery.paste(DECAY.replace("-k*x", "-2*k*x"));
  await orrery.expectValue("x", Math.exp(-2));
  const other = await stranger(await orrery.sharedLink());
  await expect(other.code).toContainText("-2*k*x");
  await other.expectValue("x", Math.exp(-2));
});

test("a new model is typed straight away, indents itself, and names the workspace", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}#example=cooling-coffee`);
  await expect(orrery.code).toContainText("Documentation");
  await expect(orrery.code).not.toContainText("<p>");
  await orrery.menu("Workspace", "New model");
  await expect(orrery.code).toContainText("model Untitled");
  await page.keyboard.press("ControlOrMeta+a");
  for (const line of ['model Tank "It drains"\n', "Real h = 2;\n", "equation\n", "end Tank;"]) {
    await page.keyboard.type(line);
    // Monaco indents only lines that it has drawn.
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }
  await expect(orrery.field("Workspace name")).toHaveValue("Tank");
  const { files } = await decodeLink(await orrery.sharedLink());
  expect(files[0].text).toBe('model Tank "It drains"\n  Real h = 2;\nequation\nend Tank;');
});
