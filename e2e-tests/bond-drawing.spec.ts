import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const textOf = async (orrery) => (await decodeLink(await orrery.sharedLink())).files[0].text;

test("a bond graph is drawn with the mouse, runs, and is undone back to the empty text", async ({ orrery, page }) => {
  await orrery.open(FILTER);
  await orrery.menu("Workspace", "New diagram");
  await orrery.button("Draw a bond graph instead").click();
  const sheet = page.getByRole("group", { name: "Bond graph" });
  const element = (name: string) => sheet.getByRole("button", { name: new RegExp(`^${name},`) });

  for (const [title, name, x, y] of [
    ["1-junction", "one1", 240, 190],
    ["source of effort", "Se1", 110, 190],
    ["resistor", "R1", 300, 70],
  ] as const) {
    await orrery.button(`Add ${title}`).dragTo(sheet, { targetPosition: { x, y } });
    await expect(element(name)).toBeVisible();
  }
  await orrery.button("Add capacitor").click();
  await expect(element("C1")).toBeVisible();
  await expect(page.getByText("Still to do")).toBeVisible();
  for (const [index, [from, to]] of [
    ["one1", "Se1"],
    ["one1", "R1"],
    ["C1", "one1"],
  ].entries()) {
    await element(from).dragTo(element(to));
    await expect(sheet.locator(".bond")).toHaveCount(index + 1);
  }
  await element("R1").dragTo(element("C1"));
  await expect(page.getByText("join more through a junction")).toBeVisible();
  await orrery.button("Bond 1, one1 to Se1").click();
  await orrery.button("Turn").click();
  await expect(orrery.button("Bond 1, Se1 to one1")).toBeVisible();
  await expect(sheet.locator(".stroke")).toHaveCount(3);
  await element("R1").click();
  await expect(orrery.field("Parameter R")).toHaveValue("1");
  await orrery.enter("Parameter R", "0.5");
  await orrery.expectValue("C1.q", 1 - Math.exp(-2));
  expect(await textOf(orrery)).toContain("bonds\n  Se1 -> one1; one1 -> R1, C1;\nend Untitled;");

  for (let step = 0; step < 10; step++) await orrery.button("Undo").click();
  await expect(orrery.button("Draw a bond graph instead")).toBeVisible();
  expect(await textOf(orrery)).toBe("model Untitled\nend Untitled;\n");
});

test("a written bond graph is changed with the keyboard, and nothing else moves", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}#example=rlc-bond-graph`);
  await orrery.finished();
  await orrery.tab("Diagram");
  const sheet = page.getByRole("group", { name: "Bond graph" });
  await expect(sheet.locator(".stroke")).toHaveCount(6);
  const places = () =>
    sheet.locator("circle.target").evaluateAll((all) => all.map((one) => one.getAttribute("transform")));
  const before = await places();
  const coil = orrery.button("coil, I");

  await sheet.getByRole("button", { name: /^Bond 3,/ }).press("Enter");
  await page.keyboard.press("Delete");
  await expect(sheet.locator(".bond")).toHaveCount(5);
  await expect(sheet.locator(".stroke")).toHaveCount(0);
  expect(await places()).toEqual(before);
  await coil.press("ArrowDown");
  await expect.poll(async () => (await places()).filter((place, index) => place !== before[index])).toHaveLength(1);
  await coil.press("Enter");
  await orrery.field("Bond to").selectOption("series");
  await expect(sheet.locator(".stroke")).toHaveCount(6);
  await coil.press("Delete");
  await expect(coil).toHaveCount(0);
  await expect(sheet.locator(".bond")).toHaveCount(5);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(sheet.locator(".bond")).toHaveCount(6);
});
