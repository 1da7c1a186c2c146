import { readFileSync, writeFileSync } from "node:fs";
import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const ANALOG = "Modelica.Electrical.Analog";

test("an RC filter is built with the mouse, has its curve and its corner, and is undone back to the empty text", async ({
  orrery,
  page,
}) => {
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
  // So far the mouse alone was used, and each part has the value 1.
  const linear = page.getByRole("region", { name: "Linear analysis" });
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));
  await orrery.tab("Linear");
  await expect(linear).toContainText("Falls by 3 dB at 1 rad/s");
  await orrery.tab("Diagram");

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
  await orrery.tab("Linear");
  await expect(linear).toContainText("Falls by 3 dB at 2 rad/s");
  await orrery.tab("Diagram");
  // For trying in other tools.
  const written = await decodeLink(await orrery.sharedLink());
  writeFileSync(test.info().outputPath("Untitled.mo"), written.files[0].text);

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
  await expect(page.locator(".notices")).toContainText(/'one\.y' .*does not fit 'resistor\.p'/);
  await orrery.button("Dismiss").click();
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

const CLASSROOM = readFileSync(new URL("../wasm-bindings/tests/models/Classroom.mo", import.meta.url), "utf8");

test("a model without annotations is laid out, and moving one part leaves the others", async ({ orrery, page }) => {
  await orrery.open(CLASSROOM, { model: "Classroom.SpeedServo", view: { source: "diagram" } });
  const part = (name) => page.getByRole("button", { name: new RegExp(`^${name},`) });
  const places = (...names) => Promise.all(names.map((name) => part(name).boundingBox()));
  const [step, error, gain, supply, ground] = await places("step", "error", "gain", "supply", "ground");
  expect([error.y, gain.y]).toEqual([step.y, step.y]);
  expect(step.x < error.x && error.x < gain.x && gain.x < supply.x).toBe(true);
  expect(ground.y).toBeGreaterThan(supply.y);

  await part("step").press("ArrowUp");
  await expect.poll(async () => (await part("step").boundingBox()).y).toBeLessThan(step.y);
  expect(await places("error", "gain", "supply", "ground")).toEqual([error, gain, supply, ground]);
  const { files } = await decodeLink(await orrery.sharedLink());
  expect(files[0].text.replace(/ annotation\(Placement.*\);/, ";")).toBe(CLASSROOM);

  await orrery.open(CLASSROOM, { model: "Classroom.Cauer", view: { source: "diagram" } });
  await expect(page.locator(".part")).toHaveCount(27);
  await expect(page.locator(".wire")).toHaveCount(46);
});

test("a wire plots its potential, and shows it at the time cursor", async ({ orrery, page }) => {
  await orrery.open(FILTER, { view: { source: "diagram" } });
  await orrery.button("Connection resistor.n to capacitor.p").press("Enter");
  await orrery.expectValue("resistor.n.v", 1 - Math.exp(-1));
  const label = page.locator('.values [data-name="resistor.n.v"]');
  await expect(label).toHaveText("0.632 V");
  await orrery.field("Time").fill("500");
  await expect(label).toHaveText("0.393 V");
});

test("graphical annotations are folded in the editor", async ({ orrery }) => {
  await orrery.open(`model Placed
  Modelica.Blocks.Sources.Step step
    annotation(Placement(transformation(origin = {-40, 0},
      extent = {{-10, -10}, {10, 10}})));
  Real y = step.y;
end Placed;`);
  await expect(orrery.code).toContainText(/Real\sy/);
  await expect(orrery.code).not.toContainText("extent");
});
