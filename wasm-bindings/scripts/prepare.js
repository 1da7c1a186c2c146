// npm runs this to make a tarball and to install from git, which need the build, but also whenever it installs a
// checkout's own dependencies, which does not.
import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { ROOT } from "./shell.js";

const packing = ["pack", "publish"].includes(process.env.npm_command ?? "");
const fromElsewhere = relative(ROOT, realpathSync(process.env.INIT_CWD ?? ROOT)).startsWith("..");
if ((packing || fromElsewhere) && !process.env.ORRERY_PREBUILT) await import("./build.js");
