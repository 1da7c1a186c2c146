import { DECAY, FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

test("completion offers classes, modifiers and ports", async ({ orrery, page }) => {
  await orrery.open(FILTER);
  const suggestion = (name: string) => page.locator(".suggest-widget .label-name").getByText(name, { exact: true });
  await orrery.goTo(3);
  await page.keyboard.type("  Analog.Basic.Induc", { delay: 30 });
  await suggestion("Inductor").click();
  await page.keyboard.type(" coil(", { delay: 30 });
  await suggestion("L").click();
  await expect(orrery.code).toContainText(/Inductor\scoil\(L/);

  await orrery.paste(FILTER);
  await orrery.goTo(7, "equation".length);
  await page.keyboard.type("\nconnect(resistor.", { delay: 30 });
  await expect(suggestion("p")).toBeVisible();
  await expect(suggestion("R")).toBeHidden();
});

test("hover gives a parameter's description, unit and value", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.goTo(5, "  der(x) = -".length);
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.press("ControlOrMeta+i");
  const hover = page.locator(".monaco-hover:visible");
  for (const fact of ["Rate of decay", "Unit: 1/s", "Value: 1"]) await expect(hover).toContainText(fact);
});

test("go to definition opens the library's source, read-only", async ({ orrery, page }) => {
  await orrery.open(FILTER);
  await orrery.goTo(4, "  Analog.Basic.Res".length);
  await page.keyboard.press("F12");
  await expect(orrery.code).toContainText(/model\sResistor/);
  await page.keyboard.type("x");
  await expect(page.getByText("This file belongs to a library").first()).toBeVisible();
  await orrery.button("Test.mo").click();
  await expect(orrery.code).toContainText(/model\sFilter/);
});

test("rename reaches into other files", async ({ orrery, page }) => {
  const files = [
    { path: "Decay.mo", text: DECAY },
    { path: "Quick.mo", text: "model Quick\n  extends Decay(k = 3);\nend Quick;" },
  ];
  await orrery.open("", { files });
  await orrery.goTo(2, "  parameter Real ".length);
  await page.keyboard.press("F2");
  await page.locator(".rename-input").fill("rate");
  await page.keyboard.press("Enter");
  await expect(orrery.field("Value of rate")).toHaveValue("3");
  await orrery.button("Quick.mo").click();
  await expect(orrery.code).toContainText(/Decay\(rate/);
});

test("the outline lists the declarations, and Format tidies the text", async ({ orrery, page }) => {
  await orrery.open(DECAY.replace("  der(x) = -k*x", "der(x)=-k*x"));
  await expect(orrery.code).toContainText("der(x)=-k");
  await orrery.button("Format").click();
  await expect(orrery.code).toContainText(/der\(x\)\s=\s-k/);
  await orrery.button("Outline").click();
  await expect(page.locator(".quick-input-list .label-name")).toContainText(["Decay", "k", "x"]);
});

test("a misspelt name has a quick fix", async ({ orrery, page }) => {
  await page.goto(await orrery.linkTo(FILTER.replace("Resistor", "Resistr")));
  await orrery.button("Test.mo:4").click();
  await expect(page.locator(".squiggly-error")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.locator(".action-widget").first()).toContainText("Resistor");
  await page.keyboard.press("Enter");
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));
});

for (const [kind, text] of [
  ["missing semicolons", "model Test\nReal x(start = 1) /* é 😀 */\nReal y = 2*x\nequation\nder(x) = -x\nend Test;"],
  [
    "curly quotes",
    "model Test\nReal x(start = 1) “😀”; Real y = 2*x “é”;\nReal z = x “z”;\nequation\nder(x) = -x;\nend Test;",
  ],
  ["unknown names", "model Test\n/* é 😀 */ SI.Length x(start = 1);\nreal y = 2*x;\nequation\nder(x) = -X;\nend Test;"],
]) {
  test(`several ${kind} are mended together`, async ({ orrery, page }) => {
    await page.goto(await orrery.linkTo(text));
    await orrery.button("Test.mo:2").first().click();
    await expect(page.locator(".squiggly-error")).toHaveCount(3);
    await page.keyboard.press("ControlOrMeta+.");
    await expect(page.locator(".action-widget").first()).toContainText("Fix all 3 of this kind");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await orrery.expectValue("x", Math.exp(-1));
  });
}

for (const place of ["editor", "problem list"]) {
  test(`a model for an older library runs, and is converted from the ${place}`, async ({ orrery, page }) => {
    const text = `model Test
  Modelica.Blocks.Sources.Sine sine(freqHz = 0.25);
  /* é 😀 */ Modelica.SIunits.Length x = 2*sine.y;
  annotation(uses(Modelica(version = "3.2.3")));
end Test;`;
    await page.goto(await orrery.linkTo(text));
    await orrery.expectValue("x", 2);
    const problems = page.getByRole("region", { name: "Problems" });
    await expect(problems).toContainText("'freqHz' is now 'f'");
    await orrery.button("Test.mo:2").first().click();
    if (place === "editor") {
      await expect(page.locator(".squiggly-hint")).toHaveCount(1);
      await page.keyboard.press("ControlOrMeta+.");
      await expect(page.locator(".action-widget").first()).toContainText("Convert this file");
      await page.keyboard.press("Enter");
    } else await orrery.button("Convert this file").click();
    await expect(page.locator(".view-lines")).toContainText(/f\s=\s0.25.*Modelica.Units.SI.Length.*"4.1.0"/);
    await expect(problems).toBeHidden();
    await orrery.expectValue("x", 2);
  });
}

test("slider values are written into the code, and Undo takes them out", async ({ orrery, page }) => {
  await orrery.open(FILTER, { parameters: { "resistor.R": "500" } });
  await expect(orrery.code).toContainText("1000");
  await orrery.button("Write into the code").click();
  await expect(orrery.code).toContainText(/resistor\(R\s=\s500\)/);
  await expect(orrery.button("Reset all")).toBeHidden();
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-2));
  await orrery.code.click();
  await page.keyboard.press("ControlOrMeta+z");
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));
});

test("the library browser finds a class, and shows its icon and parameters", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.tab("Library");
  await orrery.field("Search the libraries").fill("capacitor electrical");
  await page.getByRole("button", { name: /^Modelica.Electrical.Analog.Basic.Capacitor/ }).click();
  await expect(page.getByRole("table", { name: "Parameters" })).toContainText("Capacitance");
  await expect(page.locator(".class-details svg").first()).toBeVisible();
  await orrery.button("Basic").click();
  await expect(page.getByRole("button", { name: /^Resistor/ })).toBeVisible();
});

test("the diagram shows the components, opens one, and leads to the code", async ({ orrery, page }) => {
  await orrery.open(
    `${FILTER}model Rig\n  Filter filter annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));\nend Rig;`,
  );
  await orrery.tab("Diagram");
  await page.getByRole("button", { name: /^filter,/ }).dblclick();
  await expect(page.locator(".diagram .part")).toHaveCount(4);
  await expect(page.locator(".diagram text", { hasText: "resistor" })).toBeVisible();
  const svg = await orrery.download(() => orrery.button("Save as SVG").click());
  expect(svg.bytes.toString()).toMatch(/^<svg.*capacitor/s);
  await page.getByRole("button", { name: /^capacitor,/ }).click();
  await orrery.button("Show in the code").click();
  await expect(page.locator(".active-line-number")).toHaveText("5");
});
