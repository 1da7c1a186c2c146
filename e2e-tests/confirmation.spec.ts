import { DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

/** After a hundred turns at its loose tolerance, a single pass is far from x = cos(w t). */
const LOOSE = `model Loose
  parameter Real w(min = 5, max = 8) = 6;
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = w*v;
  der(v) = -w*x;
  annotation(experiment(StopTime = 100, Tolerance = 1e-2));
end Loose;`;

const LORENZ = `model Lorenz
  parameter Real rho(min = 1, max = 50) = 28;
  Real x(start = -5, fixed = true), y(start = -7, fixed = true), z(start = 20, fixed = true);
equation
  der(x) = 10*(y - x);
  der(y) = x*(rho - z) - y;
  der(z) = x*y - 8/3*z;
  annotation(experiment(StopTime = 80));
end Lorenz;`;

const status = (page) => page.locator(".status").getByRole("status");
const doubts = (page) => page.locator(".chart").getByRole("note");

/** The legend has four digits, and a confirmed curve is right to 0.1 % of its range. */
async function expectWithinALine(orrery, label: string, value: number) {
  expect(Math.abs(Number.parseFloat(await orrery.legend(label).innerText()) - value)).toBeLessThan(2e-3);
}

/** The fraction of the first chart's time that is shaded, along a line near its top. */
function shadedShare(page) {
  return page
    .locator(".chart .u-wrap")
    .first()
    .evaluate((wrap: HTMLElement) => {
      const { offsetLeft, offsetTop, offsetWidth } = wrap.querySelector<HTMLElement>(".u-over");
      const { data } = wrap
        .querySelector("canvas")
        .getContext("2d")
        .getImageData(offsetLeft, offsetTop + 2, offsetWidth, 1);
      return data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 10).length / offsetWidth;
    });
}

test("the status line says how closely a run is confirmed, and the finer pass is what is drawn", async ({
  orrery,
  page,
}) => {
  await orrery.open(LOOSE);
  await expect(status(page)).toContainText(/^Confirmed to 0\.0*[125] %/);
  await expectWithinALine(orrery, "x", Math.cos(600));
  await expect(doubts(page)).toHaveCount(0);
  await orrery.tab("Variables");
  await orrery.field("der(x)").check();
  await expect
    .poll(async () => Number.parseFloat(await orrery.legend("der(x)").innerText()))
    .toBeCloseTo(-6 * Math.sin(600), 1);
});

test("the derivative of a stiff state is confirmed once it is plotted", async ({ orrery, page }) => {
  await orrery.open(`model Lag
  Real x(start = 0, fixed = true);
equation
  der(x) = 1e8*(sin(time) - x);
  annotation(experiment(StopTime = 2));
end Lag;`);
  await expect(status(page)).toContainText(/^Confirmed/);
  await orrery.tab("Variables");
  await orrery.field("der(x)").check();
  await expect
    .poll(async () => Number.parseFloat((await orrery.legend("der(x)").innerText()).replace("−", "-")))
    .toBeCloseTo(Math.cos(2), 3);
  await expect(status(page)).toContainText(/^Confirmed/);
});

test("a dragged slider draws first passes, and is confirmed when it rests", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  const said = await orrery.field("k").evaluate(async (slider: HTMLInputElement) => {
    const texts = [];
    for (let move = 0; move < 8; move++) {
      const drawn = new Promise((resolve) => addEventListener("drawn", resolve, { once: true }));
      slider.stepUp(10);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await drawn;
      await Promise.resolve();
      texts.push(document.querySelector(".status").textContent);
    }
    return texts;
  });
  expect(said.at(-1)).toContain("Checking the accuracy");
  await expect(status(page)).toContainText("Confirmed to");
  await orrery.expectValue("x", Math.exp(-1.8));
});

test("swept and pinned runs are confirmed too", async ({ orrery, page }) => {
  const pins = [{ model: "Loose", parameters: { w: "5" }, settings: {} }];
  const charts = [{ curves: [{ name: "x" }] }];
  await orrery.open(LOOSE, { view: { charts, pins, sweep: { parameter: "w", from: 7, to: 8, runs: 2 } } });
  await expect(status(page)).toContainText(/^Confirmed to [\d.]+ % ·/);
  for (const w of [5, 7, 8]) await expectWithinALine(orrery, `w = ${w}`, Math.cos(100 * w));
});

test("the time beyond which chaos cannot be trusted is shaded, with the reason", async ({ orrery, page }) => {
  await orrery.open(LORENZ);
  await expect(status(page)).toContainText(/^Unconfirmed beyond [\d.]+ s/);
  const until = Number(/beyond ([\d.]+)/.exec(await status(page).innerText())[1]);
  // Errors grow as exp(0.9 t), and none can be smaller than the rounding of a double.
  expect(until).toBeGreaterThan(10);
  expect(until).toBeLessThan(45);
  await expect(doubts(page)).toContainText("no tolerance settles");
  await expect.poll(() => shadedShare(page)).toBeCloseTo(1 - until / 80, 1);

  await orrery.button("Pin this run").click();
  await orrery.enter("Value of rho", "10");
  await expect(status(page)).toContainText(/^Confirmed to [\d.]+ %, but for 1 other run/);
  await expect(doubts(page)).toContainText("rho = 28 is unconfirmed beyond");
  await orrery.button("Unpin rho = 28").click();
  await expect(doubts(page)).toHaveCount(0);
  await expect.poll(() => shadedShare(page)).toBe(0);
});

test("the verdict stays in sight without the model pane, on a phone and in an embed", async ({ orrery, page }) => {
  const expectVerdict = async () => {
    await expect(status(page)).toContainText("Confirmed to");
    await expect(status(page)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".status")).toHaveCSS("opacity", "1");
  };
  await orrery.open(DECAY, { view: { hidden: ["source"] } });
  await expectVerdict();
  await page.setViewportSize({ width: 375, height: 667 });
  await expectVerdict();
  await page.goto((await orrery.linkTo(DECAY)).replace("#", "?embed=plots#"));
  await expectVerdict();
});

test("a path in the plane is faint where it is not confirmed, and its picture says so too", async ({
  orrery,
  page,
}) => {
  const view = { charts: [{ x: "x", curves: [{ name: "z" }] }] };
  /** Of the pixels in the curve's colour, the share that is drawn in full strength, and the picture's extra height. */
  const look = async () => {
    const { bytes } = await orrery.download(() => orrery.menu("Chart options", "Save as PNG"));
    const [strong, height] = await page.locator(".chart canvas").evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const inked = data.filter((_, at) => at % 4 === 3 && data[at - 1] > data[at - 3] + 100);
      return [inked.filter((alpha) => alpha > 200).length / inked.length, canvas.height];
    });
    return { strong, margin: bytes.readUInt32BE(20) - height };
  };
  await orrery.open(LORENZ, { view, settings: { stopTime: 10 } });
  await expect(doubts(page)).toHaveCount(0);
  const confirmed = await look();
  await orrery.open(LORENZ, { view });
  await expect(doubts(page)).toContainText(/^Unconfirmed beyond [\d.]+ s.*drawn faint/);
  const partly = await look();
  expect(partly.strong).toBeGreaterThan(0.1);
  expect(partly.strong).toBeLessThan(0.8 * confirmed.strong);
  expect(partly.margin).toBeGreaterThan(confirmed.margin + 10);
});

test("rows are added until fast swings are resolved, unless the user sets an interval", async ({ orrery }) => {
  await orrery.open("model Hum Real x = sin(3000*time); end Hum;");
  const rows = async () => {
    const { bytes } = await orrery.download(() => orrery.menu("Chart options", "Save as CSV"));
    return bytes.toString().trim().split("\n").slice(1);
  };
  const signs = (await rows()).map((row) => Number(row.split(",")[1]) >= 0);
  expect(signs.filter((sign, row) => row > 0 && sign !== signs[row - 1])).toHaveLength(Math.floor(3000 / Math.PI));
  await orrery.button("Run settings").click();
  await orrery.enter("Output interval", "0.01");
  await orrery.page.keyboard.press("Escape");
  await expect.poll(async () => (await rows()).length).toBe(101);
});

test("what a run prints and warns of appears once, from its last pass", async ({ orrery }) => {
  const speaking = `  impure function say
    input String text;
    external "C" ModelicaMessage(text);
  end say;
equation
  when time > 50 then
    say("halfway");
  end when;
  assert(time < 75, "nearly over", AssertionLevel.warning);`;
  await orrery.open(LOOSE.replace("equation", speaking));
  await expect(orrery.problems.locator("pre")).toHaveText("halfway");
  await expect(orrery.problems.getByText("nearly over")).toHaveCount(1);
});

for (const example of ["lorenz", "double-pendulum"]) {
  test(`the lesson of ${example} shows the shading that it speaks of`, async ({ orrery, page }) => {
    await page.goto(`${orrery.url}#example=${example}`);
    await orrery.finished();
    await orrery.tab("Lesson");
    await expect(page.getByRole("tabpanel", { name: "Lesson" })).toContainText("shaded");
    await expect(doubts(page).first()).toContainText("no tolerance settles");
  });
}
