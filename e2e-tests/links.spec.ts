// A link works for whoever gets it.
import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { DECAY, GLIDER } from "./support/models.ts";
import { command, expect, test } from "./support/orrery.ts";
import { writeFolder, zipOf } from "./support/packages.ts";
import { serve } from "./support/site.js";

const lab = (version: string) => ({
  "Lab/package.mo": `package Lab annotation(version = "${version}"); end Lab;`,
  "Lab/Decay.mo": `within Lab;\n${DECAY}`,
});
const USES_LAB = "model Mine extends Lab.Decay(k = 2); end Mine;";

/** Builds a site with these libraries, and serves it while `use` runs. */
async function onSite(libraries: Record<string, string>[], use: (url: string) => Promise<void>) {
  const info = test.info();
  const options = libraries.flatMap((files, index) => ["--library", writeFolder(info.outputPath(`${index}`), files)]);
  command("site", info.outputPath("site"), ...options);
  const site = await serve(info.outputPath("site"));
  await use(site.url).finally(site.close);
}

/** A course page, 375 px wide, with the link as an embed in the strictest frame that can run it. */
async function sandboxed(orrery, link: string, query: string) {
  await orrery.page.setViewportSize({ width: 375, height: 600 });
  await orrery.page.goto(`${orrery.url}libraries/index.json`);
  const frame = `<iframe sandbox="allow-scripts" src="${link.replace("#", `?${query}#`)}" width="375" height="520" style="border:0">`;
  await orrery.page.setContent(`<body style="margin:0">${frame}</iframe>`);
  return orrery.page.frameLocator("iframe");
}

test("a dropped library is not tied to a workspace that does not use it, or that holds its files", async ({
  orrery,
}) => {
  const own = Object.entries(lab("1.0")).map(([path, text]) => ({ path, text }));
  for (const files of [[{ path: "Decay.mo", text: `// Like Lab.Decay\n${DECAY}` }], own]) {
    await orrery.open("", { files });
    await orrery.dropLibrary(zipOf(lab("1.0")));
    await expect(orrery.page.getByText("Lab 1.0 is stored")).toBeVisible();
    expect((await decodeLink(await orrery.sharedLink())).libraries).toEqual([]);
  }
});

test("a sandboxed embed is driven live", async ({ orrery, page }) => {
  const frame = await sandboxed(orrery, `${orrery.url}#example=lunar-lander`, "embed=scene,plots");
  await frame.getByText(/^Press Play/).waitFor({ timeout: 60_000 });
  await frame.getByRole("button", { name: "Single step" }).click();
  await expect(frame.locator(".clock")).toHaveText("0.02 s");
  await page.keyboard.down("ArrowUp");
  await expect(frame.getByRole("button", { name: "Hold burn" })).toHaveAttribute("aria-pressed", "true");
  await frame.getByRole("button", { name: "Single step" }).click();
  await expect(frame.locator(".legend li", { hasText: "fuel" })).toContainText("24.97 kg");
});

test("a missing library holds up only the models that use it", async ({ orrery, page }) => {
  await orrery.open(USES_LAB + DECAY, { libraries: ["Lab 1.0"] });
  await orrery.expectValue("x", Math.exp(-1));
  await page.getByRole("combobox", { name: "Model" }).selectOption("Mine");
  await expect(orrery.problems).toContainText("needs the library Lab 1.0");
  await page.goto(await orrery.linkTo(GLIDER, { libraries: ["Modelica 4.1.0"] }));
  await expect(orrery.problems).toContainText("needs the library Modelica 4.1.0");
});

test("a site's library loads for any of its packages, and for another library", async ({ orrery }) => {
  const extra = { "Extra/package.mo": "package Extra constant Real c = 3; end Extra;" };
  const course = { "Course/package.mo": "package Course model A extends Lab.Decay(k = 4); end A; end Course;" };
  await onSite([{ ...lab("1.0"), ...extra }, course], async (url) => {
    orrery.url = url;
    await orrery.open("model M Real y = Extra.c*time; end M;");
    await orrery.expectValue("y", 3);
    await orrery.open("model M extends Course.A; end M;");
    await orrery.expectValue("x", Math.exp(-4));
    const frame = await sandboxed(orrery, await orrery.sharedLink(), "embed=plots");
    await expect(frame.locator(".readout")).toHaveText("0.01832 m");
  });
});

test("a link made with version 1.0 runs on a site that has 1.1, with a note", async ({ orrery, page }) => {
  await onSite([lab("1.1")], async (url) => {
    orrery.url = url;
    await orrery.open(USES_LAB, { libraries: ["Lab 1.0"] });
    await orrery.expectValue("x", Math.exp(-2));
    await expect(page.locator(".notices")).toContainText(/made with Lab 1\.0.*Lab 1\.1 is used/);
  });
});

test("a link to a text with an error names its model, and shows its lesson", async ({ orrery, stranger }) => {
  await orrery.open(DECAY);
  await orrery.paste(
    'model Task Real x; equation der(x) = ; annotation(Documentation(info = "Fill the gap.")); end Task;',
  );
  await orrery.finished("failed");
  const link = await orrery.sharedLink();
  expect((await decodeLink(link)).model).toBe("Task");
  const student = await stranger(link);
  await student.tab("Lesson");
  await expect(student.page.locator(".lesson")).toContainText("Fill the gap.");
});

test("an embed runs in a sandbox on a plain host, and fits 375 px", async ({ orrery }) => {
  const frame = await sandboxed(orrery, await orrery.linkTo(GLIDER), "embed=scene,plots&slider=v");
  await frame.getByLabel("v", { exact: true }).fill("2");
  await frame.getByLabel("Time", { exact: true }).fill("1000");
  await expect(frame.locator(".readout")).toHaveText("3");
  await expect(frame.locator(".scene-canvas")).toBeVisible();
  const ends = await frame
    .locator("button, input")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
  expect(Math.max(...ends)).toBeLessThanOrEqual(375);
  expect((await frame.getByLabel("Time", { exact: true }).boundingBox()).width).toBeGreaterThan(100);
  await frame.getByLabel("Open in Orrery").click();
  const link = await frame.getByRole("textbox", { name: "Link" }).inputValue();
  expect((await decodeLink(link)).parameters).toEqual({ v: "2" });
});

test("an embed gives only advice that can be followed in it", async ({ orrery, page }) => {
  const link = (await orrery.linkTo(USES_LAB, { libraries: ["Lab 1.0"] })).replace("#", "?embed=plots#");
  await page.goto(link);
  await expect(orrery.problems).toContainText("open it in Orrery");
  await expect(orrery.problems).not.toContainText("drop");
  await expect(orrery.problems.getByRole("button")).toHaveCount(0);
  await page.goto(link.slice(0, -30).replace("plots", "scene"));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(page.getByText("Compiling")).toBeHidden();
});
