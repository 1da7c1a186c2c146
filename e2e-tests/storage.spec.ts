import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { DECAY, GLIDER } from "./support/models.ts";
import { command, expect, Orrery, test } from "./support/orrery.ts";
import { writeFolder } from "./support/packages.ts";
import { BUILT_PAGE, serve } from "./support/site.js";

const LIBRARY = {
  "package.mo": 'package Lab\n  annotation(version = "2.0");\nend Lab;',
  "Decay.mo": `within Lab;\n${DECAY}`,
};
const USES_LIBRARY = "model Mine\n  extends Lab.Decay(k = 2);\nend Mine;";

// As the first release's autosave wrote it. Never change it.
const RELEASED_RECORD = {
  id: "1742093-88121-3040517",
  revision: 7,
  saved: 1798200000000,
  format: 1,
  workspace: {
    name: "Week 3",
    example: undefined,
    files: [
      {
        path: "Tank.mo",
        text: "model Tank parameter Real k = 1; Real x(start = 1); equation der(x) = -k*x; end Tank;",
      },
    ],
    model: undefined,
    settings: { stopTime: 2, tolerance: 1e-9 },
    parameters: { k: "3" },
    libraries: [],
    view: {
      controls: "variables",
      charts: [{ curves: [{ name: "x", label: "level" }], logY: true }],
      sweep: { parameter: "k", from: 1, to: 2, runs: 2 },
    },
  },
};

const writeLibrary = (folder: string) => writeFolder(folder, LIBRARY);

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
  await orrery.button("Edit it").click();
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
  await orrery.dropLibrary(zip);
  await orrery.expectValue("x", Math.exp(-2));
  await orrery.saved();
  await page.reload();
  await orrery.expectValue("x", Math.exp(-2));

  const other = await stranger(await orrery.sharedLink());
  await expect(other.problems).toContainText("needs the library Lab 2.0");
  await other.dropLibrary(zip);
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

test("a full disk is reported as such, and saving resumes once there is room", async ({ orrery, page, context }) => {
  const browser = await context.newCDPSession(page);
  const origin = new URL(orrery.url).origin;
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await orrery.open(DECAY);
  await orrery.field("k").fill("2");
  await expect(orrery.alert).toContainText("storage is full");
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await orrery.menu("Workspace", "New model");
  await expect(orrery.field("Workspace name")).toHaveValue("Untitled");
  await expect(page.getByText("Your work is not being saved")).toBeHidden();
  await page.goBack();
  await orrery.expectValue("x", Math.exp(-2));
});

test("a workspace saved by the first release opens whole", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}icon.svg`);
  await page.evaluate(async (record) => {
    const request = indexedDB.open("orrery", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("workspaces", { keyPath: "id" }).put(record);
      request.result.createObjectStore("libraries", { keyPath: "name" });
      request.result.createObjectStore("zips");
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.close();
  }, RELEASED_RECORD);
  await page.goto(orrery.url);
  await expect(orrery.field("Workspace name")).toHaveValue("Week 3");
  await orrery.expectValue("level", Math.exp(-3 * 2));
  await orrery.expectValue("k = 2", Math.exp(-2 * 2));
  await expect(page.getByRole("tab", { name: "Variables" })).toHaveAttribute("aria-selected", "true");

  // Saving it again moves it to the present format.
  await orrery.tab("Parameters");
  await orrery.saved();
  await page.reload();
  await orrery.expectValue("level", Math.exp(-3 * 2));
});

test("a workspace saved in format 2 opens whole", async ({ orrery, page }) => {
  await page.goto(`${orrery.url}icon.svg`);
  // As format 2 is written. Never change it.
  const setups = { Decay: { settings: { stopTime: 2 }, parameters: { k: "3" }, view: {} } };
  const workspace = {
    name: "Week 4",
    files: ["Two.mo"],
    settings: {},
    parameters: {},
    setups,
    libraries: [],
    view: {},
  };
  const record = { id: "1-2-3", revision: 2, saved: 1798800000000, format: 2, workspace };
  await page.evaluate(
    async ([saved, file]) => {
      const request = indexedDB.open("orrery", 2);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("workspaces", { keyPath: "id" }).put(saved);
        request.result.createObjectStore("files").put(file, [saved.id, file.path]);
        request.result.createObjectStore("libraries", { keyPath: "name" });
        request.result.createObjectStore("zips");
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    [record, { path: "Two.mo", text: `${DECAY}model Other end Other;` }],
  );
  await page.goto(orrery.url);
  await page.getByRole("combobox", { name: "Model" }).selectOption("Decay");
  await orrery.expectValue("x", Math.exp(-3 * 2));
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page takes an update without losing work, and then works offline", async ({
    orrery,
    page,
    context,
  }, info) => {
    const folder = info.outputPath("site");
    cpSync(BUILT_PAGE, folder, { recursive: true });
    const site = await serve(folder);
    const stale = new Orrery(await context.newPage(), site.url);
    const release = page.locator("html");
    try {
      orrery.url = site.url;
      await orrery.open(DECAY);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await stale.open(DECAY);
      await orrery.field("k").fill("3");

      const html = readFileSync(join(folder, "index.html"), "utf8");
      writeFileSync(join(folder, "index.html"), html.replace("<html", '<html data-release="next"'));
      appendFileSync(join(folder, "sw.js"), "\n// the next release");
      // What has not changed is not fetched again.
      rmSync(join(folder, "assets"), { recursive: true });
      await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
      await orrery.button("Update").click();
      await expect(release).toHaveAttribute("data-release", "next");
      await orrery.expectValue("x", Math.exp(-3));
      await expect(orrery.button("Update")).toBeHidden();
    } finally {
      site.close();
    }
    await stale.tab("Library");
    await expect(stale.field("Search the libraries")).toBeVisible();
    await expect(stale.page.locator("html")).not.toHaveAttribute("data-release");
    await stale.page.close();

    await page.reload();
    await expect(release).toHaveAttribute("data-release", "next");
    await orrery.paste(GLIDER);
    await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(100);
    await orrery.button("Examples").click();
    await expect(page.getByRole("button", { name: /Pendulum wave/ })).toBeVisible();
  });

  test("a site's libraries are still the site's when offline", async ({ orrery, page }, info) => {
    command("site", info.outputPath("site"), "--library", writeLibrary(info.outputPath("Lab")));
    // No cache takes a response with this header.
    const site = await serve(info.outputPath("site"), { Vary: "*" });
    try {
      orrery.url = site.url;
      await orrery.open(USES_LIBRARY);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
    } finally {
      site.close();
    }
    await page.reload();
    await orrery.expectValue("x", Math.exp(-2));
    await orrery.menu("Workspace", "Libraries…");
    await expect(page.getByText("from this site")).toBeVisible();
  });
});
