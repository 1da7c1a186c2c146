import type { Page } from "@playwright/test";
import { DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

const MODIA = `# A circuit from Modia's library
@model Charging begin
    resistance = 2.0
    source = ConstantVoltage(V = 1)
    r = Resistor(R = resistance)
    c = Capacitor(C = 0.5)
    ground = Ground()
    @equations begin
        connect(source.p, r.p)
        connect(r.n, c.p)
        connect(c.n, source.n)
        connect(c.n, ground.p)
    end
end
result = simulate(Charging, 1)
plot(result, "c.v")
`;

const ENGEE = `@engeemodel Cooling begin
    @parameters begin
        tau = 500, [unit = "ms", description = "Time constant"]
    end
    @variables begin
        x = 1
    end
    @equations begin
        tau*der(x) ~ -x
    end
end
`;

const LAGRANGIAN = `lagrangian Swing
  parameter Real mass = 1;
  parameter Real stiffness = 1;
  coordinate Real q(start = 1);
energy
  kinetic mass*der(q)^2/2;
  potential stiffness*q^2/2;
  force 0*time on q;
end Swing;`;

const BOND_GRAPH = `bondgraph Lag
  parameter Real drive = 1;
  Se push(e = drive);
  R loss(R = 1);
  C store(C = 1);
  J1 series;
bonds
  push -> series;
  series -> loss, store;
end Lag;`;

const KEYWORD = "rgb(52, 82, 212)";
const TYPE = "rgb(11, 114, 133)";
const STRING = "rgb(43, 122, 61)";
const COMMENT = "rgb(104, 112, 137)";

const inFile = (path: string, text: string) => ({ files: [{ path, text }] });
const suggestion = (page: Page, name: string) =>
  page.locator(".suggest-widget .label-name").getByText(name, { exact: true }).first();

async function expectColour(page: Page, word: string | RegExp, colour: string) {
  const token = page.locator(".editor .view-line span span").getByText(word, { exact: true }).first();
  await expect(token).toHaveCSS("color", colour);
}

test("pasted text changes the tab's language, and is highlighted and run in it", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.paste(MODIA);
  await expect(orrery.button("Test.jl")).toBeVisible();
  await orrery.expectValue("c.v", 1 - Math.exp(-1));
  await expectColour(page, "@model", KEYWORD);
  await expectColour(page, /^#\sA\scircuit/, COMMENT);
  await orrery.enter("Value of resistance", "1");
  await orrery.expectValue("c.v", 1 - Math.exp(-2));

  await orrery.paste(ENGEE);
  await expect(orrery.button("Test.ngpc")).toBeVisible();
  await orrery.expectValue("x", Math.exp(-2));
  await expectColour(page, "@parameters", KEYWORD);
  await expectColour(page, '"ms"', STRING);
  await expect(orrery.field("Value of tau")).toHaveValue("500");
  await orrery.enter("Value of tau", "250");
  await orrery.expectValue("x", Math.exp(-4));

  await orrery.paste(DECAY);
  await expect(orrery.button("Test.mo")).toBeVisible();
  await orrery.expectValue("x", Math.exp(-1));
});

test("Modia's models, modifiers and ports are completed", async ({ orrery, page }) => {
  await orrery.open("", inFile("Test.jl", MODIA));
  await orrery.goTo(7, "    ground = Ground()".length);
  await page.keyboard.type("\ncoil = Induc", { delay: 30 });
  await suggestion(page, "Inductor").click();
  await page.keyboard.type("(", { delay: 30 });
  await expect(suggestion(page, "L")).toBeVisible();
  await page.keyboard.press("Escape");
  await orrery.goTo(9, "    @equations begin".length);
  await page.keyboard.type("\nconnect(coil.", { delay: 30 });
  await expect(suggestion(page, "p")).toBeVisible();
});

test("Engee's sections and names are completed", async ({ orrery, page }) => {
  await orrery.open("", inFile("Test.ngpc", ENGEE));
  await orrery.goTo(9, "        tau*der(x) ~ -x".length);
  await page.keyboard.type("*ta", { delay: 30 });
  await expect(suggestion(page, "tau")).toBeVisible();
  await page.keyboard.press("Escape");
  await orrery.goTo(4, "    end".length);
  await page.keyboard.type("\n@inter", { delay: 30 });
  await suggestion(page, "intermediates").click();
  await expect(orrery.code).toContainText("@intermediates");
});

test("mistakes are marked in the user's own spelling, with a quick fix", async ({ orrery, page }) => {
  await page.goto(await orrery.linkTo("", inFile("Test.ngpc", ENGEE.replace(" ~ ", " = "))));
  await expect(orrery.problems).toContainText("an equation is written with '~' here");
  await orrery.button("Test.ngpc:9").click();
  await expect(page.locator(".squiggly-error")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.locator(".action-widget").first()).toContainText("~");
  await page.keyboard.press("Enter");
  await orrery.expectValue("x", Math.exp(-2));

  await orrery.paste(MODIA.replace("R = resistance", "R = resistence"));
  await expect(orrery.problems).toContainText("did you mean 'resistance'");
  await expect(orrery.button("Test.jl:5")).toBeVisible();
});

test("rename and Format work in Modia", async ({ orrery, page }) => {
  await orrery.open("", inFile("Test.jl", MODIA.replace("        connect(r.n", "connect(r.n")));
  await orrery.button("Format").click();
  await expect(orrery.code.locator(".view-line", { hasText: "connect(r.n" })).toHaveText(/^\s{8}connect/);
  await orrery.goTo(6, "    ".length);
  await page.keyboard.press("F2");
  await page.locator(".rename-input").fill("store");
  await page.keyboard.press("Enter");
  await expect(orrery.code).toContainText('"store.v"');
  await orrery.expectValue("store.v", 1 - Math.exp(-1));
});

test("Show as Modelica gives classes that run the same, and Show as Modia does the reverse", async ({ orrery }) => {
  await orrery.open("", inFile("Test.jl", MODIA));
  await orrery.menu("File options", "Show as Modelica");
  await expect(orrery.field("Translation")).toHaveValue(/connector Pin.*extends OnePort;.*connect\(r\.n, c\.p\);/s);
  await orrery.button("Open as a new workspace").click();
  await expect(orrery.button("Test.mo")).toBeVisible();
  await orrery.expectValue("c.v", 1 - Math.exp(-1));

  await orrery.open(DECAY);
  await orrery.menu("File options", "Show as Modia");
  await expect(orrery.field("Translation")).toHaveValue(/@model Decay begin.*der\(x\) = -k\*x/s);
  await orrery.button("Open as a new workspace").click();
  await expect(orrery.button("Test.jl")).toBeVisible();
  await orrery.expectValue("x", Math.exp(-1));
});

test("a Lagrangian is highlighted, completed and tuned", async ({ orrery, page }) => {
  await orrery.open(LAGRANGIAN);
  for (const word of ["lagrangian", "coordinate", "energy", "kinetic", "on"]) await expectColour(page, word, KEYWORD);
  await orrery.expectValue("q", Math.cos(1));
  await orrery.enter("Value of stiffness", "4");
  await orrery.expectValue("q", Math.cos(2));
  await orrery.goTo(5, "energy".length);
  await page.keyboard.type("\nkine", { delay: 30 });
  await suggestion(page, "kinetic").click();
  await page.keyboard.type(" ma", { delay: 30 });
  await expect(suggestion(page, "mass")).toBeVisible();
});

test("a bond graph is highlighted, completed and tuned", async ({ orrery, page }) => {
  await orrery.open(BOND_GRAPH);
  await expectColour(page, "bonds", KEYWORD);
  await expectColour(page, "J1", TYPE);
  await orrery.enter("Value of drive", "2");
  await orrery.expectValue("store.q", 2 * (1 - Math.exp(-1)));
  await orrery.goTo(6, "  J1 series;".length);
  await page.keyboard.type("\nGY motor(", { delay: 30 });
  await expect(suggestion(page, "r")).toBeVisible();
  await page.keyboard.press("Escape");
  await orrery.paste(BOND_GRAPH);
  await orrery.goTo(7, "bonds".length);
  await page.keyboard.type("\nseries -> sto", { delay: 30 });
  await expect(suggestion(page, "store")).toBeVisible();
});
