// The full standard library arrives when the built-in one lacks a name.
import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { command, expect, test } from "./support/orrery.ts";
import { writeFolder, zipOf } from "./support/packages.ts";
import { serve } from "./support/site.js";

/** Stands for the full library. Its `pi` is 3, which tells which one is in use. */
const FULL = {
  "Modelica/package.mo": `package Modelica
    package Constants constant Real pi = 3; end Constants;
    package Blocks package Sources
      block Constant parameter Real k, rare = 0; Real y = k + rare; Fluid.Tank part; end Constant;
    end Sources; end Blocks;
    annotation(version = "4.1.0",
      conversion(from(version = "3.2.3", script = "modelica://Modelica/Resources/Scripts/Conversion/From3.mos")));
  end Modelica;`,
  "Modelica/Resources/Scripts/Conversion/From3.mos": 'convertClass("Modelica.Fluid.Vat", "Modelica.Fluid.Tank");',
  "Modelica/Fluid.mo": `within Modelica;
    package Fluid
      model Tank Real y = Constants.pi; annotation(Documentation(info = "<html><p>It holds water.</p></html>")); end Tank;
    end Fluid;`,
};
const PLAIN = "model M Real y = Modelica.Constants.pi*time; end M;";
const TANK = "model M Modelica.Fluid.Tank tank; Real y = tank.y*time; end M;";
const LEAN = "/libraries/Modelica%204.1.0.lean.bin";

async function onSite(orrery, options: string[], use: (site) => Promise<void>) {
  const info = test.info();
  command("site", info.outputPath("site"), "--library", writeFolder(info.outputPath("full"), FULL), ...options);
  const site = await serve(info.outputPath("site"));
  orrery.url = site.url;
  await use({ ...site, fetched: () => site.requests.filter((path) => path.includes("Modelica")) }).finally(site.close);
}

const librariesOf = async (orrery) => (await decodeLink(await orrery.sharedLink())).libraries;

test("an old name that the built-in library lacks is converted by the full one's script", async ({ orrery }) => {
  await onSite(orrery, [], async ({ fetched }) => {
    await orrery.open(TANK.replace("Fluid.Tank", "Fluid.Vat"));
    await orrery.expectValue("y", 3);
    await expect(orrery.button("Convert this file")).toBeVisible();
    const [notice, problems] = [
      await orrery.page.locator(".notice").boundingBox(),
      await orrery.problems.boundingBox(),
    ];
    expect(notice.x).toBeGreaterThan(problems.x + problems.width);
    expect(fetched()).toEqual([LEAN]);
  });
});

test("a hand-in that needs the full library is marked with it", async ({ orrery, page }) => {
  await onSite(orrery, [], async () => {
    const lesson = `\`\`\`task Level\nmodel: ${/model (\w+)/.exec(TANK)[1]}\nstop: 1\nhidden: y = 3\n\`\`\``;
    const files = [
      { path: "lesson.md", text: lesson },
      { path: "Test.mo", text: PLAIN },
    ];
    await orrery.open(PLAIN, { files, view: { source: "lesson" } });
    await orrery.button("Mark").click();
    await orrery.drop({ "tank.mo": TANK, "plain.mo": PLAIN }, "dialog");
    await expect(page.locator(".marks tbody tr")).toHaveText(["tank.mo11", /^plain\.mo00/]);
  });
});

test("a class that the built-in library lacks brings the full one, which the link records", async ({
  orrery,
  page,
  stranger,
}) => {
  await onSite(orrery, [], async ({ fetched }) => {
    await orrery.open(PLAIN);
    await orrery.expectValue("y", Math.PI);
    expect([fetched(), await librariesOf(orrery)]).toEqual([[], []]);

    await orrery.paste(TANK);
    await orrery.expectValue("y", 3);
    await expect(page.locator(".notices")).toContainText("now uses the full Modelica 4.1.0");
    expect([fetched(), await librariesOf(orrery)]).toEqual([[LEAN], ["Modelica 4.1.0"]]);
    await (await stranger(await orrery.sharedLink())).expectValue("y", 3);

    await orrery.tab("Library");
    await orrery.field("Search the libraries").fill("tank");
    await page.getByRole("button", { name: /^Modelica\.Fluid\.Tank/ }).click();
    await expect(page.getByText("It holds water.")).toBeVisible();
    expect(fetched().at(-1)).toBe("/libraries/Modelica%204.1.0.documented.bin");
    await orrery.button("Source").click();
    await expect(orrery.code).toContainText("holds");
  });
});

test("so do a parameter and an inner part, but a slip of the pen changes nothing", async ({ orrery, page }) => {
  await onSite(orrery, [], async () => {
    const using = (modifier, value) =>
      `model M Modelica.Blocks.Sources.Constant c(${modifier}); Real y = ${value}*time; end M;`;
    for (const text of [using("k = 1, rare = 2", "c.y"), using("k = 1", "c.part.y")]) {
      await orrery.open(text);
      expect(await librariesOf(orrery)).toEqual(["Modelica 4.1.0"]);
    }
    await page.goto(await orrery.linkTo(using("kk = 1", "c.y")));
    await expect(orrery.problems).toContainText("has no element 'kk'");
    await expect(orrery.problems).not.toContainText("Download");
    await expect(page.locator(".notices")).toBeEmpty();
    expect(await librariesOf(orrery)).toEqual([]);
  });
});

test("a link that records the site's Modelica keeps using it, and so does a workspace offline", async ({
  orrery,
  page,
}) => {
  await onSite(orrery, [], async () => {
    await orrery.open(PLAIN, { libraries: ["Modelica 4.1.0"] });
    await orrery.expectValue("y", 3);
    await page.route("**/*.bin", (route) => route.abort());
    await page.reload();
    await orrery.expectValue("y", 3);
  });
});

test("a download that fails is reported, and Run tries again", async ({ orrery, page }) => {
  await onSite(orrery, [], async () => {
    await page.route("**/*.bin", (route) => route.fulfill({ body: "cut short" }), { times: 1 });
    await page.goto(await orrery.linkTo(TANK));
    await expect(orrery.alert).toContainText("Modelica 4.1.0 could not be fetched");
    await orrery.button("Run").click();
    await orrery.finished();
    expect(await librariesOf(orrery)).toEqual(["Modelica 4.1.0"]);
  });
});

test("a site without the built-in library uses its own for every model", async ({ orrery }) => {
  await onSite(orrery, ["--no-built-in"], async () => {
    await orrery.open(PLAIN);
    await orrery.expectValue("y", 3);
  });
});

test("a site without the full library offers its address and a place to drop it, once", async ({ orrery, page }) => {
  await page.goto(await orrery.linkTo(TANK));
  await expect(orrery.problems.getByRole("link")).toHaveAttribute("href", /ModelicaStandardLibrary.*v4\.1\.0\.zip$/);
  await orrery.drop({ "v4.1.0.zip": zipOf(FULL) }, ".library-offer");
  await orrery.finished();
  await orrery.open(TANK, { name: "Another" });
  expect(await librariesOf(orrery)).toEqual(["Modelica 4.1.0"]);
  await orrery.open(PLAIN);
  await orrery.expectValue("y", Math.PI);
});

test("a dropped script is called one, with the command that does the same", async ({ orrery, page }) => {
  await orrery.open(PLAIN);
  await orrery.drop({ "run.mos": 'loadFile("M.mo"); simulate(M, stopTime = 5);' });
  await expect(page.getByRole("dialog")).toContainText(/is a script.*orrery simulate M\.mo --model M --stop-time 5/);
});
