import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/orrery.ts";
import { ROOT } from "./support/site.js";

const { groups } = JSON.parse(readFileSync(join(ROOT, "examples/index.json"), "utf8"));

test("the gallery is searched, shows a thumbnail of the results, and opens an example with its lesson", async ({
  orrery,
  page,
}) => {
  await page.goto(orrery.url);
  await orrery.button("Examples").click();
  await orrery.field("Search the examples").fill("bouncing ball");
  await expect(page.getByRole("button", { name: /Pendulum wave/ })).toBeHidden();
  const card = page.getByRole("button", { name: /^Bouncing ball/ });
  await expect(card.locator("path").first()).toHaveAttribute("d", /(L[\d. ]+){50}/);
  await card.click();
  await expect(orrery.field("Workspace name")).toHaveValue("Bouncing ball");
  await orrery.tab("Lesson");
  await expect(page.locator(".lesson")).toContainText("Try");
});

for (const { title, examples } of groups) {
  test(`every example of "${title}" runs without a warning, and draws`, async ({ orrery, page }) => {
    test.slow();
    for (const example of examples) {
      await test.step(example.title, async () => {
        await page.goto(`${orrery.url}#example=${example.id}`);
        await expect(orrery.field("Workspace name")).toHaveValue(example.title);
        if (readFileSync(join(ROOT, "examples", example.file), "utf8").includes("live = true"))
          await orrery.button("End Live").click();
        await orrery.finished();
        await expect(page.locator(".problem")).toHaveCount(0);
        const chaotic = ["lorenz", "double-pendulum"].includes(example.id);
        await expect(page.locator(".status")).toContainText(chaotic ? "Unconfirmed beyond" : "Confirmed to");
        await expect(page.locator(".chart canvas").first()).toBeVisible();
        await expect(page.locator(".readout", { hasText: "–" })).toHaveCount(0);
      });
    }
  });
}

test("a first visit fetches neither the other examples, the studies nor the editor's icon font", async ({
  orrery,
  page,
  site,
}) => {
  site.requests.length = 0;
  await page.goto(orrery.url);
  await orrery.finished();
  await expect(page.locator(".codicon-folding-expanded").first()).toBeAttached();
  await page.waitForLoadState("networkidle");
  const paths = [...new Set(site.requests)];
  expect(paths.filter((path) => /codicon|study|BandBar|Measures/i.test(path))).toEqual([]);
  const scripts = paths
    .filter((path) => path.endsWith(".js"))
    .map(async (path) => (await fetch(site.url + path.slice(1))).text());
  expect((await Promise.all(scripts)).join().match(/\bend (PendulumWave|LunarLander);/g)).toEqual([
    "end PendulumWave;",
  ]);
});
