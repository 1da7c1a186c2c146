import { DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";

/** x = a exp(−k t), but it never gets to its first row if a k exceeds 5. */
const STICKY = `model Sticky
  function spin
    input Real u;
    output Real y = 0;
  algorithm
    while u > 5 and y < 2 loop
      y := sin(y + u);
    end while;
  end spin;
  parameter Real k(min = 0, max = 10) = 1, a(min = 0, max = 10) = 1;
  Real x(start = a, fixed = true);
equation
  der(x) = -k*x + spin(a*k + 1e-9*x);
end Sticky;`;

const OUTDATED = "From before the last change";

async function stop(orrery) {
  await orrery.button("Stop").click();
  await orrery.finished("stopped");
}

test("curves that Stop leaves behind are marked until they hold again", async ({ orrery, page }) => {
  await orrery.open(STICKY);
  await orrery.field("k").fill("6");
  await stop(orrery);
  await expect(page.getByText(OUTDATED)).toBeVisible();
  await expect(page.locator(".chart canvas")).toHaveCSS("opacity", "0.4");
  await orrery.field("k").fill("2");
  await orrery.expectValue("x", Math.exp(-2));
  await expect(page.getByText(OUTDATED)).toBeHidden();
});

test("curves of an earlier text are marked", async ({ orrery, page }) => {
  await orrery.open(DECAY);
  await orrery.paste(DECAY.replace("-k*x", "-k*"));
  await expect(page.getByText(OUTDATED)).toBeVisible();
  await orrery.paste(DECAY);
  await expect(page.getByText(OUTDATED)).toBeHidden();
});

test("Stop during a sweep leaves no member of the earlier family", async ({ orrery, page }) => {
  await orrery.open(STICKY, { view: { sweep: { parameter: "k", from: 2, to: 4, runs: 3 } } });
  await orrery.expectValue("k = 4", Math.exp(-4));
  await orrery.field("a").fill("2");
  await stop(orrery);
  await orrery.expectValue("x", 2 * Math.exp(-1));
  await orrery.expectValue("k = 2", 2 * Math.exp(-2));
  await expect(page.locator(".legend li")).toHaveCount(2);
});

test("after Stop has ended the worker, a legend gives no value that it lacks, and a pin is made again", async ({
  orrery,
}) => {
  await orrery.open(STICKY, { parameters: { k: "2" } });
  await orrery.button("Pin this run").click();
  await orrery.field("k").fill("3");
  await orrery.expectValue("x", Math.exp(-3));
  await orrery.field("k").fill("6");
  await stop(orrery);
  await orrery.tab("Variables");
  await orrery.field("x").uncheck();
  await orrery.field("der(x)").check();
  await orrery.expectValue("k = 2", -2 * Math.exp(-2));
  await expect(orrery.legend("der(x)")).toHaveText("–");
  await orrery.finished("stopped");
});
