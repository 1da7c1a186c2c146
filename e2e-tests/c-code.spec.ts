// A model's own C code in the page.
import { DECAY } from "./support/models.ts";
import { command, expect, test } from "./support/orrery.ts";
import { writeFolder } from "./support/packages.ts";
import { serve } from "./support/site.js";

/** x = exp(−k t), but the C code never returns if k exceeds 5. */
const OWN = `model Own
  function rate
    input Real k, x;
    output Real y;
  external "C" annotation(Include = "#include <rate.c>");
  end rate;
  parameter Real k(min = 0, max = 10) = 1;
  Real x(start = 1, fixed = true);
equation
  der(x) = rate(k, x);
end Own;`;
const RATE = "double rate(double k, double x) { volatile double held = k; while (held > 5); return -k*x; }";

const compilerRequests = ({ requests }) => requests.filter((path) => path.includes("clang"));

test("the compiler is fetched once and only when needed, and Stop ends C code", async ({ orrery, page, site }) => {
  site.requests.length = 0;
  await orrery.open(DECAY);
  expect(compilerRequests(site)).toEqual([]);

  const files = [
    { path: "Own.mo", text: OWN },
    { path: "rate.c", text: RATE },
  ];
  await page.goto(await orrery.linkTo("", { name: "Own", files }));
  await expect(page.getByRole("progressbar", { name: /Fetching the C compiler/ })).toBeVisible();
  await orrery.finished();
  await orrery.expectValue("x", Math.exp(-1));
  await expect(page.getByText("Fetching the C compiler")).toBeHidden();

  await orrery.field("k").fill("6");
  await orrery.button("Stop").click();
  await orrery.finished("stopped");
  await orrery.field("k").fill("2");
  await orrery.expectValue("x", Math.exp(-2));

  await orrery.saved();
  site.requests.length = 0;
  await page.reload();
  await orrery.expectValue("x", Math.exp(-2));
  expect(compilerRequests(site)).toEqual([]);
});

test("a compiler that cannot be fetched is an error that says so", async ({ orrery, page, context }) => {
  await context.route("**/llvm.core.wasm.bin", (route) => route.abort());
  await page.goto(await orrery.linkTo(OWN.replace("#include <rate.c>", RATE)));
  await orrery.finished("failed");
  await expect(page.getByText("the C compiler could not be fetched")).toBeVisible();
});

test("a site's libraries are compiled ahead, for the page and for a sandboxed embed", async ({
  orrery,
  page,
}, info) => {
  const library = writeFolder(info.outputPath("library"), {
    "Lab/package.mo": `package Lab
      function broken output Real y; external "C" annotation(Include = "not C"); end broken;
      ${OWN}
    end Lab;`,
    "Lab/Resources/Include/rate.c": RATE,
  });
  command("site", info.outputPath("site"), "--library", `${library}/Lab`);
  const site = await serve(info.outputPath("site"));
  try {
    orrery.url = site.url;
    const mine = "model Mine extends Lab.Own(k = 2); end Mine;";
    await orrery.open(mine);
    await orrery.expectValue("x", Math.exp(-2));

    const link = (await orrery.linkTo(mine)).replace("#", "?embed=plots#");
    await page.goto(`${site.url}libraries/index.json`);
    await page.setContent(`<iframe sandbox="allow-scripts" src="${link}" width="600" height="520"></iframe>`);
    await expect(page.frameLocator("iframe").getByText("0.135")).toBeVisible();
    expect(compilerRequests(site)).toEqual([]);
  } finally {
    site.close();
  }
});
