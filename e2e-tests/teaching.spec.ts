import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { decodeLink, encodeLink } from "../wasm-bindings/workspace/link.ts";
import { command, expect, test } from "./support/orrery.ts";
import { BUILT_PAGE, ROOT, serve } from "./support/site.js";

const decay = (equations: string) => `model Decay
  parameter Real k(min = 0, max = 4) = 1;
  Real x(start = 1, fixed = true);
equation
${equations}
  annotation(experiment(StopTime = 2));
end Decay;
`;
const RIGHT = decay("der(x) = -k*x;");
const SOLUTION = decay("// begin solution\nder(x) = -k*x;\n// start: der(x) = 0;\n// end solution");
const SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><rect width="30" height="20"/></svg>';

async function openLesson({ page, url }, lesson: string, others: Record<string, string> = { "Decay.mo": RIGHT }) {
  const files = Object.entries({ "lesson.md": lesson, ...others }).map(([path, text]) => ({ path, text }));
  await page.goto(`${url}#${await encodeLink({ name: "Notes", files, view: { source: "lesson" } })}`);
}

async function linkIn(page) {
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#v/);
  return field.inputValue();
}

test("a lecturer sets homework, a student fails, mends and hands in, and the lecturer marks it", async ({
  orrery,
  page,
  stranger,
}) => {
  await orrery.open(SOLUTION);
  await orrery.menu("Workspace", "Add a lesson");
  await orrery.field("Text of the lesson").fill("# Decay\n\nWrite $\\dot x = -kx$.\n");
  await expect(page.locator(".notes .katex")).toBeVisible();
  await orrery.menu("Insert this view", "Listing of Test.mo");
  await orrery.menu("Insert this view", "Chart: x");
  await expect(page.getByRole("img", { name: "Chart of x" })).toBeVisible();
  await orrery.button("Insert a task").click();
  await orrery.button("Add from my solution").click();
  await expect(page.getByRole("img", { name: "Met" })).toHaveCount(1);
  await orrery.field("Kind of check").selectOption("value at a time");
  await orrery.field("Time to check").fill("1");
  await orrery.field("Other parameters").fill("k = 3");
  await orrery.field("Hidden").check();
  await orrery.button("Add from my solution").click();
  await expect(orrery.field("Text of the lesson")).toHaveValue(/hidden: x at 1 = 0\.04978\d* within 1% with k = 3/);
  await expect(page.getByRole("img", { name: "Met" })).toHaveCount(2);

  await orrery.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("leaves out 1 hidden check");
  const link = await linkIn(page);
  expect(JSON.stringify(await decodeLink(link))).not.toMatch(/-k\*x|k = 3/);
  await orrery.button("Close").click();

  const student = await stranger(link);
  const task = student.page.getByRole("region", { name: "Task 1" });
  await expect(task).toContainText("leaves the band at 0.03333 s");
  await expect(task.locator("path.band")).toBeVisible();
  await expect(task).toContainText("Marking adds 1 hidden check");
  await student.field("Test.mo").fill(RIGHT);
  await expect(task).toHaveAttribute("data-state", "met");
  await student.button("Hand in").click();
  await student.field("Your name").fill("=1+1 <b>A</b>");
  const handedIn = await linkIn(student.page);
  const zip = await student.download(() => student.button("Download as a zip").click());

  await orrery.button("Mark").click();
  // Each turn is so slow that the engine's own limit on turns is never reached.
  const spin = `function spin input Real t; output Real y = 0; algorithm while t > 1 loop ${"y := sin(y + t);".repeat(200)} end while; end spin;`;
  await orrery.drop(
    {
      "endless.mo": spin + decay("der(x) = spin(time);"),
      "right.zip": zip.bytes,
      "hard.mo": decay("der(x) = -x;"),
      "early.mo": decay('der(x) = -k*x; when time > 1.9 then terminate("<img src=x>"); end when;'),
    },
    "dialog",
  );
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), `Here is mine: ${handedIn}\nRegards`);
  await orrery.field("Links").press("ControlOrMeta+v");
  await expect(page.locator(".marks tbody tr")).toHaveText([
    /^endless\.mo00.*did not end within 5 s/,
    "right.zip11",
    /^hard\.mo00.*with k = 3, but it is 0\.3678/,
    /^early\.mo00.*ended at 1\.9 s/,
    "=1+1 <b>A</b>11",
  ]);
  const csv = await orrery.download(() => orrery.button("Save as CSV").click());
  expect(csv.bytes.toString()).toContain(`"'=1+1 <b>A</b>",1,1,1,`);
  const [tab] = await Promise.all([page.context().waitForEvent("page"), orrery.button("right.zip").click()]);
  await expect(tab.getByLabel("Test.mo", { exact: true })).toHaveValue(RIGHT);
});

test("a copy that already solves a task is held back", async ({ orrery, page }) => {
  await openLesson(orrery, "```task Decay\nmodel: Decay\nstop: 1\nhidden: x = 0.3679\n```");
  await orrery.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("already solves Decay");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveCount(0);
});

test("a measure in the text has its own unit", async ({ orrery, page }) => {
  const text = "model Room Modelica.Units.SI.Temperature T = 293.15 + time; end Room;";
  await openLesson(orrery, "::model Room\n\n{{mean of T}}, {{rms of T}}, {{peak time of T}}", { "Room.mo": text });
  await expect(page.locator(".computed")).toHaveText(["20.5 °C", "294 K", "1 s"]);
});

test("figures run when in view, follow their own sliders, and are all printed", async ({ orrery, page }) => {
  const filler = "A line.\n\n".repeat(40);
  await openLesson(
    orrery,
    `::slider k\n\nLeft: {{x at 1}}\n\n---\n\n::model Decay to 1 with k = 2\n\nOther: {{x}}\n\n${filler}::chart x`,
  );
  await expect(page.locator(".computed")).toHaveText(["0.368", "0.135"]);
  await page.getByRole("slider", { name: "k" }).fill("3");
  await expect(page.locator(".computed")).toHaveText(["0.0498", "0.135"]);
  await expect(page.locator(".figure .curve")).toHaveCount(0);

  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", String(document.querySelectorAll(".curve").length));
  });
  await orrery.button("Print").click();
  await expect(page.locator("body")).toHaveAttribute("data-printed", "1");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("banner")).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeGreaterThan(1000);
  await page.emulateMedia({ media: "screen" });

  await orrery.button("Slides").click();
  await expect(page.locator(".slide")).toContainText("Left: 0.0498");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".slide")).toContainText("Other: 0.135");
  await page.keyboard.press("Escape");
  await expect(page.locator("article.notes")).toContainText("Left:");
});

test("hostile text in a lesson stays text, and nothing is fetched", async ({ orrery, page }) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script><style>*{display:none}</style>";
  const lesson = [
    `# ${markup}`,
    markup,
    "[a](javascript:alert(3)) ![far](https://example.org/a.png) ![near](square.svg) $5 or $6",
    "$\\href{javascript:alert(4)}{b} \\includegraphics{https://example.org/b.png}$",
    `::chart x as "${markup}", k`,
    `::nothing ${markup}`,
    `\`\`\`task ${markup}\nask: ${markup}\nhint: ${markup}\ncheck: answer = 1\n\`\`\``,
  ];
  await openLesson(orrery, lesson.join("\n\n"), { "Decay.mo": RIGHT, "square.svg": SQUARE });
  const notes = page.locator("article.notes");
  for (const place of ["h1", ".key", ".task header", ".task label", ".task .prose"])
    await expect(notes.locator(place)).toContainText(markup);
  await expect(notes).toContainText("a [far]  $5 or $6");
  await expect(notes.locator("a, script, style")).toHaveCount(0);
  await expect(notes.locator("img")).toHaveJSProperty("naturalWidth", 30);
});

test("a model's documentation shows TeX, MathML, its own pictures and links to classes", async ({ orrery, page }) => {
  const info = String.raw`<html><p>\\(x^2\\) <math><mfrac><mi>a</mi><mi>b</mi></mfrac></math>
    <img src='modelica://Decay/Resources/square.svg'> <img src='https://example.org/a.png' alt='far'>
    <a href='modelica://Modelica.Blocks.Math.Gain'>gain</a></p></html>`;
  const text = RIGHT.replace("experiment(", `Documentation(info = "${info}"), experiment(`);
  const files = [
    { path: "Decay.mo", text },
    { path: "Resources/square.svg", text: SQUARE },
  ];
  await orrery.open(text, { files, view: { source: "lesson" } });
  await expect(page.locator(".lesson .katex")).toBeVisible();
  await expect(page.locator(".lesson p > math mfrac")).toBeVisible();
  await expect(page.locator(".lesson img")).toHaveJSProperty("naturalWidth", 30);
  await page.getByRole("link", { name: "gain" }).click();
  await expect(page.getByRole("tabpanel", { name: "Library" })).toContainText("Gain");
});

test("a package's own Markdown does not displace its model's documentation", async ({ orrery, page }) => {
  const text = RIGHT.replace("experiment(", 'Documentation(info = "About decay"), experiment(');
  await openLesson(orrery, "# How to build", { "Decay.mo": text });
  await expect(page.locator(".lesson")).toContainText("About decay");
  await orrery.field("Lesson to show").selectOption("How to build");
  await expect(page.locator(".notes h1")).toHaveText("How to build");
});

test("a dropped lesson and its picture join the workspace", async ({ orrery, page }) => {
  await orrery.open(RIGHT);
  await orrery.drop({
    "week 1.md": "\ufeff# Week 1\r\n\r\n![A](<a square.svg>)\r\n\r\n{{x at 1}}\r\n",
    "a square.svg": SQUARE,
  });
  await orrery.tab("Lesson");
  await expect(page.locator(".notes img")).toHaveJSProperty("naturalWidth", 30);
  await expect(page.locator(".computed")).toHaveText("0.368");
});

for (const id of readdirSync(join(ROOT, "examples/course")).filter((name) => name !== "index.json")) {
  test(`every figure of the lesson ${id} shows on a phone`, async ({ orrery, page }) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(`${orrery.url}#lesson=${id}`);
    await expect(page.locator(".notes h1")).toBeVisible();
    for (const part of await page.locator(".figure, .computed").all()) {
      await part.scrollIntoViewIfNeeded();
      await expect(
        part.locator("svg, canvas, input, textarea, .katex").or(part.getByText(/\d/)).first(),
      ).toBeAttached();
    }
    await expect(page.locator(".fault, .katex-error")).toHaveCount(0);
    expect(await page.locator("article.notes").evaluate((notes) => notes.scrollWidth - notes.clientWidth)).toBe(0);
  });
}

test("the gallery opens an assignment, whose typed answer is handed in", async ({ orrery, page }) => {
  await orrery.open(RIGHT);
  await orrery.button("Examples").click();
  await page.getByRole("link", { name: "Draining a tank" }).click();
  await orrery.enter("The time until the tank is empty, in s", "638,6");
  await orrery.saved();
  await page.reload();
  await expect(orrery.field("The time until the tank is empty, in s")).toHaveValue("638,6");
  await expect(page.getByRole("img", { name: "Missed" })).toHaveCount(1);
  const { violations } = await new AxeBuilder({ page }).include(".source").analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
  await orrery.button("Hand in").click();
  await orrery.field("Your name").fill("A student");
  const marks = command("mark", join(ROOT, "examples/assignments/draining"), await linkIn(page));
  expect(marks).toContain("A student,2,5,0,2,");
});

test("orrery site publishes a folder as a course, without its answers", async ({ orrery, page }, info) => {
  const folder = info.outputPath("site");
  command("site", folder, "--course", join(ROOT, "examples/assignments"));
  const published = readdirSync(join(folder, "course")).map((name) =>
    readFileSync(join(folder, "course", name), "utf8"),
  );
  expect(published).toHaveLength(8);
  expect(published.join()).not.toMatch(/hidden:|reinit\(v, -e/);
  const site = await serve(folder);
  await page.goto(`${site.url}#course`);
  await page.getByRole("link", { name: "A bouncing ball" }).click();
  await expect(orrery.field("Ball.mo")).toBeVisible();
  await page.getByRole("link", { name: "A cup of coffee" }).click();
  await expect(orrery.field("Coffee.mo")).toBeVisible();
  await page.getByRole("link", { name: "Contents" }).click();
  await expect(page.locator(".notes li")).toHaveCount(8);
  await expect(orrery.problems).toHaveCount(0);
  site.close();
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("lessons are downloaded only once one is opened, and then work offline", async ({ orrery, page }) => {
    const site = await serve(BUILT_PAGE);
    const own = readdirSync(join(BUILT_PAGE, "assets")).filter((name) => name.startsWith("lessons-"));
    try {
      orrery.url = site.url;
      await orrery.open(RIGHT);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      expect(site.requests.filter((path) => path.includes("lessons-"))).toEqual([]);
      await openLesson(orrery, "# Notes");
      const cached = (names) =>
        Promise.all(names.map((name) => caches.match(`assets/${name}`))).then((all) => all.every(Boolean));
      await expect.poll(() => page.evaluate(cached, own)).toBe(true);
    } finally {
      site.close();
    }
    await page.goto(`${site.url}#lesson=coffee`);
    await page.reload();
    await expect(page.getByRole("img", { name: "Missed" })).toHaveCount(2);
  });
});
