import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/orrery.ts";

const COOLING = `model Cooling
  parameter Real k(unit = "1/s") = 1, idle = 3;
  parameter Modelica.Units.SI.Temperature room = 293.15;
  Modelica.Units.SI.Temperature T(start = 353.15, fixed = true);
equation
  der(T) = k*(room - T);
  annotation(experiment(StopTime = 4));
end Cooling;`;

/** Its final x is a + 2 b, and it fails where a is over 3. */
const RAMP = `model Ramp
  parameter Real a = 1, b = 1;
  Real x(start = 0, fixed = true);
equation
  der(x) = a + 2*b;
  assert(a <= 3 or time < 0.5, "too steep");
end Ramp;`;

/** A large w makes its run very long. */
const SWING =
  "model M parameter Real w = 1, a = 1; Real x(start = 1, fixed = true), v(start = 0, fixed = true); equation der(x) = v; der(v) = -w^2*x; end M;";

const table = (heading: string, row: (t: number, k: number) => unknown[]) =>
  [heading, ...Array.from({ length: 41 }, (_, k) => row(k / 10, k).join(","))].join("\n");
/** In milliseconds and degrees Celsius, with an error of alternating sign. */
const cooling = (room: number) =>
  table("t [ms],T [°C]", (t, k) => [1000 * t, room + (95 - room) * Math.exp(-0.5 * t) + 0.05 * (-1) ** k]);

const study = (page) => page.getByRole("region", { name: "Study" });
const status = (page) => study(page).getByRole("status");
const cells = (page, name: string) =>
  study(page)
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
    .getByRole("cell");
const measure = (page, name: string) => page.locator(".measures dl > div", { hasText: name }).getByRole("definition");
const numberIn = async (locator) => Number.parseFloat(await locator.innerText());
const expectNear = (locator, value: number, within: number) =>
  expect.poll(async () => Math.abs((await numberIn(locator)) - value), `should read ${value}`).toBeLessThan(within);

async function choose(orrery, kind: string) {
  await orrery.tab("Study");
  await orrery.button(kind).click();
}

async function overlay(orrery, name: string, text: string) {
  await orrery.drop({ [name]: text });
  await orrery.button("Plot").click();
}

test("a parameter and a start value are fitted to data in other units, kept, and taken back", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(COOLING);
  await choose(orrery, "Fit to data");
  await expect(orrery.button("Fit")).toBeDisabled();
  await overlay(orrery, "lab.csv", cooling(20));
  await orrery.field("Vary k").check();
  await orrery.field("Vary T.start").check();
  await orrery.button("Fit").click();
  await expect(status(page)).toContainText("Confirmed");
  await expectNear(cells(page, "k").first(), 0.5, 1e-3);
  await expectNear(cells(page, "T.start").first(), 95, 0.05);
  await expect(cells(page, "T.start").last()).toHaveText(/^94\.9\d* to 95\.0\d* °C$/);
  await expect(study(page)).toContainText(/Residuals of T: RMS 0\.0(49|5)\d* K/);
  await expectNear(orrery.legend("T fitted"), 20 + 75 * Math.exp(-2), 0.02);

  const other = await stranger(await orrery.sharedLink());
  await expectNear(cells(other.page, "k").first(), 0.5, 1e-3);

  await orrery.button("Keep these values").click();
  await expectNear(orrery.legend("T"), 20 + 75 * Math.exp(-2), 0.02);
  await expect(orrery.field("Value of T.start")).toHaveValue(/^95/);
  await orrery.finished();
  await expect(orrery.button("Kept")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await orrery.expectValue("T", 20 + 60 * Math.exp(-4));
  await expect(orrery.field("Value of T.start")).toBeHidden();

  await orrery.enter("Greatest k", "0.4");
  await expect(cells(page, "k").first()).toHaveText(/^0\.4 1\/s\s*at its bound$/);
  await orrery.enter("Greatest k", "");
  await expectNear(cells(page, "k").first(), 0.5, 1e-3);
  await orrery.button("Keep these values").click();
  await orrery.button("Write into the code").click();
  await expect(orrery.field("Value of T.start")).toBeHidden();
  await orrery.finished();
  await expectNear(orrery.legend("T"), 20 + 75 * Math.exp(-2), 0.02);
});

test("a start value typed into the text replaces one that was kept", async ({ orrery }) => {
  await orrery.open(COOLING, { parameters: { "T.start": "373.15" } });
  await orrery.expectValue("T", 20 + 80 * Math.exp(-4));
  await orrery.paste(COOLING.replace("353.15", "303.15"));
  await orrery.expectValue("T", 20 + 10 * Math.exp(-4));
  await expect(orrery.field("Value of T.start")).toBeHidden();
});

test("each file is an experiment with parameters of its own, and what the data leave open is said", async ({
  orrery,
  page,
}) => {
  await orrery.open(COOLING.replace("353.15", "368.15"));
  await choose(orrery, "Fit to data");
  await overlay(orrery, "warm.csv", cooling(20));
  await overlay(orrery, "cold.csv", cooling(5));
  await orrery.button("Parameters of cold.csv").click();
  await orrery.field("What differed in cold.csv").selectOption("room");
  await orrery.button("Add room").click();
  await orrery.enter("room in cold.csv", "5");
  await orrery.field("Vary k").check();
  await orrery.button("Fit").click();
  await expectNear(cells(page, "k").first(), 0.5, 1e-3);
  await expectNear(orrery.legend("T fitted to cold.csv"), 5 + 90 * Math.exp(-2), 0.02);
  await orrery.field("Vary idle").check();
  await expect(cells(page, "idle").last()).toHaveText("not determined");
  await expect(study(page).getByRole("note").first()).toContainText("idle");
});

test("elements of arrays are fitted, kept beside the others, and given a tolerance", async ({ orrery, page }) => {
  const text = `model Pair parameter Real g = 1; parameter Real a[2] = {g, 2};
    Real x[2](each start = 1, each fixed = true); equation der(x) = -a.*x; end Pair;`;
  const charts = [{ curves: [{ name: "x[1]" }, { name: "x[2]" }] }];
  await orrery.open(text, { parameters: { g: "3" }, view: { charts } });
  await choose(orrery, "Fit to data");
  await overlay(
    orrery,
    "lab.csv",
    table("time,x[2]", (t) => [t, 4 * Math.exp(-0.7 * t)]),
  );
  await orrery.field("Vary a[2]").check();
  await orrery.field("Vary x[2].start").check();
  await orrery.button("Fit").click();
  await expect(status(page)).toContainText("Confirmed");
  await orrery.button("Keep these values").click();
  await expect(orrery.field("a")).toHaveValue(/^\{3, 0\.(7|70000\d*|69999\d*)\}$/);
  await expect(orrery.button("Kept")).toBeVisible();
  await orrery.expectValue("x[2]", 4 * Math.exp(-0.7));
  await orrery.expectValue("x[1]", Math.exp(-3));

  await orrery.button("All studies").click();
  await orrery.button("Tolerances").click();
  await orrery.field("Another parameter").selectOption("a[2]");
  await orrery.button("Add a[2]").click();
  await orrery.field("Curve of the limit").selectOption("x[2]");
  // With a[2] within 5 % of 0.7, a quarter of the runs end above this.
  await orrery.enter("Least value of the limit", String(4 * Math.exp(-0.7 * 0.975)));
  await orrery.enter("Number of runs", "1000");
  await expect(status(page)).toContainText("Confirmed · 1,000 runs");
  await expectNear(study(page).locator(".headline"), 25, 5);

  await orrery.tab("Code");
  await orrery.paste(text.replace("start = 1", "start = 2"));
  await orrery.expectValue("x[2]", 2 * Math.exp(-0.7));
});

test("a measured input drives the model that is fitted", async ({ orrery, page }) => {
  await orrery.open(
    "model M parameter Real g = 1; input Real u; Real x(start = 0, fixed = true); equation der(x) = g*u; end M;",
  );
  await choose(orrery, "Fit to data");
  await overlay(
    orrery,
    "lab.csv",
    table("time,u,x", (t, k) => [t, t, k === 7 ? "" : 1.5 * t * t]),
  );
  await expect(study(page)).toContainText("40 points");
  await expect(study(page)).toContainText("drives the model");
  await orrery.field("Vary g").check();
  await orrery.button("Fit").click();
  await expectNear(cells(page, "g").first(), 3, 1e-3);
});

test("three clicks tune the servo, and the chart's measures agree with the answer", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}#example=motor-servo`);
  await orrery.finished();
  await orrery.menu("Chart options", "Measure the curves");
  await orrery.field("Target of the measures").selectOption("target.y");
  await expect(page.locator(".measures")).toContainText("Confirmed");
  const before = await numberIn(measure(page, "integral of error"));

  await choose(orrery, "Optimise");
  await expect(status(page)).toContainText("Confirmed");
  await orrery.button("Keep these values").click();
  const goal = cells(page, "integral of error of arm.phi");
  const best = await numberIn(goal.first());
  expect(best).toBeLessThan(0.8 * before);
  await expectNear(measure(page, "integral of error"), best, 0.005 * best);
  await orrery.menu("Workspace", "Undo the change of parameters");
  await expect(orrery.field("Value of gain")).toHaveValue("40");
  await expect(orrery.field("Value of Ti")).toHaveValue("0.25");
});

test("only a curve that comes to rest has the measures of a step", async ({ orrery, page }) => {
  const text = "model M parameter Real k = 10; Real x = 1 - exp(-k*time); end M;";
  await orrery.open(text, { view: { charts: [{ curves: [{ name: "x" }], measures: {} }] } });
  await expectNear(measure(page, "rise time"), Math.log(9) / 10, 1e-3);
  await orrery.enter("Value of k", "-1");
  for (const name of ["overshoot", "rise time", "settling time"]) await expect(measure(page, name)).toHaveText("–");
  await expectNear(measure(page, "final value"), 1 - Math.E, 1e-3);
});

test("the measures follow a renamed target", async ({ orrery, page }) => {
  const text = "model M Real x = time, aim = 3 + time; end M;";
  const curves = [{ name: "x" }, { name: "aim" }];
  await orrery.open(text, { view: { charts: [{ curves, measures: { target: "aim" } }] } });
  await orrery.paste(text.replace("aim", "goal"));
  await expect(orrery.field("Target of the measures")).toHaveValue("goal");
  await expect(measure(page, "integral of error")).toHaveText("3 s");
});

test("a temperature says where it counts in kelvins, and a spectrum's mean is the curve's", async ({
  orrery,
  page,
}) => {
  const text = `model M parameter Modelica.Units.SI.Temperature room = 293.15;
    Real wave = sin(10*Modelica.Constants.pi*time), p(unit = "Pa") = -1e5 + 0.05*wave;
    Modelica.Units.SI.Temperature T(displayUnit = "degF") = room + 10*wave; end M;`;
  const charts = [{ curves: [{ name: "T" }], measures: {} }];
  await orrery.open(text, { view: { charts, studies: { spectrum: { fundamental: 5 } } } });
  await expect(measure(page, "RMS")).toHaveText(`${Math.sqrt(293.15 ** 2 + 50).toFixed(1)} K`);
  await choose(orrery, "Spectrum");
  await expect(cells(page, "mean")).toHaveText(["0 Hz", "68 °F", "–"]);
  await expect(cells(page, "1")).toHaveText(["5 Hz", "18 °F", "100 %"]);
  await expect(study(page)).toContainText("THD 0 %");
  await orrery.field("Curve to study").selectOption("p");
  await expect(cells(page, "mean").nth(1)).toHaveText("-100000 Pa");
  await expect(cells(page, "1").nth(1)).toHaveText("0.05 Pa");

  await orrery.menu("Chart options", "Rank the parameters");
  await expect(study(page)).toContainText("1 % of its value in kelvins");
  await expect(study(page)).toContainText("are not ranked");
  await orrery.button("Give room a tolerance").click();
  await expect(orrery.field("Unit of the tolerance of room").getByRole("option")).toHaveText(["% of kelvins", "K"]);
});

test("an optimum keeps to its limit, and follows the other sliders", async ({ orrery, page }) => {
  await orrery.open(RAMP);
  await choose(orrery, "Optimise");
  await orrery.field("Direction of the goal").selectOption("greatest");
  await orrery.button("Add a limit").click();
  await orrery.enter("Greatest value of limit 1", "6");
  await orrery.field("Vary b").check();
  await expectNear(cells(page, "b").first(), 2.5, 0.01);
  await orrery.field("a").fill("2");
  await expectNear(cells(page, "b").first(), 2, 0.01);
  await expect(cells(page, "maximum of x").last()).toHaveText("within its limit");
});

test("a value that is kept at its bound does not pass it", async ({ orrery, page }) => {
  await orrery.open(`model M parameter Real a(min = 0, max = 2/3) = 0.1;
    Real x = a*time; equation assert(a <= 2/3, "too far"); end M;`);
  await choose(orrery, "Optimise");
  await orrery.field("Direction of the goal").selectOption("greatest");
  await orrery.field("Vary a").check();
  await expect(status(page)).toContainText("Confirmed");
  await orrery.button("Keep these values").click();
  await orrery.expectValue("x", 2 / 3);
  await orrery.finished();
});

test("parameters are ranked by their influence, with the curve of each on demand", async ({ orrery, page }) => {
  await orrery.open(RAMP);
  await orrery.menu("Chart options", "Rank the parameters");
  // The slope by b is 2 t, whose RMS is 2/√3, and the range of x is 3.
  const ranks = page.getByRole("list", { name: "Parameters by influence" }).getByRole("button");
  await expect(ranks).toHaveText(["b0.385 %", "a0.192 %"]);
  await ranks.first().click();
  await expect(page.getByRole("img", { name: "Change of x with b" })).toBeVisible();
  await orrery.enter("Value of b", "0.25");
  await expect(ranks).toHaveText(["a0.385 %", "b0.192 %"]);
});

test("a tolerance gives a band and a share that a link repeats, and failed runs are counted", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(RAMP);
  const plain = await orrery.chartPixels();
  await orrery.button("Give a a tolerance").click();
  await expect(page.getByRole("region", { name: "Bands" })).toContainText("Confirmed");
  expect(await orrery.chartPixels()).not.toBe(plain);
  await orrery.enter("Tolerance of a", "50");
  await orrery.button("Histogram").click();
  await orrery.enter("Number of runs", "1000");
  await orrery.enter("Greatest value of the limit", "3.25");
  await expect(status(page)).toContainText("Confirmed");
  const share = study(page).locator(".headline");
  await expectNear(share, 75, 5);
  const [said, other] = [await share.innerText(), await stranger(await orrery.sharedLink())];
  await expect(status(other.page)).toContainText("Confirmed");
  await expect(study(other.page).locator(".headline")).toHaveText(said);

  await orrery.field("a").fill("1.25");
  await expectNear(share, 50, 5);
  await orrery.enter("Value of a", "3");
  await expect(status(page)).toContainText(/ (4[5-9]|5[0-4])\d failed/);
  await orrery.button("Reset a").click();
  await orrery.button("Remove the tolerance of a").click();
  await expect.poll(() => orrery.chartPixels()).toBe(plain);
});

test("a map shows a measure over two parameters, and a click moves the sliders", async ({ orrery, page }) => {
  await orrery.open(RAMP);
  await choose(orrery, "Map");
  await orrery.enter("Least a", "0");
  await orrery.enter("Least b", "0");
  await expect(study(page)).toContainText("the final value of x is 3 at a = 1, b = 1");
  await expect(status(page)).toContainText("Confirmed");
  await page
    .getByRole("img", { name: /^Map of/ })
    .locator("g > rect")
    .nth(20)
    .click();
  await expect(orrery.field("Value of a")).toHaveValue("2");
  await expect(orrery.field("Value of b")).toHaveValue("0");
});

test("the spectrum of a square wave has its harmonics and THD, and follows a slider", async ({ orrery, page }) => {
  await orrery.open(`model Square parameter Real height = 1;
    Real v(unit = "V") = if mod(time, 0.2) < 0.1 then height else -height; end Square;`);
  await orrery.menu("Chart options", "Show the spectrum");
  await orrery.button("Use the curve's 5 Hz").click();
  await expect(status(page)).toContainText("Confirmed");
  await expect(study(page)).toContainText(`THD ${(100 * Math.sqrt(Math.PI ** 2 / 8 - 1)).toFixed(1)}`);
  await expect(cells(page, "3")).toHaveText(["15 Hz", "0.4244 V", "33.3 %"]);
  await expect(cells(page, "2").nth(1)).toHaveText("0 V");
  await orrery.field("height").fill("2");
  await expectNear(cells(page, "1").nth(1), 8 / Math.PI, 1e-3);
});

test("a period that a start-up has skewed is not offered as the fundamental", async ({ orrery, page }) => {
  await orrery.open("model M Real v = sin(2*Modelica.Constants.pi*(10*time + exp(-30*time)/2)); end M;");
  await choose(orrery, "Spectrum");
  await expect(study(page).getByRole("button", { name: /^Use the curve's/ })).toHaveText("Use the curve's 10 Hz");
});

test("an embed draws its bands", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}?embed=plots&slider=R#example=real-parts`);
  await expect(page.getByRole("region", { name: "Bands" })).toContainText("Confirmed · 300 runs");
  await expect(orrery.button("Histogram")).toBeHidden();
});

test("Stop ends a study, even within a run, and its last answer is marked", async ({ orrery, page }) => {
  const vary = [{ name: "w", distribution: "uniform", width: 0.5, relative: false }];
  await orrery.open(SWING, { view: { source: "study", study: "tolerances", studies: { tolerances: { vary } } } });
  await expect(status(page)).toContainText("Confirmed");
  await study(page).getByLabel("Tolerance of w", { exact: true }).fill("1e8");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("progressbar", { name: "Progress of the study" })).toBeVisible();
  await orrery.button("Stop the study").click();
  await expect(status(page)).toContainText("Stopped; this answer is from before the last change");
  await expect(page.locator(".findings")).toHaveAttribute("data-stale", "true");
  await orrery.menu("Workspace", "Undo the change of the study");
  await expect(status(page)).toContainText("Confirmed");
});

test("a study that is no longer wanted is ended, even within a run", async ({ orrery, page }) => {
  const map = { x: { name: "w", low: 1e7, high: 1e8 } };
  await orrery.open(SWING, { view: { studies: { map } } });
  await choose(orrery, "Map");
  await expect(page.getByRole("progressbar", { name: "Progress of the study" })).toBeVisible();
  await page.waitForTimeout(1000);
  const workers = page.workers();
  await orrery.button("All studies").click();
  await expect.poll(() => workers.some((worker) => !page.workers().includes(worker))).toBe(true);
});

test("a study follows a renamed parameter, and says when the text does not compile", async ({ orrery, page }) => {
  const vary = [{ name: "k", distribution: "normal", width: 0.1, relative: true }];
  await orrery.open(COOLING, { view: { studies: { tolerances: { vary }, fit: { vary: "malformed" } } } });
  const bands = page.getByRole("region", { name: "Bands" });
  await expect(bands).toContainText("Confirmed");
  await orrery.paste(COOLING.replace(/\bk\b/g, "rate"));
  await expect(orrery.field("Tolerance of rate")).toHaveValue("10");
  await page.keyboard.type("oops");
  await expect(bands).toContainText("Waiting for the model to compile");
});

test("results are saved for other tools, with the files that the model wrote", async ({ orrery }) => {
  const text = `model Log Real height = if time < 0.33 then 1 else 2 "Of the step";
equation
  when time > 0.33 then Modelica.Utilities.Streams.print("stepped", "out/log.txt"); end when;
end Log;`;
  await orrery.open(text, { settings: { interval: 0.25 } });
  await orrery.menu("Add or export charts", "Save for other tools…");
  const saved = (name: string) => orrery.download(() => orrery.button(name).click());
  const rows = String((await saved("CSV at even steps")).bytes)
    .trim()
    .split("\n");
  expect(rows.slice(1)).toEqual(["0,1", "0.25,1", "0.5,2", "0.75,2", "1,2"]);
  const mat = await saved("Result file (.mat)");
  expect([mat.name, mat.bytes.toString("latin1", 20, 26)]).toEqual(["Log.mat", "Aclass"]);
  expect(mat.bytes.toString("latin1")).toContain("Of the step");
  const log = await saved("out/log.txt");
  expect([log.name, String(log.bytes)]).toEqual(["log.txt", "stepped\n"]);
});

const LESSONS = {
  cyclist: "power",
  "ring-down": "Best fit",
  "tuned-pid": "within its limit",
  "real-parts": "of the runs meet the limit",
  dimmer: "THD",
};

for (const [device, options] of Object.entries({
  desktop: {},
  phone: { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true },
})) {
  test.describe(`on a ${device}`, () => {
    test.use(options);
    test("each lesson opens with its study, which is confirmed and accessible", async ({ orrery, page }) => {
      for (const [id, finding] of Object.entries(LESSONS)) {
        await page.goto(`${orrery.url}#example=${id}`);
        if (id === "ring-down") await orrery.button("Fit").press("Enter");
        await expect(page.locator(".findings")).toContainText(finding);
        await expect(status(page)).toContainText("Confirmed");
        await expect(page.locator(".parameter [type=range]").first()).toBeInViewport();
        expect(await study(page).evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
        const tabs = page.getByRole("tablist", { name: "Views of the model" });
        expect(await tabs.evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0);
        const { violations } = await new AxeBuilder({ page }).include(".study").analyze();
        expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
      }
    });
  });
}
