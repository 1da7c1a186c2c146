import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineWith, lastValue, ROOT } from "./support.ts";

test("a ball of the cradle that is pulled aside and let go sends the last one as high", async () => {
  const engine = await engineWith(readFileSync(join(ROOT, "examples/mechanics/NewtonsCradle.mo"), "utf8"));
  const live = engine.compile("NewtonsCradle", { lifted: "0" }, { live: true }).live();
  const first = live.scene().shapes.findIndex(({ path }) => path.startsWith("contact.sphereShape[1]."));
  expect(live.grab(first, [-0.101, -0.25, 0])).toBe(true);
  live.drag([-0.2, -0.23, 0]);
  live.advance(2);
  const pulled = lastValue(live, "pendulum[1].pivot.phi");
  expect(pulled).toBeLessThan(-0.3);
  live.release();
  // Half a period, and four impacts that each hand on 99.75 % of the speed.
  live.advance(2.507);
  expect(lastValue(live, "pendulum[5].pivot.phi") / -pulled).toBeCloseTo(0.99, 2);
  expect(lastValue(live, "pendulum[1].pivot.phi")).toBeCloseTo(0, 2);
});
