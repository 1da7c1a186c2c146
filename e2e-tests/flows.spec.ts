import { expect, test } from "./support/orrery.ts";

const place = (x, y, rotation = 0) =>
  `annotation(Placement(transformation(origin = {${x}, ${y}}, extent = {{-10, -10}, {10, 10}}, rotation = ${rotation})))`;

const LAMP = `model Lamp
  import Modelica.Electrical.Analog.{Basic, Ideal, Sources};
  parameter Real V(min = -12, max = 12) = 12;
  Sources.ConstantVoltage battery(V = V) ${place(-40, 0, 270)};
  Ideal.IdealClosingSwitch key(control = time > 20) ${place(0, 30)};
  Basic.Resistor lamp(R = 6) ${place(40, 0, 270)};
  Basic.Ground ground ${place(-40, -50)};
equation
  connect(battery.p, key.p) annotation(Line(points = {{-40, 10}, {-40, 30}, {-10, 30}}));
  connect(key.n, lamp.p) annotation(Line(points = {{10, 30}, {40, 30}, {40, 10}}));
  connect(lamp.n, ground.p) annotation(Line(points = {{40, -10}, {40, -30}, {-40, -30}, {-40, -40}}));
  connect(battery.n, ground.p) annotation(Line(points = {{-40, -10}, {-40, -40}}));
  annotation(experiment(StopTime = 200));
end Lamp;`;
const DIAGRAM = { view: { source: "diagram" } };

/** Where each visible arrowhead stands, and where it points on the screen. */
const arrows = (page) =>
  page.locator(".flows path").evaluateAll((all) =>
    all
      .filter((path) => getComputedStyle(path).opacity !== "0")
      .map((path) => {
        const [{ a, b }, { e, f }] = [path.getScreenCTM(), path.parentNode.transform.baseVal[0].matrix];
        return `${e},${-f} ${Math.abs(a) > Math.abs(b) ? (a > 0 ? "right" : "left") : b > 0 ? "down" : "up"}`;
      })
      .sort(),
  );
const CLOCKWISE = ["-25,30 right", "-40,-20 up", "0,-30 left", "25,30 right"];
const [OPEN, SHUT] = ["M-4 -30L3.4 -34.2", "M-4 -30L4 -30.4"];
const blade = (page) => page.locator(".icons > g").nth(1).locator('path[stroke-width="0.7"]');

test("the switch and the current follow the time cursor and the sliders", async ({ orrery, page }) => {
  await orrery.open(LAMP, DIAGRAM);
  const beyond = page.locator('.potentials [points^="10,-30"]');
  // None goes into the ground, though two wires do.
  await expect.poll(() => arrows(page)).toEqual(CLOCKWISE);
  await expect(blade(page)).toHaveAttribute("d", SHUT);
  await expect(page.locator(".flow-bar")).toHaveText("0 V12 V");
  const hot = await beyond.getAttribute("style");

  await orrery.field("Time").press("Home");
  await expect(blade(page)).toHaveAttribute("d", OPEN);
  await expect.poll(() => arrows(page)).toEqual([]);
  await expect(beyond).not.toHaveAttribute("style", hot);

  await orrery.field("Time").press("End");
  await orrery.field("V").press("Home");
  await expect.poll(() => arrows(page)).toEqual(["-25,30 left", "-40,-20 down", "0,-30 right", "25,30 left"]);

  await orrery.button("Show values").click();
  await expect.poll(() => arrows(page)).toEqual([]);
  await expect(page.locator(".flow-bar")).toHaveCount(0);
  await expect(blade(page)).toHaveAttribute("d", OPEN);
});

test("the leakage of a switch that never closes is no current", async ({ orrery, page }) => {
  await orrery.open(LAMP, { ...DIAGRAM, settings: { stopTime: 10 } });
  await expect(page.locator(".flow-bar")).toHaveText("0 V12 V");
  expect(await arrows(page)).toEqual([]);
});

test("dots travel with the current while the run plays, unless motion is to be reduced", async ({ orrery, page }) => {
  await orrery.open(LAMP.replace("time > 20", "true"), DIAGRAM);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await orrery.button("Play the diagram").click();
  const steps = await page.locator('.flows [points^="10,-30"]').evaluate(async (line) => {
    const offsets = [];
    while (offsets.length < 30) {
      await new Promise(requestAnimationFrame);
      offsets.push(Number.parseFloat(line.style.strokeDashoffset));
    }
    // A falling offset moves the dots forwards, and they repeat every 7.
    return offsets.slice(1).map((offset, k) => (offsets[k] - offset + 7) % 7);
  });
  expect(steps.filter((step) => step > 3.5)).toEqual([]);
  expect(steps.filter((step) => step > 0).length).toBeGreaterThan(10);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".flows polyline")).toHaveCount(0);
  await expect.poll(() => arrows(page)).toEqual(CLOCKWISE);
  await expect(orrery.button("Pause the diagram")).toBeVisible();
});

const workedBy = (declaration) =>
  LAMP.replace("time > 20", "on").replace("  Sources.C", `  ${declaration};\n  Sources.C`);

for (const declaration of ["input Boolean on", "parameter Boolean on = false"]) {
  test(`in Live, a click or Enter throws the switch of "${declaration}"`, async ({ orrery, page }) => {
    const key = page.getByRole("button", { name: /^key,/ });
    await orrery.open(workedBy(declaration), DIAGRAM);
    await expect(key).not.toHaveClass(/switch/);
    await orrery.button("Live").click();
    await expect(page.locator(".part.switch")).toHaveCount(1);
    await key.click();
    await expect(blade(page)).toHaveAttribute("d", SHUT);
    await expect.poll(() => arrows(page)).toEqual(CLOCKWISE);
    await expect(page.locator(".inspector")).toHaveCount(0);
    await key.press("Enter");
    await expect(blade(page)).toHaveAttribute("d", OPEN);
    await expect.poll(() => arrows(page)).toEqual([]);
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  test("a tap throws a switch", async ({ orrery, page }) => {
    await page.goto(await orrery.linkTo(workedBy("input Boolean on"), { view: { source: "diagram", live: true } }));
    await orrery.tab("Model");
    await page.locator(".part.switch").tap();
    await expect(blade(page)).toHaveAttribute("d", SHUT);
  });
});
