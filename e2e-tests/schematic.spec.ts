import { FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const ANALOG = "Modelica.Electrical.Analog";

test("an RC filter is built with the mouse, runs, and is undone back to the empty text", async ({ orrery, page }) => {
  await orrery.open(FILTER);
  await orrery.menu("Workspace", "New diagram");
  const sheet = page.locator(".diagram > svg");
  const part = (name: string) => page.getByRole("button", { name: new RegExp(`^${name},`) });
  const count = (kind: string, wanted: number) => expect(sheet.locator(kind)).toHaveCount(wanted);
  let steps = 0;

  for (const name of ["Modelica.Electrical", ANALOG, `${ANALOG}.Basic`]) await orrery.button(name).click();
  for (const [name, x, y] of [
    ["Resistor", 250, 70],
    ["Capacitor", 380, 170],
    ["Ground", 250, 300],
  ] as const) {
    await orrery.button(`${ANALOG}.Basic.${name}`).dragTo(sheet, { targetPosition: { x, y } });
    await count(".part", ++steps);
  }
  await orrery.button("Up one package").click();
  await orrery.button(`${ANALOG}.Sources`).click();
  await orrery.button(`${ANALOG}.Sources.ConstantVoltage`).dragTo(sheet, { targetPosition: { x: 110, y: 170 } });
  await count(".part", ++steps);

  const wires = [
    ["constantVoltage.p", "resistor.p"],
    ["resistor.n", "capacitor.p"],
    ["capacitor.n", "ground.p"],
    ["constantVoltage.n", "ground.p"],
  ];
  for (const [index, [from, to]] of wires.entries()) {
    await orrery.button(`Port ${from}`).dragTo(orrery.button(`Port ${to}`));
    await count(".wire", index + 1);
    steps++;
  }
  for (const [name, parameter, value] of [
    ["constantVoltage", "V", "5"],
    ["resistor", "R", "500"],
    ["capacitor", "C", "1e-3"],
  ]) {
    await part(name).click();
    await orrery.enter(`Parameter ${parameter}`, value);
    steps++;
  }
  await orrery.expectValue("capacitor.v", 5 * (1 - Math.exp(-2)));
  await orrery.button("Port resistor.p").click();
  await orrery.expectValue("resistor.p.v", 5);

  for (; steps > 0; steps--) await orrery.button("Undo").click();
  await count(".part", 0);
  await orrery.tab("Code");
  await expect(orrery.code).toHaveText(/^model\sUntitled\s*end\sUntitled;$/);
});

test("a component is moved, turned, renamed and deleted, and only ports that fit connect", async ({ orrery, page }) => {
  await orrery.open(FILTER.replace("equation", "  Modelica.Blocks.Sources.Constant one(k = 1); // stays\nequation"), {
    view: { source: "diagram" },
  });
  const resistor = page.getByRole("button", { name: /^resistor,/ });
  await orrery.button("Port one.y").dragTo(orrery.button("Port resistor.p"));
  const before = await resistor.boundingBox();
  await resistor.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2, before.y + before.height / 2 - 50, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await resistor.boundingBox()).y).toBeLessThan(before.y - 20);
  await expect(page.locator(".wire")).toHaveCount(4);

  const offset = async () => {
    const [p, n] = await Promise.all(["p", "n"].map((pin) => orrery.button(`Port resistor.${pin}`).boundingBox()));
    return Math.abs(p.x - n.x) > Math.abs(p.y - n.y);
  };
  const level = await offset();
  await orrery.button("Rotate").click();
  await expect.poll(offset).toBe(!level);
  await orrery.enter("Component name", "load");
  await expect(orrery.button("Port load.p")).toBeVisible();
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));

  await page.getByRole("button", { name: /^load,/ }).press("Delete");
  await expect(page.locator(".wire")).toHaveCount(2);
  await orrery.tab("Code");
  await expect(orrery.code).toContainText(/\/\/\sstays/);
  await expect(orrery.code).not.toContainText("load");
});
