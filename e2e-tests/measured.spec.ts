import { BENCH, DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const MEASURED = "T (measured)";

test("measured data from a spreadsheet is previewed and overlaid, and travels with the link", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(BENCH);
  await orrery.drop({ "lab.csv": "\ufeffCooling, group 3;\r\nTime [ms];T [K]\r\n0;353,2\r\n2000;314,65\r\n;\r\n" });
  await expect(page.getByRole("list", { name: "Columns" })).toContainText(/Read as 0 to 2 s.*Read as 314.65 to 353.2/);
  await orrery.button("Plot").click();
  await expect(orrery.legend(MEASURED)).toHaveText("41.5 °C");
  const other = await stranger(await orrery.sharedLink());
  await expect(other.legend(MEASURED)).toHaveText("41.5 °C");

  await orrery.drop({ "bad.csv": "time,T [K]\n0,1\n1,warm\n2,3\n" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('line 3: "warm"');
  await expect(orrery.button("Plot")).toBeDisabled();
});

test("times are read in minutes and from a clock", async ({ orrery }) => {
  await orrery.open(BENCH, { settings: { stopTime: 120 } });
  for (const [index, text] of ["Zeit in min;T [K]\n0;300\n4;320", "Zeit;T [K]\n00:00:00;300\n00:04:00;340"].entries()) {
    await orrery.drop({ [`${index}.csv`]: text });
    await orrery.button("Plot").click();
  }
  await expect(orrery.page.locator(".legend .readout")).toHaveText(["20 °C", "36.85 °C", "46.85 °C"]);
});

for (const [what, heading] of [
  ["without a unit", "T"],
  ["in C", "T [C]"],
  ["from Excel, with a degree sign that is not UTF-8", "T [°C]"],
]) {
  test(`a temperature ${what} is asked for, shares the model's axis, and converts with it`, async ({
    orrery,
    page,
  }) => {
    await orrery.open(BENCH);
    await orrery.drop({ "lab.csv": Buffer.from(`Zeit [s];${heading}\r\n0;95\r\n2;57,05\r\n`, "latin1") });
    await expect(orrery.button("Plot")).toBeDisabled();
    await orrery.field("Unit of T").selectOption({ label: "°C" });
    await orrery.button("Plot").click();
    await expect(orrery.legend(MEASURED)).toHaveText("57.05 °C");
    await orrery.button("Chart options").click();
    await expect(orrery.button(`${MEASURED} on the right axis`)).toHaveAttribute("aria-pressed", "false");
    await page.getByRole("combobox", { name: "Show K as" }).selectOption("K");
    await expect(orrery.legend(MEASURED)).toHaveText("330.2 K");
  });
}

test("an overlay from before the questions is drawn as it was, and says that its unit is assumed", async ({
  orrery,
  page,
}) => {
  const files = [
    { path: "Test.mo", text: BENCH },
    { path: "lab.csv", text: "t,T\n0,80\n2,41.5\n" },
  ];
  await orrery.open(BENCH, { files, view: { charts: [{ curves: [{ name: "T" }, { name: "T", file: "lab.csv" }] }] } });
  await expect(orrery.legend(MEASURED)).toHaveText("41.5 °C");
  await orrery.button("Check lab.csv").click();
  await orrery.field("Unit of t").selectOption({ label: "s" });
  await orrery.field("Unit of T").selectOption({ label: "°F" });
  await orrery.button("Plot").click();
  await expect(orrery.legend(MEASURED)).toHaveText("5.278 °C");
  await expect(page.getByText("only assumed")).toBeHidden();
  await expect(page.locator(".legend li")).toHaveCount(2);
});

test("data shares the axis of a model that itself counts in °C or mm", async ({ orrery, page }) => {
  const text = 'model Cup Real T(unit = "degC") = 80 - time, x(unit = "mm") = 5*time; end Cup;';
  await orrery.open(text, { view: { charts: [{ curves: [{ name: "T" }] }, { curves: [{ name: "x" }] }] } });
  await orrery.drop({ "lab.csv": "time,T [°C],x [cm]\n0,95,0\n,90,1\n1,94,2\n" });
  await expect(page.getByRole("dialog")).toContainText("leaving out 1 row with no time");
  await orrery.button("Plot").click();
  await expect(orrery.legend(MEASURED)).toHaveText("94 °C");
  await expect(orrery.legend("x (measured)")).toHaveText("20 mm");
  await orrery.button("Chart options").first().click();
  await expect(orrery.button(`${MEASURED} on the right axis`)).toHaveAttribute("aria-pressed", "false");
});

test("a table block reads Excel's CSV, with semicolons, a column of text and a degree sign", async ({ orrery }) => {
  const text = `model M
  Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t", fileName = "lab.csv", columns = {3});
  Real x(start = 0, fixed = true);
equation
  der(x) = u.y[1];
end M;`;
  await orrery.open(DECAY);
  await orrery.paste(text);
  await orrery.finished("failed");
  await orrery.drop({ "lab.csv": Buffer.from("Zeit;Prüfer;T [°C]\r\n0;Jörg;1,5\r\n1;Ada;3,5\r\n", "latin1") });
  await orrery.expectValue("x", 2.5);
});
