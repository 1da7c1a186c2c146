import { FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const DIAGRAM = { view: { source: "diagram" } };
const part = (page, name: string) => page.getByRole("button", { name: new RegExp(`^${name},`) });

test("the diagram and the inspector show the value of a slider", async ({ orrery, page }) => {
  await orrery.open(FILTER, DIAGRAM);
  await orrery.enter("Value of resistor.R", "500");
  await expect(page.locator(".diagram > svg")).toContainText("500 Ω");
  await part(page, "resistor").click();
  await expect(orrery.field("Parameter R")).toHaveValue("500");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".diagram > svg")).toContainText("1000 Ω");
  await page.keyboard.press("ControlOrMeta+y");
  await expect(orrery.field("Parameter R")).toHaveValue("500");
  await orrery.enter("Parameter R", "1000");
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));
});

test("what is refused does not stay in its field, and a decimal comma is understood", async ({ orrery, page }) => {
  await orrery.open(FILTER, DIAGRAM);
  await part(page, "source").click();
  await orrery.enter("Parameter V", "2,5");
  await expect(orrery.field("Parameter V")).toHaveValue("2.5");
  await orrery.expectValue("capacitor.v", 2.5 * (1 - Math.exp(-1)));
  await orrery.enter("Parameter V", "1,500");
  await expect(orrery.field("Parameter V")).toHaveValue("2.5");
  await orrery.enter("Component name", "ground");
  await expect(orrery.field("Component name")).toHaveValue("source");
});

test("the main parameters come first, a start value can be set, and Ctrl+Z takes back any edit", async ({
  orrery,
  page,
}) => {
  await orrery.open(FILTER.replace(", v(start = 0, fixed = true)", ""), DIAGRAM);
  await part(page, "resistor").click();
  await expect(page.locator(".inspector .name").first()).toHaveText("R");
  await part(page, "capacitor").click();
  await orrery.enter("Start value of v", "3");
  await orrery.expectValue("capacitor.v", 1 + 2 * Math.exp(-1));
  await orrery.enter("Start value of v", "2");
  await orrery.expectValue("capacitor.v", 1 + Math.exp(-1));
  await page.keyboard.press("ControlOrMeta+z");
  await orrery.expectValue("capacitor.v", 1 + 2 * Math.exp(-1));
  await orrery.button("Delete").click();
  await expect(page.locator(".part")).toHaveCount(3);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".part")).toHaveCount(4);
});

test("a MultiSum closes the gap that a deleted input leaves", async ({ orrery, page }) => {
  const text = `model Sum
  Modelica.Blocks.Sources.Constant a(k = 1), b(k = 10), c(k = 100);
  Modelica.Blocks.Math.MultiSum sum(nu = 3);
equation
  connect(a.y, sum.u[1]);
  connect(b.y, sum.u[2]);
  connect(c.y, sum.u[3]);
end Sum;`;
  await orrery.open(text, { view: { source: "diagram", charts: [{ curves: [{ name: "sum.y" }] }] } });
  await orrery.button("Connection a.y to sum.u[1]").press("Delete");
  await orrery.expectValue("sum.y", 110);
  await part(page, "b").press("Delete");
  await orrery.expectValue("sum.y", 100);
  await orrery.button("Port a.y").dragTo(orrery.button("Port sum.u"));
  await orrery.expectValue("sum.y", 101);
});

test("the search finds a motor, shows each part once, and says when nothing matches", async ({ orrery, page }) => {
  await orrery.open(FILTER, DIAGRAM);
  await orrery.button("Add components").click();
  await orrery.field("Find a component").fill("motor");
  await expect(orrery.button("Modelica.Electrical.Analog.Basic.RotationalEMF")).toBeVisible();
  await orrery.field("Find a component").fill("capacitor");
  await expect(page.locator(".tile", { hasText: /^Capacitor/ })).toHaveCount(1);
  await orrery.field("Find a component").fill("flux capacitor drive");
  await expect(page.getByText("No component matches")).toBeVisible();
});
