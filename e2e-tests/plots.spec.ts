import Papa from "papaparse";
import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { BENCH, DECAY } from "./support/models.ts";
import { command, expect, test } from "./support/orrery.ts";

const chartsOf = (...lists: string[][]) => ({
  view: { charts: lists.map((names) => ({ curves: names.map((name) => ({ name })) })) },
});

async function pointAt(page, fraction: number) {
  const area = await page.locator(".u-over").first().boundingBox();
  await page.mouse.move(area.x + fraction * area.width, area.y + area.height / 2, { steps: 3 });
}

const clock = async (page) => Number.parseFloat(await page.locator(".clock").innerText());

test("variables are plotted in their display units, with a second axis for a second unit", async ({ orrery, page }) => {
  await orrery.open(BENCH);
  await expect(orrery.legend("T")).toHaveText("42.07 °C");
  await orrery.tab("Variables");
  await orrery.field("Find a variable").fill("phi");
  await orrery.field("phi").check();
  await expect(orrery.legend("phi")).toHaveText("229.2°");
  await orrery.button("Chart options").click();
  await expect(orrery.button("phi on the right axis")).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("combobox", { name: "Show K as" }).selectOption("K");
  await expect(orrery.legend("T")).toHaveText("315.2 K");
});

test("charts share a cursor and a zoom, and a jump at an event is sharp", async ({ orrery, page }) => {
  await orrery.open(BENCH, chartsOf(["step"], ["T"]));
  await pointAt(page, 0.25);
  await expect.poll(() => clock(page)).toBeCloseTo(0.5, 1);
  await orrery.expectValue("T", 20 + 60 * Math.exp(-(await clock(page)) / 2));

  const whole = await orrery.chartPixels(1);
  await pointAt(page, 0.48);
  await page.mouse.down();
  await pointAt(page, 0.52);
  await page.mouse.up();
  await expect.poll(() => orrery.chartPixels(1)).not.toBe(whole);
  // The output interval is now a twentieth of the width, so a ramp between two rows would be met.
  const seen = new Set();
  for (let fraction = 0.35; fraction < 0.65; fraction += 0.02) {
    await pointAt(page, fraction);
    seen.add(await orrery.legend("step").innerText());
  }
  expect([...seen]).toEqual(["0", "1"]);
  await orrery.button("Reset zoom").first().click();
  await expect.poll(() => orrery.chartPixels(1)).toBe(whole);
});

test("a chart is zoomed from its menu, without a mouse", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.button("Chart options").click();
  await orrery.enter("First time shown", "0.5");
  await orrery.enter("Last time shown", "0.7");
  await page.keyboard.press("Escape");
  await pointAt(page, 0.5);
  await expect.poll(() => clock(page)).toBeCloseTo(0.6, 2);
});

test("a circular path in metres is drawn as a circle", async ({ orrery, page }) => {
  const text = 'model Ring Real x(unit = "m") = cos(7*time), y(unit = "m") = sin(7*time); end Ring;';
  await orrery.open(text, { view: { charts: [{ x: "x", curves: [{ name: "y" }] }] } });
  const dotAt = async (time: number) => {
    await orrery.field("Time").fill(String(Math.round(1000 * time)));
    await expect(page.locator(".clock")).toHaveText(`${time.toFixed(3)} s`);
    return page.locator(".cursor-layer .dot").boundingBox();
  };
  const [right, top] = [await dotAt(0), await dotAt(Math.PI / 14)];
  expect((right.x - top.x) / (right.y - top.y)).toBeCloseTo(1, 1);
});

test("a run too large for memory stores fewer rows, says so, and its link holds them", async ({ orrery }) => {
  const text = `model Many
  Real u[20000](each start = 1, each fixed = true);
equation
  der(u) = -u;
  annotation(experiment(Interval = 1e-5));
end Many;`;
  await orrery.open(text, { view: { charts: [{ curves: [{ name: "u[7]" }] }] } });
  await expect(orrery.problems).toContainText("results are stored at 1001 times, every 0.001 s");
  await orrery.expectValue("u[7]", Math.exp(-1));
  expect((await decodeLink(await orrery.sharedLink())).settings.interval).toBe(0.001);
});

test("a new chart can show one variable against another", async ({ orrery, page }) => {
  await orrery.open(BENCH);
  await orrery.menu("Add or export charts", "Empty chart");
  await orrery.field("x").check();
  await orrery.field("y").check();
  await orrery.button("Chart options").last().click();
  await page.getByRole("combobox", { name: "Horizontal axis" }).selectOption("x");
  await expect(page.getByRole("img", { name: "Chart against x: y between -0.7568 and 1" })).toBeVisible();
  await expect(page.locator(".cursor-layer .dot")).toBeVisible();
});

test("an exponential is a straight line on a logarithmic axis", async ({ orrery, page }) => {
  await orrery.open(DECAY, { parameters: { k: "4" } });
  const bend = () =>
    page.locator(".chart canvas").evaluate((canvas: HTMLCanvasElement) => {
      const [a, b, c] = [0.3, 0.55, 0.8].map((fraction) => {
        const { data } = canvas.getContext("2d").getImageData(Math.round(canvas.width * fraction), 0, 1, canvas.height);
        return data.findIndex((blue, i) => i % 4 === 2 && blue - data[i - 2] > 100 && data[i + 1] > 100) / 4;
      });
      return Math.abs(b - (a + c) / 2);
    });
  await expect.poll(bend).toBeGreaterThan(20);
  await orrery.button("Chart options").click();
  await page.getByLabel("Logarithmic vertical axis").check();
  await expect.poll(bend).toBeLessThan(2);
});

test("a chart is saved as CSV and as PNG", async ({ orrery }) => {
  await orrery.open(DECAY);
  const csv = await orrery.download(() => orrery.menu("Chart options", "Save as CSV"));
  const rows = csv.bytes.toString().trim().split("\n");
  expect(rows[0]).toBe('"time","x"');
  expect(Number(rows.at(-1).split(",")[1])).toBeCloseTo(Math.exp(-1), 4);
  const png = await orrery.download(() => orrery.menu("Chart options", "Save as PNG"));
  expect(png.bytes.subarray(1, 4).toString()).toBe("PNG");
  expect(png.bytes.readUInt32BE(16)).toBeGreaterThan(300);
});

test("a chart's CSV holds its swept, pinned and measured curves, each named", async ({ orrery }) => {
  await orrery.open(DECAY, { parameters: { k: "4" }, view: { sweep: { parameter: "k", from: 2, to: 3, runs: 2 } } });
  await orrery.button("Pin this run").click();
  await orrery.button("Reset k").click();
  await orrery.drop({ "=lab.csv": "time,x [mm]\n0,990\n1,370\n" });
  await orrery.button("Plot").click();
  await orrery.expectValue("x", Math.exp(-1));
  const csv = await orrery.download(() => orrery.menu("Chart options", "Save as CSV"));
  const [headings, ...rows] = Papa.parse(csv.bytes.toString().trim()).data;
  const lasts = headings.map((heading, column) => [
    heading,
    Number(rows.findLast((row) => row[column] !== "")[column]),
  ]);
  const runs = { "": 1, "k = 2 1/s: ": 2, "k = 3 1/s: ": 3, "pinned, k = 4 1/s: ": 4, "'=lab.csv: ": -Math.log(0.37) };
  expect(lasts).toEqual(
    Object.entries(runs).flatMap(([run, k]) => [
      [`${run}time`, 1],
      [`${run}x`, expect.closeTo(Math.exp(-k), 4)],
    ]),
  );
});

test("in a chart of two variables, each swept and pinned run has a look and an entry of its own", async ({
  orrery,
  page,
}) => {
  const pins = ["1", "3"].map((w) => ({ model: "Bench", parameters: { w }, settings: {} }));
  const view = { ...chartsOf(["x", "y"]).view, pins, sweep: { parameter: "w", from: 4, to: 6, runs: 3 } };
  await orrery.open(BENCH, { view });
  const entries = page.locator(".legend li");
  await expect(entries.getByRole("button")).toHaveText(["x", "y", ...[4, 5, 6, 1, 3].map((w) => `w = ${w} rad/s`)]);
  const looks = await entries
    .locator("path")
    .evaluateAll((lines) =>
      lines.map((line) => getComputedStyle(line)).map((style) => style.stroke + style.strokeDasharray),
    );
  expect(new Set(looks).size).toBe(12);
});

test("a difference of temperatures keeps its size, in a chart and on a slider", async ({ orrery }) => {
  const text = `model Wall
  parameter Modelica.Units.SI.TemperatureDifference rise(displayUnit = "degC") = 70;
  Modelica.Units.SI.Temperature T = 293.15 + dT;
  Modelica.Units.SI.TemperatureDifference dT = rise*time;
end Wall;`;
  await orrery.open(text, chartsOf(["T", "dT"]));
  await expect(orrery.legend("T")).toHaveText("90 °C");
  await expect(orrery.legend("dT")).toHaveText("70 K");
  await expect(orrery.field("Value of rise")).toHaveValue("70");
});

test("a table reads a file of the workspace, as it does in the command", async ({ orrery }) => {
  const text = `model Driven
  Modelica.Blocks.Sources.CombiTimeTable csv(tableOnFile = true, tableName = "t", fileName = "drive.csv");
  Modelica.Blocks.Sources.CombiTimeTable txt(tableOnFile = true, tableName = "t", fileName = "load.txt");
  Real x(start = 0, fixed = true);
equation
  der(x) = csv.y[1] + txt.y[1];
end Driven;`;
  await orrery.open(DECAY);
  await orrery.drop({ "Driven.mo": text, "drive.csv": "0,0\n1,4\n", "load.txt": "#1\ndouble t(2,2)\n0 3\n1 3\n" });
  await orrery.expectValue("x", 5);
  const [, last] = /(.*)\n$/.exec(command("simulate", await orrery.sharedLink(), "--variable", "x"));
  expect(Number(last.split(",")[1])).toBeCloseTo(5, 4);
});

test("a matrix shows as a heat map and a vector as a profile, both following the time", async ({ orrery, page }) => {
  await orrery.open(`model Fields
  Real T[4, 4](each start = 0, each fixed = true);
  Real u[12] = {sin(i*time) for i in 1:12};
equation
  der(T) = {{i*j for j in 1:4} for i in 1:4};
end Fields;`);
  await expect(page.getByRole("img", { name: "Heat map of T, from 0 to 16" })).toBeVisible();
  await orrery.tab("Variables");
  await orrery.button("Show u as a profile").click();
  await expect(page.getByRole("img", { name: "Profile of u" }).locator("canvas")).toBeVisible();
  const late = [await orrery.chartPixels(0), await orrery.chartPixels(1)];
  await orrery.field("Time").fill("300");
  for (const index of [0, 1]) await expect.poll(() => orrery.chartPixels(index)).not.toBe(late[index]);
});

test("no two swept or pinned runs go by one name", async ({ orrery, page }) => {
  const pin = (k: string, stopTime: number) => ({ model: "Decay", parameters: { k }, settings: { stopTime } });
  const pins = [pin("2", 1), pin("2", 2), pin("2.0001", 1)];
  await orrery.open(DECAY, { view: { pins, sweep: { parameter: "k", from: 3, to: 3.0002, runs: 3 } } });
  await expect(page.locator(".legend button")).toHaveText([
    "x",
    ...["3", "3.0001", "3.0002"].map((k) => `k = ${k} 1/s`),
    ...["Pinned run 1, k = 2 1/s", "Pinned run 2, k = 2 1/s", "k = 2.0001 1/s"],
  ]);
});
