import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { sandbox } from "../../wasm-bindings/tests/support.ts";
import { oldestBrowsers } from "./browsers.ts";

function buildWith(code) {
  const { folder } = sandbox({ "main.ts": code });
  const options = { write: false, rolldownOptions: { input: join(folder, "main.ts") } };
  return build({ root: folder, configFile: false, logLevel: "silent", plugins: [oldestBrowsers], build: options });
}

test("the build refuses a function that Safari 16.4 lacks, unless it is tested for", async () => {
  await expect(buildWith("console.log(Map.groupBy([], String));")).rejects.toThrow("Map.groupBy is missing");
  await expect(buildWith("document.body.showPopover();")).rejects.toThrow("showPopover");
  await expect(buildWith("document.body.showPopover?.();")).resolves.toHaveProperty("output");
});
