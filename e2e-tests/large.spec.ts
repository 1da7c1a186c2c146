// With large inputs, the page does the work of what is shown or changed. Work is counted here, and timed in bench/.
import { cascade, ladder } from "./support/large.js";
import { expect, test } from "./support/orrery.ts";

/** Keeps the calls that the page makes to its engines. */
async function recordCalls(page) {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.calls = [];
    Worker.prototype.postMessage = function (message, ...rest) {
      if (typeof message?.method === "string") window.calls.push(message);
      postMessage.call(this, message, ...rest);
    };
  });
  return (method: string) =>
    page.evaluate((name) => window.calls.filter((call) => call.method === name).map(({ args }) => args), method);
}

const scrollToEnd = (page, last) =>
  expect(async () => {
    await page.locator(".controls .scroll").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect(last).toBeVisible({ timeout: 500 });
  }).toPass();

test("long lists grow as they are scrolled, and any parameter can be found", async ({ orrery, page }) => {
  const callsOf = await recordCalls(page);
  await orrery.open(cascade(1500));
  await expect(page.locator(".parameter")).toHaveCount(50);
  await orrery.enter("Value of a1", "2");
  await orrery.expectValue("h1", Math.exp(-2));
  const [, , , columns] = (await callsOf("begin")).at(-1);
  expect(columns.length).toBeLessThan(70);

  await orrery.field("Find a parameter").fill("tank 299");
  await expect(page.locator(".parameter .name")).toHaveText(["a299"]);
  await orrery.field("Find a parameter").fill("");
  await scrollToEnd(page, orrery.field("Value of a300"));

  await orrery.tab("Variables");
  await expect(page.locator(".variable")).toHaveCount(75);
  await scrollToEnd(page, orrery.field("q300"));
  await orrery.field("Find a variable").fill("Level");
  await scrollToEnd(page, orrery.field("h300"));
});

test("an edit sends the engines only its own file, and the caret asks for one outline", async ({ orrery, page }) => {
  const callsOf = await recordCalls(page);
  const files = [
    { path: "M.mo", text: "model M\n  Real y = P.k*time\n  ;\nend M;" },
    { path: "P.mo", text: "package P constant Real k = 3; end P;" },
  ];
  await orrery.open("", { files });
  await orrery.goTo(3);
  await page.keyboard.type("+ 1");
  await orrery.expectValue("y", 4);
  const sent = (await callsOf("setFiles")).map(([given]) => given.filter(Boolean).map(({ path }) => path));
  // Once to the engine that simulates, and once to the editor's.
  expect(sent.filter((paths) => paths.includes("P.mo"))).toHaveLength(2);

  const outlines = async () => (await callsOf("ask")).filter(([question]) => question === "outline").length;
  await page.keyboard.press("ArrowUp");
  const before = await outlines();
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  expect(await outlines()).toBe(before);
});

test("a long chain is laid out to fit the pane, and shows its values wherever one looks", async ({ orrery, page }) => {
  await orrery.open(ladder(150, { placed: false }), { view: { source: "diagram" } });
  const { width, height } = await page.locator(".icons").boundingBox();
  expect(width / height).toBeGreaterThan(0.5);
  expect(width / height).toBeLessThan(2.5);

  await orrery.open(ladder(450), { view: { source: "diagram" } });
  const last = page.locator(".values [data-name='r149.n.v']");
  await expect(page.locator(".values text")).toHaveCount(100);
  await expect(last).toHaveCount(0);
  await page.locator("[aria-label^='r149,']").hover();
  await page.mouse.wheel(0, -1500);
  await expect(last).toContainText("V");
});

test("a part that is let go stays there until the engine has moved it", async ({ orrery, page }) => {
  await orrery.open(ladder(9), { view: { source: "diagram" } });
  const part = page.locator("[aria-label^='r2,'] rect");
  const { x, y, width, height } = await part.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - height / 2, { steps: 3 });
  await expect(part).toHaveAttribute("transform", "translate(0 -20)");
  const heights = await part.evaluateHandle((rect) => {
    const seen = new Set();
    const look = () => seen.add(Math.round(rect.getBoundingClientRect().y));
    new MutationObserver(look).observe(rect, { attributes: true });
    return look();
  });
  await page.mouse.up();
  await expect(part).not.toHaveAttribute("transform");
  expect(await heights.evaluate((seen) => seen.size)).toBe(1);
});
