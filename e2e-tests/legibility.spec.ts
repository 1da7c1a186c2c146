import { DECAY, FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const box = (locator) => locator.boundingBox();

/** Moves fingers in a straight line, each from its first point to its second. */
async function swipe(page, ...fingers: number[][][]) {
  const device = await page.context().newCDPSession(page);
  const send = (type: string, share: number) =>
    device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: (type === "touchEnd" ? [] : fingers).map(([[x, y], [toX, toY]], id) => ({
        id,
        x: x + share * (toX - x),
        y: y + share * (toY - y),
      })),
    });
  await send("touchStart", 0);
  for (let step = 1; step <= 8; step++) await send("touchMove", step / 8);
  await send("touchEnd", 1);
}

test("a diagram's labels can be read, and it zooms and takes the width", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}#example=motor-servo`);
  await orrery.tab("Diagram");
  const label = page.locator(".diagram text", { hasText: /^encoder$/ });
  const typeSize = () =>
    label.evaluate((text: SVGTextElement) => {
      const { a, b } = text.getScreenCTM();
      return Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    });
  await expect.poll(typeSize).toBeGreaterThan(9);
  const part = page.getByRole("button", { name: /^encoder,/ });
  const usual = (await box(part)).width;
  await orrery.button("Zoom in").click();
  await expect.poll(async () => (await box(part)).width).toBeGreaterThan(1.5 * usual);
  await orrery.button("Take the whole width").click();
  await expect.poll(async () => (await box(page.locator(".diagram"))).width).toBeGreaterThan(1200);
});

test("presenting keeps an open diagram, and Space pauses", async ({ orrery, page }) => {
  await orrery.open(FILTER, { view: { source: "diagram" } });
  await orrery.button("Play").click();
  await orrery.button("Present").click();
  await expect(page.locator(".diagram")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(orrery.button("Play")).toBeVisible();
  await expect(orrery.button("Present")).toHaveAttribute("aria-pressed", "true");
});

for (const tab of ["Equations", "Derivation"]) {
  test(`presenting keeps the ${tab} tab`, async ({ orrery, page }) => {
    await page.goto(`${orrery.url}#example=rlc-bond-graph`);
    await orrery.tab(tab);
    await orrery.button("Present").click();
    await expect(orrery.button("Present")).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("tabpanel", { name: tab }).getByRole("article")).toBeVisible();
  });
}

test("a fix is offered in the list of problems, and in full in the editor's menu", async ({ orrery, page }) => {
  await page.goto(
    await orrery.linkTo(
      DECAY.replace("-k*x", "-k*distanceLeftToGoo").replace("equation", "  Real distanceLeftToGo = x;\nequation"),
    ),
  );
  await orrery.finished("failed");
  await orrery.goTo(6, 16);
  await page.keyboard.press("ControlOrMeta+.");
  const title = page.locator(".action-widget .action .title").first();
  await expect(title).toHaveText('Write "distanceLeftToGo"');
  expect(await title.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
  await page.keyboard.press("Escape");
  await orrery.problems.getByRole("button", { name: 'Write "distanceLeftToGo"' }).click();
  await orrery.expectValue("x", Math.exp(-1));
});

test("a legend shows all of a sweep and a pin, and cuts no number", async ({ orrery, page }) => {
  const overflow = () =>
    page
      .locator(".legend")
      .first()
      .evaluate((list) => [list.scrollWidth - list.clientWidth, list.scrollHeight - list.clientHeight]);
  await page.goto(`${orrery.url}#example=cooling-coffee`);
  await orrery.button("Pin this run").click();
  await orrery.button("Sweep T_room").click();
  await expect(page.locator(".legend li")).toHaveCount(7);
  await expect.poll(overflow).toEqual([0, 0]);
  await page.setViewportSize({ width: 375, height: 667 });
  await expect.poll(overflow).toEqual([0, 0]);
  const long = "theDistanceThatIsStillLeftToGoUntilTheEnd";
  await orrery.open(DECAY.replaceAll(/\bx\b/g, long), {
    view: { charts: [{ title: "Distance", curves: [{ name: long }] }] },
  });
  await expect.poll(overflow).toEqual([0, 0]);
});

test("on a phone the inspector leaves the diagram its height, and a bond graph its size", async ({ orrery, page }) => {
  await page.setViewportSize({ width: 667, height: 375 });
  await orrery.open(FILTER, { view: { source: "diagram" } });
  await orrery.tab("Model");
  await page.getByRole("button", { name: /^resistor,/ }).click();
  await expect(orrery.field("Parameter R")).toBeInViewport();
  expect((await box(page.locator(".diagram"))).height).toBeGreaterThan(180);
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto(`${orrery.url}#example=dc-motor-graph`);
  await orrery.tab("Derivation");
  expect((await box(page.locator(".bond-graph").getByText("bearing"))).height).toBeGreaterThan(10);
});

test.describe("with a finger", () => {
  test.use({ hasTouch: true });

  for (const [width, height] of [
    [768, 1024],
    [844, 390],
    [667, 375],
    [375, 667],
  ]) {
    test(`at ${width}×${height}, names are whole and the time slider is long`, async ({ orrery, page }) => {
      await page.setViewportSize({ width, height });
      await orrery.open(DECAY.replaceAll(/\bk\b/g, "rateOfTheDecay"), { parameters: { rateOfTheDecay: "2" } });
      const name = page.locator(".parameter .name");
      expect(await name.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
      expect((await box(name)).height).toBeLessThan(30);
      expect((await box(orrery.field("Time"))).width).toBeGreaterThan(150);
    });
  }

  test("a swipe up over a slider leaves it alone, and one along it moves it", async ({ orrery, page }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await orrery.open(DECAY);
    const track = await box(orrery.field("k"));
    const [x, y] = [track.x + 0.8 * track.width, track.y + track.height / 2];
    await swipe(page, [
      [x, y],
      [x + 5, y - 80],
    ]);
    await expect(orrery.field("k")).toHaveValue("1");
    await expect(orrery.button("Reset k")).toBeHidden();
    await swipe(page, [
      [x, y],
      [track.x + track.width + 10, y],
    ]);
    await orrery.expectValue("x", Math.exp(-4));
  });

  test("a pinch zooms the diagram", async ({ orrery, page }) => {
    await orrery.open(FILTER, { view: { source: "diagram" } });
    const part = page.getByRole("button", { name: /^resistor,/ });
    const [before, sheet] = [await box(part), await box(page.locator(".diagram"))];
    const [x, y] = [sheet.x + sheet.width / 2, sheet.y + sheet.height / 2];
    const finger = (side: number) => [40, 80].map((distance) => [x + side * distance, y]);
    await swipe(page, finger(-1), finger(1));
    await expect.poll(async () => (await box(part)).width / before.width).toBeCloseTo(2, 0);
  });
});
