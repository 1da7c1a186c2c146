// npm test [-- CHECK…]: every check, or those named. A failure does not hide the checks after it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, output, ROOT, stop } from "./shell.js";
import { buildBindings, buildDeclarations, buildEngine, buildPage, buildPreset, JOBS } from "./steps.js";
import { tidy } from "./tidy.js";
import { BROWSER, BUILD_TOOLS, LINTERS, requireTools } from "./tools.js";

const TYPESCRIPT_PROJECTS = [".", "web"];

/** @returns {string[]} */
function cppFiles() {
  const listed = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.cpp", "*.h");
  const files = listed.split("\0").filter((file) => file !== "" && existsSync(join(ROOT, file)));
  return files.length > 0 ? files : stop("The checks need a git checkout.");
}

/** @returns {Promise<true>} */
async function buildProduct() {
  buildEngine();
  await buildBindings();
  buildDeclarations();
  buildPage();
  return true;
}

/**
 * The executors' tests, which natively see only the interpreter, on generated WebAssembly.
 * @returns {boolean}
 */
function testExecutor() {
  const folder = buildPreset("wasm");
  const built = attempt("ninja", "-C", folder, "-j", JOBS, "executor_test");
  return built && attempt(process.execPath, join(folder, "executor_test.cjs"), "--gtest_brief=1");
}

/** @returns {boolean} */
function testEngine() {
  buildPreset("check");
  return attempt("ctest", "--test-dir", "build/check", "--output-on-failure", "--no-tests=error", "--parallel", JOBS);
}

/** @type {Record<string, () => boolean | Promise<boolean>>} */
const CHECKS = {
  format: () => attempt("clang-format", "--dry-run", "--Werror", ...cppFiles()),
  biome: () => attempt("biome", "ci", "--error-on-warnings"),
  types: () => TYPESCRIPT_PROJECTS.map((project) => attempt("tsc", "--project", project)).every(Boolean),
  api: async () => (await buildProduct()) && attempt("vitest", "run"),
  page: async () => (await buildProduct()) && attempt("playwright", "test", "--config", "e2e-tests"),
  executor: testExecutor,
  engine: testEngine,
  tidy,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
const checks = names.map((name) => ({
  name,
  check: CHECKS[name] ?? stop(`There is no check "${name}". The checks are ${Object.keys(CHECKS).join(", ")}.`),
}));
requireTools({ ...BUILD_TOOLS, ...LINTERS, ...BROWSER });

const summary = [];
for (const { name, check } of checks) {
  console.log(`\n== ${name}`);
  const began = performance.now();
  const passed = await check();
  if (!passed) process.exitCode = 1;
  summary.push(`${passed ? "passed" : "FAILED"}  ${name} (${Math.round((performance.now() - began) / 1000)} s)`);
}
console.log(`\n${summary.join("\n")}`);
