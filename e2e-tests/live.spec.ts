// The clock of a live run, and what becomes of the run. Times are the model's, so no test depends on the machine's speed.
import {
  chartColumns,
  clock,
  columnsOf,
  endLive,
  frames,
  goLive,
  openLive,
  reading,
  runFor,
  step,
} from "./support/live.ts";
import { command, expect, test } from "./support/orrery.ts";

const PUCK = `model Puck
  input Real F(min = -3, max = 3) "Push";
  parameter Real drift(min = 0, max = 10) = 0;
  parameter Real twice = 2*drift;
  Real p(start = 0, fixed = true), x(start = 0, fixed = true);
equation
  der(p) = F + twice;
  der(x) = p;
  annotation(experiment(StopTime = 2),
    __Orrery(controls = {Control(name = "F", keys = {"ArrowLeft", "ArrowRight"})}));
end Puck;`;

const WAVE = `model Wave
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -400*x;
  annotation(experiment(StopTime = 0.5, Tolerance = 1e-8));
end Wave;`;

async function push(orrery, key, steps) {
  await orrery.page.keyboard.down(key);
  await frames(orrery, 3);
  await step(orrery, steps);
  await orrery.page.keyboard.up(key);
  await frames(orrery, 3);
}

test("Live is fetched when wanted, runs past the stop time, and its charts scroll", async ({ orrery, page, site }) => {
  await orrery.open(WAVE);
  const isLiveCode = async (path) => (await (await fetch(site.url + path.slice(1))).text()).includes("Single step");
  const scripts = () => Promise.all([...new Set(site.requests)].filter((path) => path.endsWith(".js")).map(isLiveCode));
  site.requests.length = 0;
  await page.reload();
  await orrery.finished();
  expect(await scripts()).not.toContain(true);
  await goLive(orrery);
  expect(await scripts()).toContain(true);

  await runFor(orrery, 1.5);
  await page.keyboard.press("Space");
  await expect(orrery.button("Play")).toBeVisible();
  const [time, x] = await chartColumns(orrery);
  expect(time.at(-1)).toBeGreaterThan(1.5);
  expect(time.at(-1) - time[0]).toBeCloseTo(0.5, 2);
  expect(Math.max(...x.map((value, row) => Math.abs(value - Math.cos(20 * time[row]))))).toBeLessThan(1e-4);
});

test("a trigger begins the chart where the signal rises", async ({ orrery, page }) => {
  await orrery.open(WAVE);
  await goLive(orrery);
  await orrery.button("Time shown and trigger").click();
  await orrery.field("Trigger").selectOption("x");
  await orrery.enter("Trigger level", "0.5");
  await page.keyboard.press("Escape");
  for (const seconds of [1.2, 0.1]) {
    await runFor(orrery, seconds);
    await orrery.button("Pause").click();
    const [, x] = await chartColumns(orrery);
    expect(x[0]).toBeLessThan(0.5);
    expect(x[1]).toBeGreaterThanOrEqual(0.5);
    await orrery.button("Play").click();
  }
});

test("a key held for a known time gives the known momentum, and the command replays it", async ({
  orrery,
  stranger,
}) => {
  await openLive(orrery, PUCK);
  await step(orrery, 5);
  await push(orrery, "ArrowRight", 10);
  await step(orrery, 5);
  const [p, x] = [3 * 0.2, (3 * 0.2 ** 2) / 2 + 3 * 0.2 * 0.1];
  await orrery.expectValue("p", p);
  await orrery.expectValue("x", x);

  await endLive(orrery);
  await expect(orrery.page.locator(".status")).toContainText("Confirmed to");
  await expect(orrery.field("Stop time")).toHaveValue("0.4");
  const shown = await chartColumns(orrery);
  expect(shown[2].at(-1)).toBeCloseTo(x, 6);
  const link = await orrery.sharedLink();
  const replayed = columnsOf(command("simulate", link, "--variable", "p", "--variable", "x"));
  expect(replayed.map(({ length }) => length)).toEqual(shown.map(({ length }) => length));
  for (const [row, value] of replayed[2].entries()) expect(value).toBeCloseTo(shown[2][row], 9);

  const other = await stranger(link);
  await other.finished();
  await other.expectValue("x", x);
});

test("against the clock, too, the momentum is the force times the time that the key was down", async ({
  orrery,
  page,
}) => {
  await openLive(orrery, PUCK, { charts: [{ curves: [{ name: "F" }, { name: "p" }] }] });
  await page.keyboard.down("ArrowLeft");
  await runFor(orrery, 0.5);
  await page.keyboard.up("ArrowLeft");
  await orrery.expectValue("F", 0);
  await runFor(orrery, 0.1);
  await endLive(orrery);
  const [time, F, p] = await chartColumns(orrery);
  const held = time[F.lastIndexOf(-3)] - time[F.indexOf(-3)];
  expect(held).toBeGreaterThan(0.4);
  expect(p.at(-1)).toBeCloseTo(-3 * held, 6);
});

test("a slider acts from that instant, and the replay has its moves", async ({ orrery }) => {
  await openLive(orrery, PUCK);
  await step(orrery, 5);
  await orrery.enter("Value of drift", "5");
  await expect(orrery.field("Value of twice")).toHaveValue("10");
  await step(orrery, 5);
  await orrery.button("Reset drift").click();
  await step(orrery, 2);
  await orrery.enter("Value of drift", "1");
  await step(orrery, 5);
  await orrery.expectValue("p", 10 * 0.1 + 2 * 0.1);
  await endLive(orrery);
  await expect(orrery.field("Value of drift")).toHaveValue("0");
  await orrery.expectValue("p", 10 * 0.1 + 2 * 0.1);
});

test("rewinding shows an earlier moment, and only going on replaces what came later", async ({ orrery, page }) => {
  await openLive(orrery, PUCK);
  await step(orrery, 1);
  await push(orrery, "ArrowRight", 9);
  const rewind = async (steps) => {
    for (let done = 0; done < steps; done++) await orrery.field("Rewind").press("PageDown");
  };
  await orrery.button("Start again").focus();
  await page.keyboard.press("Tab");
  await rewind(4);
  await expect.poll(() => clock(orrery)).toBe(0.12);
  await orrery.expectValue("p", 3 * 0.1);
  await orrery.field("Rewind").press("End");
  await orrery.expectValue("p", 3 * 0.18);

  await rewind(4);
  await page.locator(".status").click();
  await push(orrery, "ArrowLeft", 8);
  await orrery.expectValue("p", 3 * 0.1 - 3 * 0.16);
  await endLive(orrery);
  await orrery.expectValue("p", 3 * 0.1 - 3 * 0.16);
});

test("an edit carries on from the present state, and what was done before it is pinned", async ({ orrery, page }) => {
  await openLive(orrery, PUCK);
  await step(orrery, 1);
  await push(orrery, "ArrowRight", 5);
  await orrery.goTo(7, 11);
  await page.keyboard.type("(");
  await expect(page.locator(".status")).toContainText("the text from before your change");
  await expect(orrery.problems).toBeVisible();
  await step(orrery, 1);
  await orrery.paste(PUCK.replace("F + twice", "F - p"));
  await expect(orrery.button("Unpin Live run 1")).toBeVisible();
  await step(orrery, 10);
  await orrery.expectValue("p", 0.3 * Math.exp(-0.2));
  await endLive(orrery);
  await orrery.expectValue("p", 0.3 * Math.exp(-0.2));
});

test("the user's start and stop time outlast live runs, a reload and Discard", async ({ orrery, page }) => {
  await orrery.open(PUCK, { settings: { startTime: 2, stopTime: 42 } });
  for (const _ of ["first", "second"]) {
    await goLive(orrery);
    await runFor(orrery, 0.1);
    await endLive(orrery);
  }
  const ended = await orrery.field("Stop time").inputValue();
  expect(Number(ended)).toBeGreaterThan(2);
  await expect(page.locator(".saved")).toHaveText("Saved");
  await page.reload();
  await orrery.button("Discard the live run").click();
  await orrery.button("Bring it back").click();
  await expect(orrery.field("Stop time")).toHaveValue(ended);
  await orrery.button("Discard the live run").click();
  await expect(orrery.field("Stop time")).toHaveValue("42");
  await orrery.button("Run settings").click();
  await expect(orrery.field("Start time")).toHaveValue("2");
});

test("what came before each flip of a Boolean parameter is pinned", async ({ orrery, page }) => {
  await openLive(
    orrery,
    PUCK.replace("F + twice", "if on then 1 else 0").replace("  Real p", "  parameter Boolean on = false;\n  Real p"),
  );
  for (const flip of [1, 2]) {
    await step(orrery, 5);
    await orrery.field("on").click();
    await expect(orrery.button(`Unpin Live run ${flip}`)).toBeVisible();
  }
  await expect(page.locator(".notices")).toContainText("before this change is pinned");
  await step(orrery, 5);
  await endLive(orrery);
  const columns = await chartColumns(orrery);
  // Only the second part has the momentum on its way from 0 to 0.1.
  expect(columns.slice(1).some((column) => column.some((value) => Math.abs(value - 0.06) < 0.005))).toBe(true);
});

test("a live run is never lost unasked", async ({ orrery, page, stranger }) => {
  await openLive(orrery, PUCK);
  await step(orrery, 1);
  await push(orrery, "ArrowRight", 5);

  await test.step("another workspace is opened", async () => {
    await orrery.menu("Workspace", "New model");
    await expect(orrery.field("Workspace name")).toHaveValue("Untitled");
    await page.goBack();
    await orrery.expectValue("p", 0.3);
  });
  await test.step("the settings are reset", async () => {
    await orrery.enter("Stop time", "1");
    await orrery.menu("Run settings", "Use the model's own settings");
    await page.keyboard.press("Escape");
    await expect(orrery.field("Stop time")).toHaveValue("0.12");
  });
  await test.step("it is discarded by mistake", async () => {
    await orrery.button("Discard the live run").click();
    await orrery.expectValue("p", 0);
    await orrery.button("Bring it back").click();
    await orrery.expectValue("p", 0.3);
  });
  await test.step("another takes its place", async () => {
    await goLive(orrery);
    await runFor(orrery, 0.2);
    await endLive(orrery);
    const other = await stranger(await orrery.sharedLink());
    await expect(other.button("Unpin Live run 1")).toBeVisible();
    await other.finished();
    const columns = await chartColumns(other);
    expect(columns.some((column) => column.some((value) => Math.abs(value - 0.3) < 1e-6))).toBe(true);
  });
});

test("a link that is pasted during Live opens, and the live run is saved", async ({ orrery, page }) => {
  await orrery.open(WAVE, { name: "Before" });
  await openLive(orrery, PUCK);
  await step(orrery, 1);
  await push(orrery, "ArrowRight", 5);
  await page.goto(`${orrery.url}#example=resonance`);
  await expect(orrery.field("Workspace name")).toHaveValue("Resonance");
  await orrery.finished();
  await orrery.menu("Workspace", "Your workspaces…");
  await page.getByRole("button", { name: /^Test/ }).click();
  await orrery.expectValue("p", 0.3);
});

test("a start value that is changed before the clock runs counts", async ({ orrery }) => {
  await openLive(
    orrery,
    "model Decay parameter Real x0 = 1; Real x(start = x0, fixed = true); equation der(x) = -x; end Decay;",
  );
  await orrery.enter("Value of x0", "2");
  await orrery.expectValue("x", 2);
  await step(orrery, 5);
  await orrery.enter("Value of x0", "3");
  await step(orrery, 5);
  await orrery.expectValue("x", 2 * Math.exp(-0.2));
  await orrery.button("Start again").click();
  await orrery.expectValue("x", 3);
});

test("a model that cannot keep up slows time, says so, and stays right", async ({ orrery, page }) => {
  // No machine follows a thousand million swings in a second.
  const text = `model Driven Real x(start = 0, fixed = true); equation der(x) = sin(20*time) - x;
    annotation(experiment(StopTime = 1, Interval = 0.01, Tolerance = 1e-8)); end Driven;`;
  await orrery.open(text, { view: { speed: 1e9 } });
  await goLive(orrery);
  await expect(page.getByText(/^Slowed to .* the model cannot keep up/)).toBeVisible();
  await orrery.button("Pause").click();
  const [time, x] = await chartColumns(orrery);
  const exact = time.map((t) => (Math.sin(20 * t) - 20 * Math.cos(20 * t) + 20 * Math.exp(-t)) / 401);
  expect(x.length).toBeGreaterThan(10);
  expect(Math.max(...x.map((value, row) => Math.abs(value - exact[row])))).toBeLessThan(1e-5);
});

test("a hidden tab pauses, and does not race when it returns", async ({ orrery, page }) => {
  await orrery.open(WAVE);
  await goLive(orrery);
  await runFor(orrery, 0.1);
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await expect(orrery.button("Play")).toBeVisible();
  await chartColumns(orrery);
  const before = await clock(orrery);
  await page.waitForTimeout(1500);
  await setHidden(false);
  await frames(orrery, 5);
  expect(await clock(orrery)).toBe(before);
  const next = await page.locator(".clock").evaluateHandle((shown) => ({
    text: new Promise((resolve) =>
      new MutationObserver(() => resolve(shown.textContent)).observe(shown, { characterData: true, subtree: true }),
    ),
  }));
  await orrery.button("Play").click();
  expect(Number.parseFloat(await next.evaluate(({ text }) => text)) - before).toBeLessThan(0.02);
});

test("a model that ends its run says why, and Play does not throw the run away", async ({ orrery, page }) => {
  await openLive(orrery, PUCK.replace("  der(x)", '  when p > 0.3 then terminate("Fast enough"); end when;\n  der(x)'));
  await page.keyboard.down("ArrowRight");
  await expect(page.locator(".live-remark")).toContainText("Fast enough");
  await expect(page.locator(".status")).toHaveText("Live has stopped: the model ended the run.");
  await orrery.button("Play").click();
  await frames(orrery, 5);
  await endLive(orrery);
  await orrery.expectValue("p", 0.3);
});

test("a run that fails says why, and goes on after a rewind", async ({ orrery, page }) => {
  await openLive(orrery, PUCK.replace("  der(x)", '  assert(p < 0.2, "too fast");\n  der(x)'));
  await page.keyboard.down("ArrowRight");
  await expect(orrery.problems).toContainText("too fast");
  await expect(page.locator(".status")).toHaveText("Live has stopped: the run failed.");
  await page.keyboard.up("ArrowRight");
  await orrery.field("Rewind").fill("0");
  await expect.poll(() => clock(orrery)).toBe(0);
  await orrery.button("Play").click();
  await runFor(orrery, 0.3);
  await expect(orrery.problems).toBeHidden();
  await expect(page.locator(".status")).toContainText("It is confirmed when you end it");
  expect(await reading(orrery, "p")).toBe(0);
});

test("a model that cannot be initialized does not go live, and an edit to one leaves the last running", async ({
  orrery,
  page,
}) => {
  const broken = PUCK.replace("  der(x)", '  assert(F > 1, "never so");\n  der(x)');
  await openLive(orrery, PUCK);
  await step(orrery, 1);
  await push(orrery, "ArrowRight", 5);
  await orrery.paste(broken);
  await expect(orrery.problems).toContainText("never so");
  await step(orrery, 5);
  await orrery.expectValue("x", (3 * 0.1 ** 2) / 2 + 0.3 * 0.1);
  await orrery.button("End Live").click();
  await expect(orrery.button("Unpin Live run 1")).toBeVisible();
  await orrery.finished("failed");
  await orrery.button("Live").click();
  await expect(orrery.alert).toContainText("never so");
  await expect(page.locator(".live-bar")).toBeHidden();
});

test("a variable that is ticked while Live is paused is drawn at once, and an array follows", async ({
  orrery,
  page,
}) => {
  await openLive(
    orrery,
    "model Ramp Real x(start = 0, fixed = true); Real y = 2*x; Real z[4] = x*(1:4); equation der(x) = 1; end Ramp;",
  );
  await step(orrery, 5);
  await orrery.tab("Variables");
  await page.getByRole("checkbox", { name: "y", exact: true }).check();
  await orrery.expectValue("y", 0.2);
  await orrery.button("Show z as a profile").click();
  await expect(page.getByRole("img", { name: "Profile of z" })).toBeVisible();
  const before = await orrery.chartPixels(1);
  await step(orrery, 5);
  await expect.poll(() => orrery.chartPixels(1)).not.toBe(before);
});

for (const [where, query] of [
  ["an embed", "?embed=plots"],
  ["a presentation", ""],
]) {
  test(`${where} is driven live, and keeps the run`, async ({ orrery }) => {
    await openLive(orrery, PUCK, {}, query);
    if (!query) await orrery.button("Present").click();
    await expect(orrery.field("F")).toBeVisible();
    await step(orrery, 1);
    await push(orrery, "ArrowRight", 5);
    await endLive(orrery);
    await orrery.expectValue("p", 0.3);
  });
}
