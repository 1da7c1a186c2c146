import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { DECAY, ROOT, sandbox } from "./support.ts";

const USE = `import { loadEngine } from "orrery";
const engine = await loadEngine();
engine.setFiles([{ path: "m.mo", text: ${JSON.stringify(DECAY)} }]);
const run = engine.compile().start();
run.advance();
const last: number | undefined = run.values(["x"])[0]?.at(-1);
console.log(last);
`;

test("the tarball gives the command, the page and a typed API, for Node and for a bundler", async () => {
  const { folder } = sandbox({
    "package.json": '{"type": "module"}',
    "m.mo": DECAY,
    "use.ts": USE,
    "index.html": '<script type="module" src="use.ts"></script>',
  });
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  // The build is there already; npm would run it again, under the other tests' feet.
  const environment = { ...process.env, ORRERY_PREBUILT: "1" };
  execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: ROOT, env: environment });
  const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

  const orrery = join(folder, "node_modules/.bin/orrery");
  expect(Number(run(orrery, "simulate", "m.mo").trim().split(",").at(-1))).toBeCloseTo(Math.exp(-2), 4);
  run(orrery, "site", "site");
  expect(readdirSync(join(folder, "site"))).toContain("index.html");

  run(join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "use.ts");
  expect(Number(run(process.execPath, "use.js"))).toBeCloseTo(Math.exp(-2), 4);

  await build({ root: folder, configFile: false, logLevel: "error" });
  expect(readdirSync(join(folder, "dist/assets"))).toContainEqual(expect.stringMatching(/^engine.*\.wasm$/));
});
