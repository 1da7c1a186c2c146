// A package is a project.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { matFile } from "../wasm-bindings/tests/mat.ts";
import { decodeLink } from "../wasm-bindings/workspace/link.ts";
import { DECAY, FILTER } from "./support/models.ts";
import { command, expect, type Orrery, test } from "./support/orrery.ts";
import { writeFolder, zipOf } from "./support/packages.ts";
import { ROOT } from "./support/site.js";

const reader = (name: string, file: string) => `within Lab;
model ${name}
  Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t", fileName = "modelica://Lab/Resources/${file}");
  Real y(start = 0, fixed = true);
equation
  der(y) = u.y[1];
end ${name};
`;
const PARTS = Array.from({ length: 45 }, (_, n) => [`Lab/Parts/P${n}.mo`, `within Lab.Parts;\ntype P${n} = Real;\n`]);
const LAB = {
  "Lab/package.mo": "package Lab\n  model Inline\n    Real z = time;\n  end Inline;\nend Lab;\n",
  "Lab/package.order": "Weather\r\nParts\r\nInline\r\nTable\r\nDecay\r\n",
  "Lab/Decay.mo": `\ufeffwithin Lab;\r\n${DECAY}`,
  "Lab/Table.mo": reader("Table", "u.mat"),
  "Lab/Weather.mo": reader("Weather", "sun.mos"),
  "Lab/Parts/package.mo": "within Lab;\npackage Parts\nend Parts;\n",
  ...Object.fromEntries(PARTS),
  "Lab/README.md": Buffer.from("Größe", "latin1"),
  "Lab/Resources/logo.png": readFileSync(join(ROOT, "web/public/icon.png")),
  "Lab/Resources/sun.mos": "#1\ndouble t(2,2)\n0 0\n2 12\n",
  "Lab/Resources/u.mat": matFile("t", [0, 2], [0, 8]),
};

const tree = (orrery: Orrery) => orrery.page.getByRole("navigation", { name: "File tree" });
const picker = (orrery: Orrery) => orrery.page.getByRole("combobox", { name: "Model" });
const classes = (orrery: Orrery) => orrery.page.getByRole("list", { name: "Classes" }).locator("strong");

async function editLab(orrery: Orrery) {
  await orrery.open("model Other end Other;");
  await orrery.drop({ "Lab.zip": zipOf(LAB) });
  await orrery.button("Edit it").click();
  await orrery.expectValue("x", Math.exp(-1));
}

async function downloaded(orrery: Orrery) {
  const { bytes } = await orrery.download(() => orrery.menu("Workspace", "Download the workspace"));
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, content]) => [path, Buffer.from(content)]));
}

test("a zipped package is edited in a tree, and comes back byte for byte apart from the edit", async ({
  orrery,
  page,
}) => {
  await editLab(orrery);
  const listed = [
    "Lab",
    "package.mo",
    "Weather.mo",
    "Parts",
    "Table.mo",
    "Decay.mo",
    "Resources",
    "package.order",
    "README.md",
  ];
  await expect(tree(orrery).getByRole("button")).toHaveText(listed);
  await expect(picker(orrery).locator("option")).toHaveText(["Lab.Weather", "Lab.Inline", "Lab.Table", "Lab.Decay"]);
  await orrery.button("Decay.mo").click();
  await orrery.goTo(6, 12);
  await page.keyboard.type("2*");
  await page.keyboard.press("Escape");
  await orrery.expectValue("x", Math.exp(-2));
  await orrery.button("Resources").click();
  await orrery.button("logo.png").click();
  await expect(page.getByRole("img", { name: "logo.png" })).toHaveJSProperty("naturalWidth", 512);
  await orrery.saved();
  await page.reload();
  await picker(orrery).selectOption("Lab.Table");
  await orrery.expectValue("y", 2);

  const { "orrery.json": _, ...files } = await downloaded(orrery);
  const expected = { ...LAB, "Lab/Decay.mo": LAB["Lab/Decay.mo"].replace("-k*x", "-2*k*x") };
  expect(files).toEqual(
    Object.fromEntries(Object.entries(expected).map(([path, content]) => [path, Buffer.from(content)])),
  );
});

test("hidden files and empty folders come back too, and are neither compiled nor put in a link", async ({
  orrery,
  page,
}) => {
  const kept = {
    "P/package.mo": "package P end P;",
    "P/Decay.mo": `within P;\n${DECAY}`,
    "P/.#Decay.mo": "a lock",
    "P/.history/Decay.mo": "within P; model Decay half typed",
    "P/.github/workflows/test.yml": "on: push\n",
    "P/Resources/Data/": "",
  };
  await orrery.open("model Other end Other;");
  await orrery.drop({ "P.zip": zipOf({ "P/": "", "P/Resources/": "", ...kept, "P/.git/HEAD": "ref" }) });
  await orrery.button("Edit it").click();
  await orrery.expectValue("x", Math.exp(-1));
  await orrery.button("Resources").click();
  await expect(orrery.button("Data")).toHaveAttribute("aria-expanded", "false");
  await orrery.saved();
  await page.reload();
  await orrery.expectValue("x", Math.exp(-1));
  const { files } = await decodeLink(await orrery.sharedLink());
  expect(files.map(({ path }) => path)).toEqual(["P/package.mo", "P/Decay.mo"]);

  const { path, bytes } = await orrery.download(() => orrery.menu("Workspace", "Download the workspace"));
  const { "orrery.json": _, ...entries } = unzipSync(bytes);
  expect(Object.fromEntries(Object.entries(entries).map(([name, content]) => [name, strFromU8(content)]))).toEqual(
    kept,
  );
  expect(Number(command("simulate", path).trim().split(",").at(-1))).toBeCloseTo(Math.exp(-1), 4);
});

test("a folder that is dragged onto the page keeps its hidden and its empty folders", async ({
  orrery,
  page,
}, info) => {
  writeFolder(info.outputDir, { ...LAB, "Lab/.vscode/settings.json": "{}" });
  mkdirSync(info.outputPath("Lab/Results"));
  await orrery.open("model Other end Other;");
  const device = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath("Lab")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await device.send("Input.dispatchDragEvent", { type, x: 800, y: 300, data });
  }
  await orrery.button("Edit it").click();
  await orrery.expectValue("x", Math.exp(-1));
  const added = ["Lab/.vscode/settings.json", "Lab/Results/", "orrery.json"];
  expect(Object.keys(await downloaded(orrery)).sort()).toEqual([...Object.keys(LAB), ...added].sort());
});

test("a zip with a wrong checksum or a password is refused for that, and changes nothing", async ({ orrery }) => {
  await orrery.open(DECAY);
  for (const [field, cause] of [
    [16, "does not match its checksum"],
    [8, "locked with a password"],
  ] as const) {
    const zip = Buffer.from(zipOf({ "Filter.mo": FILTER }));
    zip[zip.indexOf("PK\x01\x02") + field] ^= 1;
    await orrery.drop({ "work.zip": zip });
    await expect(orrery.alert.filter({ hasText: cause })).toBeVisible();
  }
  await orrery.expectValue("x", Math.exp(-1));
});

test("a new class goes into its package's folder and order, and follows a rename", async ({ orrery, page }) => {
  await editLab(orrery);
  await orrery.button("New file").click();
  await orrery.paste("within Lab;\nmodel Quick\n  extends Decay(k = 3);\nend Quick;\n");
  await orrery.expectValue("x", Math.exp(-3));
  await expect(tree(orrery).locator("[aria-current=true]")).toHaveAttribute("title", "Lab/Quick.mo");
  await orrery.goTo(2, 7);
  await page.keyboard.press("F2");
  await page.locator(".rename-box input").fill("Fast");
  await page.keyboard.press("Enter");
  await expect(picker(orrery)).toHaveValue("Lab.Fast");
  const files = await downloaded(orrery);
  expect(String(files["Lab/package.order"])).toBe(`${LAB["Lab/package.order"]}Fast\r\n`);
  expect(String(files["Lab/Fast.mo"])).toContain("model Fast");
});

test("a package folder used as a library keeps its order and its resources", async ({ orrery, page }, info) => {
  await page.goto(await orrery.linkTo("model M Lab.Weather a; Lab.Table b; end M;"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), orrery.menu("Workspace", "Open a folder…")]);
  await chooser.setFiles(join(writeFolder(info.outputDir, LAB), "Lab"));
  await orrery.button("Use it as a library").click();
  await orrery.expectValue("a.y", 3);
  await orrery.expectValue("b.y", 2);
  await orrery.tab("Library");
  await classes(orrery).getByText("Lab", { exact: true }).click();
  await expect(classes(orrery)).toHaveText(["Weather", "Parts", "Inline", "Table", "Decay"]);

  await orrery.button("Edit a copy").click();
  await expect(tree(orrery)).toContainText("Resources");
  await orrery.finished();
  await orrery.expectValue("a.y", 3);
});

test("a download opens again with the files that were added and renamed in its folder", async ({
  orrery,
  page,
}, info) => {
  await orrery.open(DECAY, { parameters: { k: "2" } });
  const { "Test.mo": text, ...rest } = await downloaded(orrery);
  const folder = writeFolder(info.outputPath("Week"), { ...rest, "Decay.mo": text, "more.csv": "t,x\n0,1\n" });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), orrery.menu("Workspace", "Open a folder…")]);
  await chooser.setFiles(folder);
  await expect(page.getByRole("navigation", { name: "Files" }).getByRole("button")).toHaveText([
    "Decay.mo",
    "more.csv",
  ]);
  await orrery.expectValue("x", Math.exp(-2));
});

test("a newer version of an open file replaces it on request, which can be undone", async ({ orrery, page }) => {
  await editLab(orrery);
  await orrery.enter("Value of k", "2");
  await orrery.drop({ "Decay.mo": LAB["Lab/Decay.mo"].replace("-k*x", "-2*k*x") });
  await expect(page.getByRole("dialog")).toContainText("Lab/Decay.mo is open already");
  await orrery.button("Replace").click();
  await orrery.expectValue("x", Math.exp(-4));
  await orrery.menu("Workspace", "Undo the change of files");
  await orrery.expectValue("x", Math.exp(-2));
});

async function findClass(orrery: Orrery, name: string) {
  await orrery.tab("Library");
  await orrery.field("Search the libraries").fill(name);
  await orrery.page
    .getByRole("button", { name: new RegExp(`^${name}\\b(?!\\.)`) })
    .first()
    .click();
}

test("a library's class is copied into the workspace, where it takes the original's place", async ({ orrery }) => {
  await orrery.open(FILTER);
  await findClass(orrery, "Modelica.Electrical.Analog.Basic.Capacitor");
  await orrery.button("Edit a copy").click();
  await expect(orrery.code).toContainText("model Capacitor");
  const text = String((await downloaded(orrery))["Capacitor.mo"]);
  await orrery.paste(text.replace(/C\s*\*\s*der/, "2*$&"));
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-0.5));
});

test("a copy of a built-in package that is a folder, and of a Modia class, leave the model as it was", async ({
  orrery,
}) => {
  await orrery.open(FILTER);
  await orrery.tab("Library");
  for (const name of ["Modelica", "Electrical"]) await classes(orrery).getByText(name, { exact: true }).click();
  await expect(classes(orrery).getByText("Analog", { exact: true })).toBeVisible();
  await orrery.button("Edit a copy").click();
  await expect(tree(orrery)).toContainText("Analog");
  await findClass(orrery, "Modia.Electric.Resistor");
  await orrery.button("Edit a copy").click();
  await expect(orrery.code).toContainText("@model Resistor");
  await orrery.button("Run").click();
  await orrery.finished();
  await orrery.expectValue("capacitor.v", 1 - Math.exp(-1));
});

test("Simulate on one's own model runs it in this workspace", async ({ orrery }) => {
  await orrery.open(DECAY + FILTER);
  await findClass(orrery, "Decay");
  await orrery.button("Simulate").click();
  await orrery.expectValue("x", Math.exp(-1));
  await expect(orrery.field("Workspace name")).toHaveValue("Test");
});
