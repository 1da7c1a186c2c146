// npm run build [-- --quick] [-- --no-page]
import { parseArgs } from "node:util";
import { buildBindings, buildDeclarations, buildEngine, buildPage } from "./steps.js";
import { BUILD_TOOLS, requireTools } from "./tools.js";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, "no-page": { type: "boolean" } } });
requireTools(BUILD_TOOLS);
buildEngine(values.quick);
await buildBindings();
buildDeclarations();
if (!values["no-page"]) await buildPage();
