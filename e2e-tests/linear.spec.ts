import { readFileSync } from "node:fs";
import { expect, test } from "./support/orrery.ts";

/** The loop k/(s (s + 1) (s + 2)) becomes unstable at k = 6, where it rings at √2 rad/s. */
const SERVO = `model Servo
  parameter Real k(min = 0, max = 10) = 2;
  Modelica.Blocks.Sources.Step step;
  Modelica.Blocks.Math.Feedback error;
  Modelica.Blocks.Continuous.TransferFunction plant(b = {k}, a = {1, 3, 2, 0});
equation
  connect(step.y, error.u1);
  connect(error.y, plant.u);
  connect(plant.y, error.u2);
end Servo;
`;

test("linear analysis gives a step response and margins that follow a parameter", async ({ orrery, page }) => {
  await orrery.open(SERVO);
  await orrery.tab("Linear");
  const view = page.getByRole("region", { name: "Linear analysis" });
  const name = async (label, value) => {
    await view.getByRole("combobox", { name: label, exact: true }).fill(value);
    await page.keyboard.press("Enter");
  };
  await name("From", "step.y");
  await name("To", "plant.y");
  await expect(view).toContainText("Ends at 1,");

  await name("From", "plant.u");
  await view.getByLabel("Open the loop").check();
  await expect(view).toContainText("Gain margin 9.5 dB, at 1.414 rad/s");
  await expect(view).toContainText("s (s + 1) (s + 2)");
  await orrery.enter("k", "3");
  await expect(view).toContainText("Gain margin 6.0 dB");
});

const opened = { source: "linear", linear: { from: "error.y", loop: true } };
const withPlant = (b: string, a: string) => SERVO.replace("b = {k}, a = {1, 3, 2, 0}", `b = {${b}}, a = {${a}}`);

test("a triple pole is written as a cube, and an unstable plant has its gain margin", async ({ orrery, page }) => {
  await orrery.open(withPlant("4", "1, 3, 3, 1"), { view: opened });
  await expect(page.locator(".linear-fraction")).toHaveText("4 over (s + 1)³");
  await orrery.open(withPlant("2", "1, -1"), { view: opened });
  await expect(page.getByText("Gain margin -6.0 dB, at 0 rad/s")).toBeVisible();
});

test("the root locus zooms, and gives the gain under the pointer and the critical one", async ({ orrery, page }) => {
  await orrery.open(SERVO, { view: opened });
  await expect(page.getByText("Critical at K = 3, where it rings at 1.414 rad/s")).toBeVisible();
  const map = page.getByRole("img", { name: "Poles and zeros" });
  await map.scrollIntoViewIfNeeded();
  const dots = () => map.locator("path[fill]").boundingBox();
  const whole = await dots();
  await page.mouse.move(whole.x + 3, whole.y + whole.height / 2);
  // The real root of s³ + 3 s² + 2 s + 2.
  await expect(map.locator("text.readout")).toHaveText("K = 1: -2.521");
  await orrery.button("Zoom in").click();
  await expect.poll(async () => (await dots()).height).toBeGreaterThan(1.4 * whole.height);

  await orrery.button("Sweep k").click();
  await expect(page.getByText("Critical at k = 6, where it rings at 1.414 rad/s")).toBeVisible();
});

test("only signals that have a loop through them are suggested for opening one", async ({ orrery, page }) => {
  await orrery.open(SERVO, { view: opened });
  await page.getByRole("combobox", { name: "Signal" }).focus();
  const suggested = () => page.locator("#linear-from option").evaluateAll((all) => all.map(({ value }) => value));
  await expect.poll(async () => (await suggested()).sort()).toEqual(["error.u2", "error.y", "plant.u", "plant.y"]);
});

/** The plant 2/(s + 1), behind one more block. */
const behind = (block: string) =>
  withPlant("2", "1, 1")
    .replace("equation", `  Modelica.Blocks.${block};\nequation`)
    .replace("connect(error.y, plant.u)", "connect(error.y, extra.u);\n  connect(extra.y, plant.u)");

test("a delay is exact in the frequency response", async ({ orrery, page }) => {
  await orrery.open(behind("Nonlinear.FixedDelay extra(delayTime = 0.5)"), { view: opened });
  await expect(page.locator(".linear-fraction")).toHaveText("2 e−0.5 sover (s + 1)");
  // The gain is 1 at √3 rad/s, where the plant lags by 60° and the delay by √3/2 rad.
  await expect(page.getByText("Phase margin 70.4°, at 1.732 rad/s")).toBeVisible();
});

test("a sampled loop is given in z, with its critical gain", async ({ orrery, page }) => {
  await orrery.open(behind("Discrete.ZeroOrderHold extra(samplePeriod = 0.1)"), { view: opened });
  // With a = exp(−0.1) the loop is 2 (1 − a)/(z − a), and it is critical at (1 + a)/(2 (1 − a)).
  await expect(page.locator(".linear-fraction")).toHaveText("0.1903 over (z − 0.9048)");
  await expect(page.getByText("Critical at K = 10.01, where it rings at 31.42 rad/s")).toBeVisible();
});

test("a loop through something that must be held says so, not that it has no effect", async ({ orrery, page }) => {
  const text = behind("Discrete.TriggeredSampler extra(trigger = sin(10*time) > 0)");
  await orrery.open(text, { view: opened });
  await expect(page.getByRole("note")).toContainText(/^Held constant.*extra\.y/);
  await expect(page.getByText("no effect")).toBeHidden();
});

test("the servo's two integrators are poles at 0, and none is unstable", async ({ orrery, page }) => {
  const text = readFileSync(new URL("../examples/control/MotorServo.mo", import.meta.url), "utf8");
  await orrery.open(text, { view: { source: "linear", linear: { from: "encoder.phi", loop: true } } });
  await expect(page.locator(".linear-fraction")).toContainText("over s² (s + ");
  await expect(page.getByText("unstable")).toBeHidden();
  await expect(page.getByRole("table", { name: "Poles" }).getByRole("row").nth(1)).toHaveText("00–");
});

const TANK = `model Tank
  parameter Real inflow(min = 0.5, max = 4) = 2;
  Real level(start = 1, fixed = true), outflow = sqrt(level);
equation
  der(level) = inflow - outflow;
end Tank;
`;

test("the operating point, a sweep's locus and the copied matrices are those of the model", async ({
  orrery,
  page,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await orrery.open(TANK, { view: { source: "linear", linear: { from: "inflow", to: "level, outflow" } } });
  const view = page.getByRole("region", { name: "Linear analysis" });
  // The pole is at −1/(2 √level), and the level settles at the square of the inflow.
  await expect(view).toContainText("(s + 0.5)");
  await view.getByLabel("Operating point").selectOption("steady");
  await expect(view).toContainText("(s + 0.25)");
  await orrery.button("Copy for MATLAB").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const matrix = (name) => new RegExp(`^${name} = \\[(.*)\\];$`, "m").exec(copied)[1].split(";").map(Number);
  expect(["A", "B", "C", "D"].flatMap(matrix)).toEqual(
    [-0.25, 1, 1, 0.25, 0, 0].map((value) => expect.closeTo(value, 6)),
  );

  await orrery.button("Sweep inflow").click();
  await orrery.enter("Sweep runs", "3");
  await expect(view.getByRole("img", { name: "Poles and zeros" }).locator("path[fill]")).toHaveCount(3);

  await view.getByLabel("Operating point").selectOption("cursor");
  await expect(view).not.toContainText("(s + 0.25)");
  await orrery.field("Time").fill("0");
  await expect(view).toContainText("(s + 0.5)");
});

test("linear analysis begins with an input that works", async ({ orrery, page }) => {
  const text = `model Lag
  Modelica.Blocks.Sources.Step wanted;
  Real x(start = 0, fixed = true);
equation
  der(x) = 3*(wanted.y - x);
end Lag;`;
  await orrery.open(text, { view: { source: "linear" } });
  await expect(page.getByRole("region", { name: "Linear analysis" })).toContainText("Falls by 3 dB at 3 rad/s");
});

for (const source of ["linear", "equations"]) {
  test(`the ${source} view keeps its place under a slider`, async ({ orrery, page }) => {
    await page.setViewportSize({ width: 1280, height: 500 });
    await orrery.open(SERVO, { view: { ...opened, source } });
    const view = page.locator(".source .scroll").first();
    const scrolled = () => view.evaluate((element) => element.scrollTop);
    await expect(async () => {
      await view.evaluate((element) => element.scrollTo(0, 150));
      expect(await scrolled()).toBe(150);
    }).toPass();
    const before = await orrery.chartPixels();
    await orrery.enter("Value of k", "3");
    await expect.poll(() => orrery.chartPixels()).not.toBe(before);
    await orrery.finished();
    await expect(page.locator(".status")).toContainText("Confirmed");
    expect(await scrolled()).toBe(150);
  });
}
