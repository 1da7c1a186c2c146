// npm start [-- --port N]
import { run } from "./shell.js";
import { buildBindings, buildEngine, buildPage, COMMAND } from "./steps.js";
import { BUILD_TOOLS, requireTools } from "./tools.js";

requireTools(BUILD_TOOLS);
buildEngine();
await buildBindings();
await buildPage();
run(process.execPath, COMMAND, "serve", ...process.argv.slice(2));
