// The ways to work a live model: keys, the pointer, touch, a gamepad, and pulling on a body.
import AxeBuilder from "@axe-core/playwright";
import {
  chartColumns,
  clock,
  endLive,
  frames,
  goLive,
  openLive,
  reading,
  rises,
  runFor,
  step,
} from "./support/live.ts";
import { expect, test } from "./support/orrery.ts";

const DESK = `model Desk
  input Real lever(min = -2, max = 4);
  input Real dial(min = 0, max = 10, start = 5);
  input Boolean horn, lamp;
  input Real free(min = 0, max = 1);
  Real x(start = 0, fixed = true);
equation
  der(x) = lever + (if horn then 10 else 0);
  annotation(__Orrery(controls = {
    Control(name = "lever", keys = {"a", "d"}, stick = "x"),
    Control(name = "dial", keys = {"ArrowDown", "ArrowUp"}, pointer = "x", momentary = false),
    Control(name = "horn", keys = {"h"}, gamepadButton = 0),
    Control(name = "lamp", keys = {"l"}, gamepadButton = 1, momentary = false)}));
end Desk;`;
const ALL = { charts: [{ curves: ["lever", "dial", "horn", "lamp", "free", "x"].map((name) => ({ name })) }] };

/** Paused, and past the start, at which a control would set it going. */
async function openDesk(orrery) {
  await openLive(orrery, DESK, ALL);
  await step(orrery, 1);
}

test("keys push a lever, carry a slider, hold a button and flip a toggle", async ({ orrery, page }) => {
  await openDesk(orrery);
  for (const [key, name, held, after] of [
    ["a", "lever", -2, 0],
    ["D", "lever", 4, 0],
    ["ArrowUp", "dial", 10, 10],
    ["h", "horn", 1, 0],
    ["l", "lamp", 1, 1],
    ["l", "lamp", 0, 0],
  ] as const) {
    await page.keyboard.down(key);
    await orrery.expectValue(name, held);
    await page.keyboard.up(key);
    await frames(orrery, 4);
    await orrery.expectValue(name, after);
  }
  await page.keyboard.down("h");
  await orrery.expectValue("horn", 1);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await orrery.expectValue("horn", 0);
});

test("keys do nothing while the user types", async ({ orrery, page }) => {
  await openDesk(orrery);
  await orrery.field("Workspace name").fill("");
  await page.keyboard.type("hall");
  await page.keyboard.type("l");
  await expect(orrery.field("Workspace name")).toHaveValue("halll");
  await orrery.goTo(1, 10);
  await page.keyboard.type(" // lad");
  await page.keyboard.down("ArrowUp");
  await frames(orrery, 10);
  await page.keyboard.up("ArrowUp");
  await expect(orrery.code).toContainText("// lad");
  await orrery.expectValue("lamp", 0);
  await orrery.expectValue("dial", 5);
});

test("every control is worked with Tab and the keyboard alone", async ({ orrery, page }) => {
  await openDesk(orrery);
  await page.keyboard.press("Tab");
  await orrery.field("free").press("ArrowUp");
  await orrery.expectValue("free", 0.01);
  await orrery.expectValue("dial", 5);
  await orrery.field("lamp").press("Space");
  await orrery.expectValue("lamp", 1);
  for (const [name, key, value] of [
    ["horn", "Space", 1],
    ["lever", "ArrowRight", 4],
  ] as const) {
    await orrery.field(name === "horn" ? "Hold horn" : name).focus();
    await page.keyboard.down(key);
    await orrery.expectValue(name, value);
    await page.keyboard.up(key);
    await orrery.expectValue(name, 0);
  }
  expect((await new AxeBuilder({ page }).exclude(".editor").analyze()).violations).toEqual([]);
});

test("the pointer picks a slider up where it is, and then moves it", async ({ orrery, page }) => {
  await openDesk(orrery);
  const { x, y, width, height } = await page.locator(".plots").boundingBox();
  for (const [share, value] of [
    [0.1, 5],
    [0.3, 5],
    [0.8, 8],
    [0.2, 2],
  ]) {
    await page.mouse.move(x + share * width, y + height / 2);
    await frames(orrery, 4);
    await expect(orrery.field("dial")).toHaveValue(String(value));
  }
});

test("a gamepad works the controls", async ({ orrery, page }) => {
  await openDesk(orrery);
  const plug = (axis, pressed) =>
    page.evaluate(
      (pad) => {
        navigator.getGamepads = () => [null, pad];
      },
      { axes: [axis, 0], buttons: [0, 1].map((button) => ({ pressed: button === pressed })) },
    );
  await plug(-1, 0);
  await orrery.expectValue("lever", -2);
  await orrery.expectValue("horn", 1);
  await plug(0.05, 1);
  await orrery.expectValue("lamp", 1);
  await orrery.expectValue("lever", 0);
  await orrery.expectValue("horn", 0);
});

test("the user binds a key, and a link opens in Live with it", async ({ orrery, page, stranger }) => {
  await openDesk(orrery);
  await orrery.button("Bind free").click();
  await orrery.field("Key for more").press("f");
  await orrery.field("Springs back when let go").check();
  await page.keyboard.press("Escape");
  const other = await stranger(await orrery.sharedLink());
  await other.page.getByText(/^Press Play/).waitFor();
  await other.page.keyboard.down("f");
  await other.expectValue("free", 1);
  await other.page.keyboard.up("f");
  await other.expectValue("free", 0);
});

const PENDULUMS = {
  MultiBody: `model Pendulum
  import Modelica.Mechanics.MultiBody.*;
  inner World world(g = 9.81, animateWorld = false, animateGravity = false);
  Joints.Revolute pivot(animation = false, phi(fixed = true), w(fixed = true));
  Parts.FixedTranslation rod(r = {0, -0.5, 0}, color = {90, 90, 90});
  Parts.PointMass ball(m = 2, sphereDiameter = 0.1, sphereColor = {255, 0, 0});
  Real angle = pivot.phi;
equation
  connect(world.frame_b, pivot.frame_a);
  connect(pivot.frame_b, rod.frame_a);
  connect(rod.frame_b, ball.frame_a);
end Pendulum;`,
  Lagrangian: `lagrangian Pendulum
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  coordinate Real angle;
  Real r[3] = 0.5*{sin(angle), -cos(angle), 0};
  Shape rod(lengthDirection = r, length = 0.5, width = 0.02, height = 0.02, color = {90, 90, 90});
  Shape ball(shapeType = "sphere", r = r, r_shape = {-0.05, 0, 0}, length = 0.1, width = 0.1, height = 0.1,
    color = {255, 0, 0});
energy
  kinetic der(r)*der(r);
  potential 2*9.81*r[2];
end Pendulum;`,
};
const ANGLE = { charts: [{ curves: [{ name: "angle" }] }], scope: { width: 100 } };

async function ballOf(orrery) {
  await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(50);
  const [box, red] = [await orrery.page.locator(".scene-canvas").boundingBox(), await orrery.redInScene()];
  return { x: box.x + red.x * box.width, y: box.y + red.y * box.height };
}

/** The period for the swing's own width, by the arithmetic-geometric mean. */
async function expectFreeSwing(orrery) {
  await frames(orrery, 5);
  await runFor(orrery, 0.1);
  const released = await clock(orrery);
  await runFor(orrery, 3.3);
  await endLive(orrery);
  await expect(orrery.page.locator(".status")).toContainText("Confirmed to");
  const [time, angle] = await chartColumns(orrery);
  const amplitude = Math.max(...angle.filter((_, row) => time[row] > released));
  expect(amplitude).toBeGreaterThan(0.1);
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (let round = 0; round < 6; round++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  const [first, second] = rises(time, angle).filter((at) => at > released);
  expect(second - first).toBeCloseTo((2 * Math.PI * Math.sqrt(0.5 / 9.81)) / a, 3);
}

const expectPulled = (orrery) => expect.poll(() => reading(orrery, "angle")).toBeGreaterThan(0.15);

for (const [kind, text] of Object.entries(PENDULUMS)) {
  test(`a ${kind} pendulum that is pulled and let go swings at its period`, async ({ orrery, page }) => {
    await orrery.open(text, { view: ANGLE });
    await goLive(orrery);
    const { x, y } = await ballOf(orrery);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 130, y, { steps: 4 });
    await expectPulled(orrery);
    await runFor(orrery, 0.5);
    await page.mouse.up();
    await expectFreeSwing(orrery);
  });
}

test("the keyboard pulls a body too", async ({ orrery, page }) => {
  await orrery.open(PENDULUMS.Lagrangian, { view: ANGLE });
  await goLive(orrery);
  await ballOf(orrery);
  await page.locator(".scene-canvas").press("Enter");
  for (let count = 0; count < 11; count++) await page.keyboard.press("ArrowRight");
  await expectPulled(orrery);
  await runFor(orrery, 0.5);
  await page.keyboard.press("Escape");
  await expectFreeSwing(orrery);
});

test("the controller swings up the pole that has fallen", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}#example=balance-pole`);
  await page.getByText(/^Press Play/).waitFor();
  await orrery.field("Speed").selectOption("4");
  await orrery.button("Play").click();
  await runFor(orrery, 5);
  const fallen = await reading(orrery, "score");
  await page.keyboard.press("c");
  await expect.poll(() => reading(orrery, "score"), { timeout: 90_000 }).toBeGreaterThan(fallen + 10);
  await endLive(orrery);
  await expect(page.locator(".status")).toContainText("Confirmed to");
  const [, theta] = await chartColumns(orrery);
  expect(Math.min(...theta.map(Math.cos))).toBeLessThan(-0.99);
  expect(Math.cos(theta.at(-1))).toBeCloseTo(1, 3);
});

test("the bench's capacitor takes no charge through open switches", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}#example=circuit-bench`);
  await page.getByText(/^Press Play/).waitFor();
  await page.keyboard.press("1");
  await runFor(orrery, 0.5);
  const before = await reading(orrery, "battery");
  await runFor(orrery, 0.2);
  expect([before, await reading(orrery, "battery")].map(Math.abs)).toEqual([0, 0]);
});

test("a body that rises out of a wide scene stays in the picture", async ({ orrery }) => {
  const rocket = `model Rocket
    import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
    input Real climb(min = 0, max = 50);
    Real h(start = 50, fixed = true);
    Shape ground(r = {-32, 0, 0}, length = 64, width = 0.6, height = 14, color = {160, 160, 160});
    Shape ball(shapeType = "sphere", r = {0, h, 0}, length = 2, width = 2, height = 2, color = {255, 0, 0});
  equation
    der(h) = climb;
  end Rocket;`;
  await openLive(orrery, rocket);
  await step(orrery, 1);
  await orrery.enter("climb", "50");
  await frames(orrery, 3);
  for (let metres = 0; metres < 12; metres += 2) {
    await step(orrery, 2);
    await frames(orrery, 3);
    const { count, y } = await orrery.redInScene();
    expect(count).toBeGreaterThan(20);
    expect(y).toBeGreaterThan(0.025);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  async function fingers(page) {
    const device = await page.context().newCDPSession(page);
    return (type, ...points) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  }

  async function middleOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  test("two thumbs work the lander's stick and its engine at once", async ({ orrery, page }) => {
    await page.goto(`${orrery.url}#example=lunar-lander`);
    await page.getByText(/^Press Play/).waitFor();
    await step(orrery, 1);
    const touch = await fingers(page);
    const [stick, burn] = [await middleOf(page.locator(".stick")), await middleOf(orrery.button("Hold burn"))];
    await touch("touchStart", stick, burn);
    await touch("touchMove", { x: stick.x - 60, y: stick.y }, burn);
    await expect(orrery.field("steer")).toHaveValue("-1");
    for (let count = 0; count < 10; count++) await orrery.button("Single step").press("Enter");
    await orrery.expectValue("fuel", 25 - (0.2 * 4500) / 3000);
    await touch("touchEnd");
    await expect(orrery.field("steer")).toHaveValue("0");
    await expect(orrery.button("Hold burn")).toHaveAttribute("aria-pressed", "false");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test("a short screen gives the pole room, and the remark leaves it free", async ({ orrery, page }) => {
    await page.setViewportSize({ width: 390, height: 664 });
    await page.goto(`${orrery.url}#example=balance-pole`);
    const remark = await page.getByText(/^Press Play/).boundingBox();
    const scene = await page.locator(".scene").boundingBox();
    expect(scene.height).toBeGreaterThan(185);
    expect(remark.y).toBeGreaterThan(scene.y + scene.height);
    await expect(page.locator(".stick")).toBeInViewport({ ratio: 0.99 });
  });

  test("a short screen shows two of the tank's charts whole, and its valve under the diagram", async ({
    orrery,
    page,
  }) => {
    await page.setViewportSize({ width: 390, height: 664 });
    await page.goto(`${orrery.url}#example=tank-valve`);
    await page.getByText(/^Press Play/).waitFor();
    await expect(page.locator(".chart").nth(1)).toBeInViewport({ ratio: 0.99 });
    await orrery.tab("Model");
    await page.getByRole("region", { name: "Controls of the diagram" }).getByRole("slider").tap();
    await expect(orrery.field("opening")).not.toHaveValue("0.6");
  });

  test("a finger pulls a body", async ({ orrery, page }) => {
    await orrery.open(PENDULUMS.MultiBody, { view: ANGLE });
    await goLive(orrery);
    const [touch, { x, y }] = [await fingers(page), await ballOf(orrery)];
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x + 80, y });
    await expectPulled(orrery);
    await runFor(orrery, 0.5);
    await touch("touchEnd");
    await expectFreeSwing(orrery);
  });
});
