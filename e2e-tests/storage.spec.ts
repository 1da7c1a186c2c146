import { appendFileSync, cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { DECAY, GLIDER } from "./support/models.ts";
import { command, expect, Orrery, test } from "./support/orrery.ts";
import { BUILT_PAGE, serve } from "./support/site.js";

const LIBRARY = {
  "package.mo": 'package Lab\n  annotation(version = "2.0");\nend Lab;',
  "Decay.mo": `within Lab;\n${DECAY}`,
};
const USES_LIBRARY = "model Mine\n  extends Lab.Decay(k = 2);\nend Mine;";

function writeLibrary(folder: string) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(LIBRARY)) writeFileSync(join(folder, name), text);
  return folder;
}

test("work survives a reload, and opening the same link again overwrites nothing", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.field("Workspace name").fill("Homework");
  await orrery.paste(DECAY.replace("-k*x", "-2*k*x"));
  await orrery.saved();
  await page.reload();
  await orrery.expectValue("x", Math.exp(-2));

  await orrery.open(DECAY);
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.field("k").fill("3");
  await orrery.menu("Workspace", "Your workspaces…");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
  await page.getByRole("button", { name: /^Homework/ }).click();
  await orrery.expectValue("x", Math.exp(-2));
  await page.goBack();
  await orrery.expectValue("x", Math.exp(-3));
});

test("two tabs that change one workspace keep both versions", async ({ orrery, context }) => {
  await orrery.open(DECAY);
  await orrery.field("k").fill("0.5");
  await orrery.saved();
  const second = new Orrery(await context.newPage(), orrery.url);
  await second.page.goto(orrery.url);
  await second.expectValue("x", Math.exp(-0.5));
  await second.field("k").fill("2");
  await second.saved();
  await orrery.field("k").fill("3");
  await expect(orrery.page.getByText("also changed in another tab")).toBeVisible();
  for (const [tab, k] of [
    [orrery, 3],
    [second, 2],
  ] as const) {
    await tab.saved();
    await tab.page.reload();
    await tab.expectValue("x", Math.exp(-k));
  }
});

for (const [fault, owner, method, message] of [
  ["QuotaExceededError", "IDBObjectStore", "put", "storage is full"],
  ["SecurityError", "IDBFactory", "open", "blocks storage"],
]) {
  test(`the page says when the browser ${message}, and keeps working`, async ({ orrery, page }) => {
    await page.addInitScript(`${owner}.prototype.${method} = () => { throw new DOMException("", "${fault}"); }`);
    await orrery.open(DECAY);
    await orrery.field("k").fill("2");
    await expect(orrery.alert).toContainText(message);
    await expect(page.getByText("Not saved", { exact: true })).toBeVisible();
    await orrery.expectValue("x", Math.exp(-2));
  });
}

test("files open by dropping and folders by choosing, and bad ones change nothing", async ({ orrery, page }, info) => {
  await orrery.open(GLIDER);
  await orrery.drop({ "Decay.mo": `\ufeff${DECAY.replaceAll("\n", "\r\n")}` });
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.drop({ "Latin.mo": Buffer.from('model L "é" end L;', "latin1") });
  await expect(orrery.alert).toContainText("Latin.mo is not UTF-8");
  await expect(orrery.field("Workspace name")).toHaveValue("Decay");

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), orrery.menu("Workspace", "Open a folder…")]);
  await chooser.setFiles(writeLibrary(info.outputPath("Lab")));
  await expect(page.getByRole("combobox", { name: "Model" })).toHaveValue("Lab.Decay");
  await orrery.expectValue("x", Math.exp(-1));
});

test("files are added, renamed and removed in tabs, and a removal can be undone", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.button("New file").click();
  await orrery.paste("model Quick\n  extends Decay(k = 3);\nend Quick;");
  await orrery.expectValue("x", Math.exp(-3));
  await orrery.button("File options").click();
  await orrery.enter("File name", "Quick");
  await orrery.button("Remove file").click();
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.button("Undo").click();
  await expect(page.getByRole("navigation", { name: "Files" }).getByRole("button")).toHaveText(["Test.mo", "Quick.mo"]);
  await orrery.expectValue("x", Math.exp(-3));
});

test("a dropped library is kept, and a link that needs it says which", async ({ orrery, page, stranger }) => {
  const zip = zipSync({
    "lab-main": { Lab: Object.fromEntries(Object.entries(LIBRARY).map(([name, text]) => [name, strToU8(text)])) },
  });
  await page.goto(await orrery.linkTo(USES_LIBRARY));
  await orrery.finished("failed");
  await orrery.drop({ "lab.zip": zip });
  await orrery.expectValue("x", Math.exp(-2));
  await orrery.saved();
  await page.reload();
  await orrery.expectValue("x", Math.exp(-2));

  const other = await stranger(await orrery.sharedLink());
  await expect(other.problems).toContainText("needs the library Lab 2.0");
  await other.drop({ "lab.zip": zip });
  await other.expectValue("x", Math.exp(-2));
});

test("a site's library is fetched only when a model uses it", async ({ orrery }, info) => {
  command("site", info.outputPath("site"), "--library", writeLibrary(info.outputPath("Lab")));
  const site = await serve(info.outputPath("site"));
  try {
    orrery.url = site.url;
    await orrery.open(DECAY);
    expect(site.requests.filter((path) => path.endsWith(".zip"))).toEqual([]);
    await orrery.paste(USES_LIBRARY);
    await orrery.expectValue("x", Math.exp(-2));
  } finally {
    site.close();
  }
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page takes an update without losing work, and then works offline", async ({ orrery, page }, info) => {
    cpSync(BUILT_PAGE, info.outputPath("site"), { recursive: true });
    const site = await serve(info.outputPath("site"));
    try {
      orrery.url = site.url;
      await orrery.open(DECAY);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await orrery.field("k").fill("2");
      await orrery.saved();
      appendFileSync(info.outputPath("site/sw.js"), "\n// the next release");
      await page.reload();
      await orrery.field("k").fill("3");
      // The browser takes its own time to find the new worker, and again to retire the old one.
      const patience = { timeout: 90_000 };
      await Promise.all([page.waitForEvent("load", patience), orrery.button("Update").click(patience)]);
      await orrery.expectValue("x", Math.exp(-3));
    } finally {
      site.close();
    }
    await page.reload();
    await orrery.paste(GLIDER);
    await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(100);
    await orrery.button("Examples").click();
    await expect(page.getByRole("button", { name: /Pendulum wave/ })).toBeVisible();
  });
});
