// What a user set is never dropped without their say.
import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { BENCH, DECAY, FILTER } from "./support/models.ts";
import { expect, Orrery, test } from "./support/orrery.ts";

const MEASURED = "time [s],x [m]\n0,1\n1,0.5\n2,0.25\n";

async function rename(orrery: Orrery, line: number, right: number, name: string) {
  await orrery.goTo(line, right);
  await orrery.page.keyboard.press("F2");
  await orrery.page.locator(".rename-box input").fill(name);
  await orrery.page.keyboard.press("Enter");
}

test("each model keeps its sliders, settings, charts and overlay, in a link too", async ({
  orrery,
  page,
  stranger,
}) => {
  const files = [
    { path: "Both.mo", text: BENCH + DECAY },
    { path: "lab.csv", text: MEASURED },
  ];
  const curves = [
    { name: "x", label: "mine" },
    { name: "x", file: "lab.csv" },
  ];
  await orrery.open("", { files, view: { charts: [{ curves }] } });
  await orrery.enter("Value of k", "0.5");
  await orrery.enter("Stop time", "2");
  await orrery.field("Model").and(page.locator("select")).selectOption("Bench");
  await orrery.enter("Value of tau", "4");
  await orrery.expectValue("T", 20 + 60 * Math.exp(-2 / 4));
  await orrery.saved();
  await page.reload();
  await orrery.finished();

  for (const each of [await stranger(await orrery.sharedLink()), orrery]) {
    await each.expectValue("T", 20 + 60 * Math.exp(-2 / 4));
    await each.page.getByRole("combobox", { name: "Model" }).selectOption("Decay");
    await each.expectValue("mine", Math.exp(-1));
    await expect(each.page.locator(".legend li")).toHaveCount(2);
  }
});

test("a model that the text adds, renames or breaks loses nothing", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.enter("Value of k", "3");
  await orrery.paste(DECAY.replace(/ +parameter.*\n/, "").replace("-k*x", "-2*x"));
  await orrery.expectValue("x", Math.exp(-2));
  await orrery.paste(DECAY.replaceAll("Decay", "Fade"));
  await orrery.expectValue("x", Math.exp(-3));
  await orrery.paste(`${DECAY.replaceAll("Decay", "Fade")}model Quick extends Fade(k = 4); end Quick;`);
  await orrery.expectValue("x", Math.exp(-4));
  await page.getByRole("combobox", { name: "Model" }).selectOption("Fade");
  await orrery.expectValue("x", Math.exp(-3));
});

test("a slider yields to a value typed for it, but not to one that it is written in terms of", async ({ orrery }) => {
  const text = (base: number, k: string) =>
    `model M parameter Real base = ${base}, k = ${k}; Real y = k + base*time; end M;`;
  await orrery.open(text(1, "2*base"), { parameters: { k: "7" }, view: { charts: [{ curves: [{ name: "y" }] }] } });
  await orrery.paste(text(2, "2*base"));
  await orrery.expectValue("y", 7 + 2);
  await orrery.paste(text(2, "5*base"));
  await orrery.expectValue("y", 10 + 2);
});

test("data in the workspace can be plotted again, and stays with its variable under a new name", async ({
  orrery,
  page,
}) => {
  const files = [
    { path: "Decay.mo", text: DECAY },
    { path: "lab.csv", text: MEASURED },
  ];
  await orrery.open("", { files });
  await orrery.menu("Add or export charts", "Plot lab.csv…");
  await orrery.button("Plot").click();
  await expect(page.locator(".legend li")).toHaveCount(2);
  await rename(orrery, 3, 7, "left");
  await orrery.expectValue("left", Math.exp(-1));
  const { view } = await decodeLink(await orrery.sharedLink());
  expect(view.charts[0].curves).toMatchObject([{ name: "left" }, { file: "lab.csv", reading: { twin: "left" } }]);
});

test("F2 and its Undo carry the slider, the sweep, the curves and a pin of an older text", async ({ orrery, page }) => {
  const older = [{ path: "Test.mo", text: DECAY.replace("-k*x", "-2*k*x") }];
  await orrery.open(DECAY, {
    parameters: { k: "3" },
    view: {
      charts: [{ curves: [{ name: "x" }] }],
      sweep: { parameter: "k", from: 1, to: 2, runs: 2 },
      pins: [{ files: older, model: "Decay", parameters: { k: "0.25" }, settings: {} }],
    },
  });
  const expectAll = async (parameter: string) => {
    await expect(orrery.field(`Value of ${parameter}`)).toHaveValue("3");
    await orrery.expectValue(`${parameter} = 2 1/s`, Math.exp(-2));
    await orrery.expectValue(`${parameter} = 0.25 1/s, earlier text`, Math.exp(-0.5));
  };
  await expectAll("k");
  await rename(orrery, 2, 17, "rate");
  await expectAll("rate");
  await rename(orrery, 3, 7, "left");
  await expect(orrery.code).toContainText("der(left)");
  await expectAll("rate");
  await expect(page.locator(".chart")).toContainText("left");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expectAll("k");
});

test("a component renamed in the diagram keeps its slider and its curve", async ({ orrery, page }) => {
  const view = { source: "diagram", charts: [{ curves: [{ name: "capacitor.v" }] }] };
  await orrery.open(FILTER, { parameters: { "capacitor.C": "2e-3" }, view });
  await page
    .getByRole("region", { name: "Schematic" })
    .getByRole("button", { name: /^capacitor[ ,:]/ })
    .first()
    .click();
  await orrery.enter("Component name", "store");
  await orrery.expectValue("store.v", 1 - Math.exp(-0.5));
});

test("F2 across files carries the slider of a model that is not running", async ({ orrery, page }) => {
  const files = [
    { path: "Decay.mo", text: DECAY },
    { path: "Quick.mo", text: "model Quick extends Decay(k = 2); end Quick;" },
  ];
  await orrery.open("", { files, model: "Decay", setups: { Quick: { parameters: { k: "3" } } } });
  await rename(orrery, 2, 17, "rate");
  await expect(orrery.field("Value of rate")).toHaveValue("1");
  await page.getByRole("combobox", { name: "Model" }).selectOption("Quick");
  await orrery.expectValue("x", Math.exp(-3));
});

test("a rename leaves alone another declaration of the same name", async ({ orrery }) => {
  const text = `${DECAY}model Two\n  parameter Real k = 1;\n  Decay a;\n  Real y = k*a.x;\nend Two;`;
  await orrery.open(text, { parameters: { k: "5", "a.k": "2" }, view: { charts: [{ curves: [{ name: "y" }] }] } });
  await rename(orrery, 9, 17, "gain");
  await expect(orrery.field("Value of gain")).toHaveValue("5");
  await orrery.expectValue("y", 5 * Math.exp(-2));
});

test("Undo takes back a reset, a setting, and writing into the code", async ({ orrery, page }) => {
  await orrery.open(DECAY, { parameters: { k: "3" } });
  await orrery.button("Reset all").click();
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.menu("Workspace", "Undo the change of parameters");
  await orrery.expectValue("x", Math.exp(-3));
  await orrery.enter("Stop time", "2");
  await orrery.button("Write into the code").click();
  await expect(orrery.code).toContainText("= 3");
  await orrery.expectValue("x", Math.exp(-6));
  await page.keyboard.press("ControlOrMeta+z");
  await expect(orrery.code).toContainText('= 1 "Rate');
  await page.keyboard.press("ControlOrMeta+z");
  await orrery.expectValue("x", Math.exp(-3));
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await orrery.expectValue("x", Math.exp(-6));
});

test("looking in a second tab forks nothing, and that tab catches up", async ({ orrery, page, context }) => {
  await orrery.open(BENCH + DECAY);
  await orrery.enter("Value of k", "2");
  await orrery.saved();
  const second = new Orrery(await context.newPage(), orrery.url);
  await second.page.goto(orrery.url);
  await second.finished();
  await second.tab("Lesson");
  await second.saved();
  await orrery.paste(BENCH + DECAY.replace("-k*x", "-2*k*x"));
  await orrery.expectValue("x", Math.exp(-4));
  await orrery.saved();
  await second.tab("Variables");
  await second.page.getByRole("combobox", { name: "Model" }).selectOption("Bench");
  await second.saved();

  await page.goto(orrery.url);
  await orrery.expectValue("x", Math.exp(-4));
  await orrery.menu("Workspace", "Your workspaces…");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await second.page.evaluate(() => dispatchEvent(new Event("focus")));
  await second.expectValue("x", Math.exp(-4));
  await expect(second.page.getByRole("tab", { name: "Variables", selected: true })).toBeVisible();
});

test("an embed resets to its author's value, and opens with the moved sliders", async ({ orrery, page, context }) => {
  await page.goto((await orrery.linkTo(DECAY, { parameters: { k: "2" } })).replace("#", "?embed=plots&slider=k#"));
  await orrery.expectValue("x", Math.exp(-2));
  await expect(orrery.button("Reset k")).toBeHidden();
  await orrery.field("k").fill("4");
  await orrery.button("Reset k").click();
  await orrery.expectValue("x", Math.exp(-2));
  await orrery.field("k").fill("3");
  const [tab] = await Promise.all([context.waitForEvent("page"), orrery.field("Open in Orrery").click()]);
  const whole = new Orrery(tab, orrery.url);
  await whole.expectValue("x", Math.exp(-3));
  await expect(whole.button("Share")).toBeVisible();
});
