import { BENCH, DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

test("the curve follows a dragged slider, and Reset brings the text's value back", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  const track = await orrery.field("k").boundingBox();
  await page.mouse.move(track.x + track.width / 4, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width + 5, track.y, { steps: 10 });
  await orrery.expectValue("x", Math.exp(-4));
  await page.mouse.up();
  await orrery.button("Reset k").click();
  await orrery.expectValue("x", Math.exp(-1));
});

test("a value is typed in its display unit, and within its limits", async ({ orrery, page }) => {
  await orrery.open(BENCH.replace('tau(unit = "s")', 'tau(unit = "s", min = 0.1)'));
  await expect(orrery.field("Value of Tair")).toHaveValue("20");
  await orrery.enter("Value of Tair", "-10");
  await orrery.expectValue("T", -10 + 90 * Math.exp(-1));
  await orrery.enter("Value of tau", "0");
  await expect(page.getByText("Value of tau must be at least 0.1 s")).toBeVisible();
});

test("structural parameters, checkboxes, menus, arrays and dependent values all take effect", async ({ orrery }) => {
  await orrery.open(`model Mixed
  type Size = enumeration(small, large);
  parameter Integer n = 2;
  parameter Boolean negate = false;
  parameter Size scale = Size.small;
  parameter Real offsets[2] = {0, 0};
  parameter Real a = 1, b = 2*a;
  Real parts[n] = fill(b, n);
  Real y(start = 0, fixed = true);
equation
  der(y) = (if negate then -1 else 1)*(if scale == Size.large then 10 else 1)*sum(parts) + sum(offsets);
end Mixed;`);
  await orrery.expectValue("y", 4);
  await orrery.field("n").fill("3");
  await orrery.expectValue("y", 6);
  await orrery.field("negate").check();
  await orrery.expectValue("y", -6);
  await orrery.field("scale").selectOption("large");
  await orrery.expectValue("y", -60);
  await orrery.enter("offsets", "{1, 2}");
  await orrery.expectValue("y", -57);
  await orrery.enter("Value of a", "2");
  await expect(orrery.field("Value of b")).toHaveValue("4");
  await orrery.expectValue("y", -117);
});

test("a value typed into the text wins over an earlier slider", async ({ orrery }) => {
  await orrery.open(DECAY, { parameters: { k: "3" } });
  await orrery.expectValue("x", Math.exp(-3));
  await orrery.paste(DECAY.replace("= 1 ", "= 2 "));
  await orrery.expectValue("x", Math.exp(-2));
  await expect(orrery.button("Reset k")).toBeHidden();
});

test("a pinned run stays for comparison, even of variables plotted later", async ({ orrery }) => {
  await orrery.open(DECAY, { parameters: { k: "2" } });
  await orrery.button("Pin this run").click();
  await orrery.button("Reset k").click();
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.expectValue("k = 2 1/s", Math.exp(-2));
  await orrery.tab("Variables");
  await orrery.field("x").uncheck();
  await orrery.field("der(x)").check();
  await orrery.expectValue("k = 2 1/s", -2 * Math.exp(-2));
  await orrery.button("Unpin k = 2 1/s").click();
  await expect(orrery.legend("k = 2 1/s")).toBeHidden();
});

test("pinned runs are part of a link and of saved work, with the text they were made from", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(DECAY);
  await orrery.button("Pin this run").click();
  await orrery.field("k").fill("3");
  await orrery.expectValue("k = 1 1/s", Math.exp(-1));
  await (await stranger(await orrery.sharedLink())).expectValue("k = 1 1/s", Math.exp(-1));

  await orrery.paste(DECAY.replace("-k*x", "-2*k*x"));
  await orrery.expectValue("x", Math.exp(-6));
  await orrery.saved();
  await page.reload();
  for (const tab of [orrery, await stranger(await orrery.sharedLink())]) {
    await tab.expectValue("x", Math.exp(-6));
    await tab.expectValue("k = 1 1/s, earlier text", Math.exp(-1));
  }
});

test("a sweep draws a family of curves", async ({ orrery }) => {
  await orrery.open(DECAY);
  await orrery.button("Sweep k").click();
  await orrery.enter("Sweep from", "2");
  await orrery.enter("Sweep to", "4");
  await orrery.enter("Sweep runs", "3");
  for (const k of [2, 3, 4]) await orrery.expectValue(`k = ${k} 1/s`, Math.exp(-k));
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.button("Sweep k").click();
  await expect(orrery.page.locator(".legend li")).toHaveCount(1);
});

test("a typed stop time shows which of the model's it hides, and gives it back", async ({ orrery }) => {
  await orrery.open(DECAY);
  await orrery.enter("Stop time", "2");
  await orrery.paste(DECAY.replace("StopTime = 1", "StopTime = 3"));
  await orrery.button("Use the model's 3").click();
  await orrery.expectValue("x", Math.exp(-3));
  await expect(orrery.button("Use the model's 3")).toBeHidden();
});

test("a mass of zero is named as the cause of the failure", async ({ orrery }) => {
  await orrery.open(`model Bob
  parameter Real m = 1;
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  m*der(v) = -x;
end Bob;`);
  await orrery.enter("Value of m", "0");
  await expect(orrery.problems).toContainText("m is 0, so v is not a state");
});

test("a link whose value does not compile still has the slider that mends it", async ({ orrery, page }) => {
  const text =
    "model M parameter Real m = 1, a[2] = {1, 2}; Real x(start = 1, fixed = true); equation m*der(x) = -a[1]*x; end M;";
  await page.goto(await orrery.linkTo(text, { parameters: { m: "0", a: "{1, 2, 3}" } }));
  await expect(orrery.problems).toContainText("in a value set under Parameters");
  await orrery.enter("a", "{4, 2}");
  await expect(orrery.problems).toContainText("m is 0");
  await orrery.enter("Value of m", "2");
  await orrery.expectValue("x", Math.exp(-2));
});

test("a table reads the file that a string parameter is set to, in a link too", async ({ orrery, stranger }) => {
  const text = `model M
  parameter String file = "a.csv";
  Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t", fileName = file);
  Real x(start = 0, fixed = true);
equation
  der(x) = u.y[1];
end M;`;
  const tables = ["a", "b"].map((name, index) => ({ path: `${name}.csv`, text: `0,0\n1,${2 + 4 * index}\n` }));
  await orrery.open(text, { files: [{ path: "M.mo", text }, ...tables] });
  await orrery.expectValue("x", 1);
  await orrery.enter("file", '"b.csv"');
  await orrery.expectValue("x", 3);
  await (await stranger(await orrery.sharedLink())).expectValue("x", 3);
});

test("a swept value that does not compile is named, and costs only its own curve and poles", async ({
  orrery,
  page,
}) => {
  const text = "model M parameter Real m = 4; Real x(start = 1, fixed = true); equation m*der(x) = -x; end M;";
  await orrery.open(text, { view: { source: "linear", sweep: { parameter: "m", from: 0, to: 2, runs: 3 } } });
  await expect(orrery.problems).toContainText("with m = 0:");
  for (const m of [1, 2]) await orrery.expectValue(`m = ${m}`, Math.exp(-1 / m));
  await expect(page.getByRole("img", { name: "Poles and zeros" }).locator("path[fill]")).toHaveCount(2);
  await orrery.enter("Sweep from", "1");
  await expect(orrery.problems).toBeHidden();
});
