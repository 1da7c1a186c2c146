import AxeBuilder from "@axe-core/playwright";
import { DECAY, FILTER, GLIDER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ orrery, page }) => {
    await page.emulateMedia({ colorScheme });
    await orrery.open(`${FILTER}${GLIDER}`);
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expect(orrery.code).toContainText("model Filter");
    await orrery.button("Sweep v").click();
    await orrery.button("Chart options").click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await page.getByRole("combobox", { name: "Model" }).selectOption("Filter");
    await orrery.tab("Variables");
    await orrery.tab("Diagram");
    await expect(page.getByRole("button", { name: /^resistor,/ })).toBeVisible();
    await expectAccessible(page);
    await orrery.tab("Library");
    await expect(page.getByRole("button", { name: /^Modelica\b/ }).first()).toBeVisible();
    await expectAccessible(page);
    for (const dialog of ["Examples", "Share"]) {
      await orrery.button(dialog).click();
      await expect(page.getByRole("dialog", { name: dialog })).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("the keyboard alone edits, leaves the editor, resizes a pane and moves a slider", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await expect(orrery.code).toContainText("model Decay");
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((wanted) => document.activeElement.closest(wanted) !== null, selector)) return;
    }
    throw new Error(`Tab never reaches ${selector}`);
  };
  await tabTo(".editor");
  await page.keyboard.type("// by keyboard\n");
  await expect(orrery.code).toContainText("by keyboard");
  await page.keyboard.press("Escape");
  await tabTo(".splitter");
  const before = (await page.locator(".source").boundingBox()).width;
  await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await page.locator(".source").boundingBox()).width).toBeLessThan(before);
  await tabTo('[aria-label="k"]');
  await page.keyboard.press("End");
  await orrery.expectValue("x", Math.exp(-4));
});

test("presenting enlarges the type and hides the code, until Escape", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  const size = () => orrery.legend("x").evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
  const usual = await size();
  await orrery.button("Present").click();
  await expect.poll(size).toBeGreaterThan(1.25 * usual);
  await expect(orrery.code).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(orrery.code).toBeVisible();
  expect(await size()).toBe(usual);
});

test("the chosen theme is remembered", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.button("Dark theme").click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true });

  test("a slider and its chart are in sight together, and the code is a tap away", async ({ orrery, page }) => {
    await orrery.open(DECAY);
    await expect(orrery.field("k")).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".chart canvas")).toBeInViewport({ ratio: 0.95 });
    await expect(orrery.button("Share")).toBeInViewport({ ratio: 1 });
    await orrery.field("k").fill("2");
    await orrery.expectValue("x", Math.exp(-2));
    await expectAccessible(page);
    await page.getByRole("tab", { name: "Model" }).tap();
    await expect(orrery.code).toContainText("model Decay");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
});
