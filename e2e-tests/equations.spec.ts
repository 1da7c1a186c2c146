import { readFileSync } from "node:fs";
import { expect, test } from "./support/orrery.ts";

const DRIVE = `model Drive
  Real angle(start = 0, fixed = true), spin(start = 0);
  Real stroke, speed, force;
equation
  der(angle) = spin;
  der(stroke) = speed;
  0.2*der(spin) = (if stroke < 0.1 then 1.5 else 0) - 0.1*force;
  5*der(speed) = force;
  stroke = 0.1*angle;
end Drive;
`;

test("the Equations tab shows each step of how a model was solved, and leads to its lines", async ({
  orrery,
  page,
}) => {
  await orrery.open(DRIVE, { view: { source: "equations" } });
  const step = async (name) => {
    await page.getByRole("navigation", { name: "Steps" }).getByRole("button", { name }).click();
    return page.getByRole("region", { name, exact: true });
  };
  await expect((await step("Flatten")).locator(".katex")).toHaveCount(5);
  await expect((await step("States")).locator(".katex")).toHaveCount(2);
  await expect((await step("Sorting")).getByRole("img")).toHaveCount(2);
  await expect(await step("Loops")).toContainText("A linear system in 3 unknowns");
  await expect(await step("Start")).toContainText("these start values were assumed");

  // The stroke is 0.3 t², so it reaches 0.1 at 1/√3 s.
  const run = await step("Run");
  await expect(run.getByRole("img", { name: "Step size over time" })).toBeVisible();
  await expect(run.locator(".explained-event")).toHaveText(/^0\.5773\d* sChanged stroke < 0\.1Test\.mo:7$/);

  const constraint = (await step("Index reduction")).locator("li").filter({ hasText: "Differentiated twice" });
  await expect(constraint).toContainText(/It ties together (stroke and angle|angle and stroke)/);
  await constraint.getByRole("button", { name: "Test.mo:9" }).click();
  await expect(page.locator(".active-line-number")).toHaveText("9");
});

test("a long list of equations is typeset as it is scrolled, and can be searched", async ({ orrery, page }) => {
  const names = Array.from({ length: 300 }, (_, k) => `x${k}`);
  const declarations = names.map((name) => `Real ${name}(start = 1, fixed = true);`).join("\n");
  const equations = names.map((name) => `der(${name}) = -${name};`).join("\n");
  await orrery.open(`model Many\n${declarations}\nequation\n${equations}\nend Many;`, {
    view: { source: "equations" },
  });
  const shown = page.locator(".explanation .katex");
  await expect.poll(() => shown.count()).toBeGreaterThan(19);
  expect(await shown.count()).toBeLessThan(60);
  await expect(async () => {
    await page.locator(".explanation").evaluate((pane) => pane.scrollBy(0, 2000));
    expect(await shown.count()).toBeGreaterThan(60);
  }).toPass();
  await page.locator(".explanation").getByRole("searchbox").fill("x299");
  await expect(shown).toHaveCount(1);
});

test("the pendulum's matrix is labelled, holds the model's five equations, and has a full diagonal", async ({
  orrery,
  page,
}) => {
  const text = readFileSync(new URL("../examples/equations/ConstrainedPendulum.mo", import.meta.url), "utf8");
  await orrery.open(text, { view: { source: "equations", explained: "sorting" } });
  await expect(
    page.getByText("9 rows: 5 from the model, 2 made by differentiating, 2 choices of a state."),
  ).toBeVisible();
  const rows = page.getByRole("list", { name: "Equations" }).first().getByRole("listitem");
  await expect(rows).toContainText([
    "der(x) = vx",
    "der(y) = vy",
    "m*der(vx)",
    "m*der(vy)",
    "x^2 + y^2",
    "one of x, y is a state",
  ]);
  await expect(page.getByRole("list", { name: "Unknowns" }).first()).toContainText("tension");
  await expect(page.getByRole("list", { name: "Key" })).toBeVisible();
  await expect(page.locator(".explanation")).not.toContainText("stateSet");
  const diagonal = await page.locator(".matrix .matched").last().getAttribute("d");
  expect(diagonal.match(/M/g)).toHaveLength(9);
});
