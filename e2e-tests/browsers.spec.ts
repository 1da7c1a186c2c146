// Older browsers, and those that clear what a site has stored.
import { DECAY, FILTER } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

test("the page works without the functions that came after Safari 16.4", async ({ orrery, page }) => {
  await page.addInitScript(`for (const [owner, names] of [
    [Map, "groupBy"], [Object, "groupBy"], [Promise, "withResolvers try"], [URL, "canParse parse"], [AbortSignal, "any"],
    [window, "Iterator requestIdleCallback"], [Set.prototype, "union intersection difference"],
    [HTMLElement.prototype, "showPopover hidePopover togglePopover"], [Element.prototype, "checkVisibility"],
    [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map filter find some every flatMap reduce forEach toArray"],
  ]) for (const name of names.split(" ")) delete owner[name];`);
  await orrery.open(FILTER);
  await expect(orrery.code).toContainText("model Filter");
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));
  await orrery.tab("Diagram");
  await expect(page.getByRole("region", { name: "Schematic" })).toContainText("resistor");
  await orrery.tab("Linear");
  await expect(page.getByRole("tabpanel", { name: "Linear" })).toContainText(/poles/i);
});

test("an older browser is told so", async ({ orrery, page }) => {
  await page.addInitScript("delete window.CompressionStream; delete String.prototype.toWellFormed");
  await page.goto(orrery.url);
  await expect(page.getByRole("alert")).toContainText("too old for Orrery. It needs Safari or iOS 16.4");
});

for (const kept of [false, true]) {
  test(`a Safari that ${kept ? "promises" : "declines"} to keep the work is heeded`, async ({ orrery, page }) => {
    await page.addInitScript(`Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
      navigator.storage.persist = navigator.storage.persisted = async () => ${kept};`);
    await orrery.open(DECAY);
    await expect(orrery.button("Your work may be deleted")).toBeHidden();
    await orrery.paste(DECAY.replace("-k*x", "-2*k*x"));
    await orrery.expectValue("x", Math.exp(-2));
    await expect(page.locator(".notices").getByText("after seven days")).toHaveCount(kept ? 0 : 1);
    await expect(orrery.button("Your work may be deleted")).toHaveCount(kept ? 0 : 1);
  });
}

test("the page can be installed, and links to its licences", async ({ orrery, page, context }) => {
  await orrery.open(DECAY);
  const { data, errors } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  expect({ errors, manifest: JSON.parse(data || "{}") }).toMatchObject({
    errors: [],
    manifest: { display: "standalone" },
  });
  await orrery.button("Workspace").click();
  const [notices] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Licences and source" }).click(),
  ]);
  await expect(notices.locator("body")).toContainText("orrery-source.zip");
});
