import { expect, test } from "./support/orrery.ts";

test("a bond graph is derived stroke by stroke, and a link remembers the step", async ({ orrery, page, stranger }) => {
  await page.goto(`${orrery.url}#example=rlc-bond-graph`);
  await orrery.finished();
  await orrery.tab("Derivation");
  await expect(page.locator(".bond .stroke")).toHaveCount(6);
  const formulas = page.locator(".formula annotation");
  await expect(formulas.filter({ hasText: /\\dot\{p(\}_\{3\}|_\{3\}\})/ }).first()).toBeAttached();
  await expect(formulas.filter({ hasText: /\\dot\{q(\}_\{5\}|_\{5\}\})/ }).first()).toBeAttached();

  // In the end 10 V drive 12 ohms.
  await orrery.button("Power").click();
  await expect(page.locator(".bond .power").first()).toHaveText(/^8\.3\d W$/);
  const drawing = await orrery.download(() => orrery.button("Save as SVG").click());
  expect(drawing.bytes.toString()).toMatch(/^<svg [^>]*xmlns.*capacitor/);

  await orrery.button("First step").click();
  await expect(page.locator(".bond .stroke")).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".bond .stroke")).toHaveCount(2);
  await expect(page.locator(".derivation figcaption")).toContainText("coil");
  const other = await stranger(await orrery.sharedLink());
  await expect(other.page.locator(".bond .stroke")).toHaveCount(2);
});

test("each component opens its own derivation, which can be copied as LaTeX", async ({ orrery, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${orrery.url}#example=three-ways`);
  await orrery.finished();
  await orrery.tab("Derivation");
  await orrery.field("Component to derive").selectOption("paynter");
  await expect(page.getByRole("img", { name: "Bond graph" })).toBeVisible();
  await orrery.field("Component to derive").selectOption("lagrange");
  await expect(page.getByRole("heading", { name: "Equations of motion" })).toBeVisible();
  await expect(page.locator(".katex-error")).toHaveCount(0);
  await orrery.button("Copy as LaTeX").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("\\ddot{x}");
});

test("a derivation follows a parameter that changes the structure", async ({ orrery, page }) => {
  await orrery.open(`lagrangian Row
  parameter Integer n(min = 1, max = 3) = 1;
  coordinate Real x[n](each start = 1);
energy
  kinetic der(x)*der(x)/2;
  potential x*x/2;
end Row;`);
  await orrery.tab("Derivation");
  const formulas = page.locator(".formula annotation");
  await expect(formulas.first()).toBeAttached();
  const third = formulas.filter({ hasText: /x\}?_\{3\}/ });
  await expect(third).toHaveCount(0);
  await orrery.enter("Value of n", "3");
  await expect(third.first()).toBeAttached();
});

test("Lagrange's equation is typeset, and a length that varies is not multiplied out", async ({ orrery, page }) => {
  const text = `lagrangian Elastic
  parameter Real m = 1, L = 1;
  coordinate Real x(start = 0.1), theta;
  Real r[2] = (L + x)*{sin(theta), -cos(theta)};
energy
  kinetic m*der(r)*der(r)/2;
  potential x^2/2;
end Elastic;`;
  await orrery.open(text, { view: { source: "derivation" } });
  const motion = page.locator(".derivation section", { hasText: "Equations of motion" }).locator("annotation");
  await expect(motion).toContainText([
    String.raw`\frac{d}{dt}\frac{\partial T}{\partial \dot{q}} - \frac{\partial T}{\partial q}`,
    String.raw`m\,\left(L + x\right)^{2}\,\ddot{\theta}`,
  ]);
});

test("two resistors of a bond graph never share a symbol", async ({ orrery, page }) => {
  const text = `bondgraph Divider
  parameter Real R2 = 10;
  Se source(e = 1); R wire(R = 2), load(R = R2); I coil(I = 1); J1 series;
bonds
  source -> series; series -> wire, load, coil;
end Divider;`;
  await orrery.open(text, { view: { source: "derivation" } });
  await expect(page.locator(".formula annotation")).toContainText([
    String.raw`R_{\mathrm{wire}} = \text{wire.}R`,
    String.raw`e_{2} = R_{\mathrm{wire}}`,
    "e_{3} = R_{2}",
  ]);
});
