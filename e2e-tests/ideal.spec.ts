import { readFileSync } from "node:fs";
import { DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const lesson = (name) => readFileSync(new URL(`../examples/ideal/${name}.mo`, import.meta.url), "utf8");
const steps = (page) => page.getByRole("navigation", { name: "Steps" });

async function step(page, name) {
  await steps(page).getByRole("button", { name }).click();
  return page.getByRole("region", { name, exact: true });
}

/** The current is zero but for its impulses, each of `height` A.s. */
const stairs = (count) => `model Stairs
  parameter Real height = 2;
  Real v, i(unit = "A");
  discrete Real level(start = 0, fixed = true);
equation
  when sample(0.5, 1) then
    level = pre(level) + height;
  end when;
  v = level;
  der(v) = i;
  annotation(experiment(StopTime = ${count}));
end Stairs;`;
const CURRENT = { charts: [{ curves: [{ name: "i" }] }] };

/** How far the curves' colours reach above and below the row in which they are most frequent, in pixels. */
function reach(page, url) {
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const rows = new Array(height).fill(0);
    for (let i = 0; i < width * height; i++) if (data[4 * i + 2] - data[4 * i] > 80) rows[Math.floor(i / width)]++;
    const curve = rows.indexOf(Math.max(...rows));
    return {
      up: curve - rows.findLastIndex((count, row) => row < curve && count === 0),
      down: rows.indexOf(0, curve) - curve,
    };
  }, url.split(",").at(-1));
}

test("an impulse is an arrow on its curve, which follows a slider and is in the saved picture", async ({
  orrery,
  page,
}) => {
  await orrery.open(stairs(1), { view: CURRENT });
  await expect(page.getByRole("img", { name: /with an impulse of 2 A·s/ })).toBeVisible();
  const upright = { up: true, down: false };
  const pointing = async (picture) => {
    const { up, down } = await reach(page, picture ?? (await orrery.chartPixels()));
    return { up: up > 40, down: down > 40 };
  };
  await expect.poll(pointing).toEqual(upright);
  const png = await orrery.download(() => orrery.menu("Chart options", "Save as PNG"));
  expect(await pointing(png.bytes.toString("base64"))).toEqual(upright);

  await orrery.enter("Value of height", "-3");
  await expect(page.getByRole("img", { name: /with an impulse of −3 A·s/ })).toBeVisible();
  await expect.poll(pointing).toEqual({ up: false, down: true });
});

test("a curve that is ticked after the run gets its impulses, and their lists grow as they are scrolled", async ({
  orrery,
  page,
}) => {
  await orrery.open(stairs(5000), { view: { source: "equations", charts: [{ curves: [{ name: "v" }] }] } });
  await orrery.tab("Variables");
  await page.getByRole("checkbox", { name: /^i\b/ }).check();
  await expect(page.getByRole("img", { name: /with 5,000 impulses of up to 2 A·s/ })).toBeVisible();

  const events = (await step(page, "Run")).locator(".explained-event");
  await expect(page.getByRole("heading", { name: "5,000 events" })).toBeVisible();
  await expect(events.first()).toContainText(/Impulsei\s2\sA·s/);
  const shown = await events.count();
  expect(shown).toBeLessThan(100);
  await expect(async () => {
    await page.locator(".explanation").evaluate((pane) => pane.scrollBy(0, 2000));
    expect(await events.count()).toBeGreaterThan(shown + 20);
  }).toPass();
  await expect(events.nth(20)).toContainText(/^20\.5 s/);
});

test("the Equations tab shows each mode's equations, and the balance of a jump", async ({ orrery, page }) => {
  await orrery.open(lesson("DogClutch"), { view: { source: "equations" } });
  const modes = (await step(page, "Modes")).getByRole("listitem");
  await expect(modes).toContainText([
    /while engaged is false.*at 0 s, and 2 times in all\. It has 2 states: w1, w2\./,
    /while engaged is true.*at 1 s\. It has 1 state: w[12]\./,
  ]);
  await orrery.button("Show the equations of mode 2").click();
  const last = page.getByRole("region", { name: "Flatten" }).locator("annotation").last();
  await expect(last).toHaveText(/^\\displaystyle w_\{1\} = w_\{2\}$/);
  await expect((await step(page, "States")).locator(".katex")).toHaveCount(1);
  await page.getByRole("combobox", { name: "Mode", exact: true }).selectOption({ label: "1: engaged is false" });
  await expect(page.getByRole("region", { name: "States" }).locator(".katex")).toHaveCount(2);

  const jumps = await step(page, "Jumps");
  await expect(jumps).toContainText(/tau\s75\sN·m·s.*w1\s100\s→\s25\srad\/s/);
  await expect(jumps).toContainText("3 × 25 = 75");
  await expect(jumps.locator(".katex")).toHaveCount(3);
  await expect(jumps.locator(".katex-error")).toHaveCount(0);
  await orrery.enter("Value of J2", "4");
  await expect(jumps).toContainText("4 × 20 = 80");

  await orrery.open(DECAY, { view: { source: "equations" } });
  await expect(await step(page, "Run")).toContainText("No events");
  await expect(steps(page)).not.toContainText(/Modes|Jumps/);
  await expect(page.getByRole("combobox", { name: "Mode", exact: true })).toBeHidden();
});

test("sliding, rest and an impact with no rebound are told at the condition's line", async ({ orrery, page }) => {
  const ball = `model Ball
  parameter Real e = 0.5;
  Real h(start = 5, fixed = true), v(start = 0, fixed = true), x(start = 1, fixed = true);
equation
  der(x) = -sign(x)/2;
  der({h, v}) = {v, -10};
  when h <= 0 then
    reinit(v, -e*pre(v));
  end when;
  annotation(experiment(StopTime = 4));
end Ball;`;
  await orrery.open(ball, { view: { source: "code" } });
  // The editor keeps its lines in any order.
  const text = () =>
    orrery.code.locator(".view-line").evaluateAll((lines: HTMLElement[]) =>
      lines
        .toSorted((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent)
        .join(" ")
        .replace(/\s+/g, " "),
    );
  await expect.poll(text).toMatch(/sign\(x\)\/2; ← from time (2|1\.999\d+|2\.000\d+) the model slides/);
  await expect.poll(text).toMatch(/0 then ← the impacts .* from time (3|2\.99\d+|3\.00\d+) the model rests/);
  await expect(orrery.problems).toBeHidden();

  await orrery.enter("Value of e", "0");
  await expect(orrery.problems).toContainText(/has no rebound.*Test\.mo:7/);
  await expect(page.locator(".squiggly-warning")).toHaveCount(1);
  await expect(orrery.code).not.toContainText("rests");
});
