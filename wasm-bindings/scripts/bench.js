// npm run bench [-- NAME…]
import { run } from "./shell.js";
import { buildBindings, buildEngine, buildPage } from "./steps.js";
import { BROWSER, BUILD_TOOLS, requireTools } from "./tools.js";

requireTools({ ...BUILD_TOOLS, ...BROWSER });
buildEngine();
await buildBindings();
await buildPage();
run(process.execPath, "engine/bench/bench.js", ...process.argv.slice(2));
