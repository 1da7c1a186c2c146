import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { BENCH, DECAY } from "./support/models.ts";
import { command, expect, test } from "./support/orrery.ts";
import { serve } from "./support/site.js";

test("a link restores the whole view, and the command replays it and the download exactly", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(BENCH);
  await orrery.enter("Value of tau", "4");
  await orrery.enter("Stop time", "3");
  await orrery.tab("Variables");
  await orrery.field("phi").check();
  await orrery.tab("Lesson");
  await orrery.expectValue("T", 20 + 60 * Math.exp(-3 / 4));
  const link = await orrery.sharedLink();

  const other = await stranger(link);
  await other.expectValue("T", 20 + 60 * Math.exp(-3 / 4));
  await other.expectValue("phi", (6 * 180) / Math.PI);
  await expect(other.page.getByRole("tab", { name: "Lesson", selected: true })).toBeVisible();

  const csv = await orrery.download(() => orrery.menu("Add or export charts", "Save all results as CSV"));
  expect(command("simulate", link)).toBe(csv.bytes.toString());
  const zip = await orrery.download(() => orrery.menu("Workspace", "Download the workspace"));
  expect(command("simulate", zip.path)).toBe(csv.bytes.toString());

  await orrery.menu("Workspace", "New model");
  await expect(orrery.code).toContainText("model Untitled");
  await orrery.drop({ "homework.zip": zip.bytes });
  await orrery.expectValue("T", 20 + 60 * Math.exp(-3 / 4));
  await expect(page.getByRole("tab", { name: "Variables", selected: true })).toBeVisible();
});

test("an example with a moved slider gets a short link and a QR code", async ({ orrery, page, stranger }) => {
  await page.goto(`${orrery.url}#example=pendulum-wave`);
  await orrery.field("n").fill("3");
  const link = await orrery.sharedLink();
  expect(new URL(link).hash.length).toBeLessThan(130);
  await orrery.button("Share").click();
  await orrery.tab("QR code");
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const other = await stranger(link);
  await expect(other.page.locator(".status")).toContainText("6 states");
  expect(command("simulate", link, "--variable", "n").split("\n")[1]).toBe("0,3");
});

test("a link that was cut says so", async ({ orrery, page }) => {
  await page.goto((await orrery.linkTo(DECAY)).slice(0, -30));
  await expect(orrery.alert).toContainText("This link was cut short");
});

test("a workspace too large for a link is offered as a file", async ({ orrery, page }) => {
  await orrery.open(`${DECAY}/* ${randomBytes(30_000).toString("hex").replace(/.{80}/g, "$&\n")} */`);
  await orrery.button("Share").click();
  await expect(page.getByText("too large for a link")).toBeVisible();
  expect((await orrery.download(() => orrery.button("Download as a file").click())).name).toBe("Test.zip");
});

test("?src= fetches a model only once the user agrees", async ({ orrery, page }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(info.outputPath("Decay.mo"), DECAY);
  const host = await serve(info.outputDir, { "Access-Control-Allow-Origin": "*" });
  try {
    await page.goto(`${orrery.url}?src=${encodeURIComponent(`${host.url}Decay.mo`)}`);
    await expect(page.getByRole("dialog")).toContainText(`${host.url}Decay.mo`);
    await orrery.finished();
    expect(host.requests).toEqual([]);
    await orrery.button("Fetch and open").click();
    await orrery.expectValue("x", Math.exp(-1));

    const modia = "@model Rise begin\n  z = Float(start = 2)\n  @equations begin\n    der(z) = 3\n  end\nend\n";
    writeFileSync(info.outputPath("Rise.jl"), modia);
    await page.goto(`${orrery.url}?src=${encodeURIComponent(`${host.url}Rise.jl`)}`);
    await orrery.button("Fetch and open").click();
    await orrery.expectValue("z", 5);
  } finally {
    host.close();
  }
});

test("an embed shows the chosen views and sliders, and loads no editor", async ({ orrery, page, site, stranger }) => {
  await orrery.open(BENCH);
  await orrery.button("Share").click();
  await orrery.tab("Embed");
  await page.getByRole("checkbox", { name: "Tair" }).uncheck();
  const code = await orrery.field("Embed code").inputValue();

  site.requests.length = 0;
  const course = await stranger(`${orrery.url}libraries/index.json`);
  await course.page.setContent(`<h1>Week 3</h1>${code}`);
  const frame = course.page.frameLocator("iframe");
  await frame.getByLabel("tau", { exact: true }).fill("1");
  await expect(frame.locator(".readout")).toHaveText("28.12 °C");
  await expect(frame.getByLabel("Tair", { exact: true })).toHaveCount(0);
  expect(site.requests.filter((path) => /editor/i.test(path))).toEqual([]);
});

test.describe("even without the security policy", () => {
  test.use({ bypassCSP: true });

  test("markup in a link's names, descriptions, lesson and messages stays text", async ({ orrery, page }) => {
    const markup = "<img src='x' onerror='document.title=1'>";
    const text = `model M "${markup}"
  parameter Real k = 1 "${markup}";
  Real x = k*time;
equation
  assert(time < 0.5, "${markup}", AssertionLevel.warning);
  annotation(Documentation(info = "<html><p style='position:fixed'>Hello</p>${markup}<script>document.title=1</script>
    <a href='javascript:document.title=1'>one</a><form><input></form></html>"));
end M;`;
    await orrery.open(text, {
      name: markup,
      view: { source: "lesson", charts: [{ title: markup, curves: [{ name: "x", label: markup }] }], speed: "fast" },
    });
    for (const place of [".lesson h2", ".parameter", ".problems", ".legend", ".chart h2"]) {
      await expect(page.locator(place)).toContainText(markup);
    }
    await expect(page.locator(".prose")).toContainText("Hello");
    await expect(page.locator("main img, .prose :is(script, a, input, [style])")).toHaveCount(0);
    await expect(page).toHaveTitle(`${markup} · Orrery`);
  });
});

test("the security policy refuses inline scripts", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" })),
  );
  await expect.poll(() => orrery.faults.length).toBe(1);
  await expect(page).toHaveTitle("Test · Orrery");
  orrery.faults.length = 0;
});

test("a model that never returns can be stopped, and the text runs again once mended", async ({ orrery, page }) => {
  const text = (limit: string) => `model Endless
  function spin
    input Real t;
    output Real y = 0;
  algorithm
    while y < ${limit} loop
      y := y + t + 1;
    end while;
  end spin;
  Real x = spin(time);
end Endless;`;
  await page.goto(await orrery.linkTo(text("1e15")));
  await orrery.button("Stop").click();
  await orrery.finished("stopped");
  await expect(orrery.code).toContainText("1e15");
  await orrery.paste(text("5"));
  await orrery.finished("outdated");
  await orrery.button("Run").click();
  await orrery.expectValue("x", 6);
});
