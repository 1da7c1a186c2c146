// npm test [-- CHECK…]: every check, or those named. A failure does not hide the checks after it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { attempt, output, ROOT, stop } from "./shell.js";
import { buildBindings, buildDeclarations, buildEngine, buildPage, buildPreset, JOBS } from "./steps.js";
import { tidy } from "./tidy.js";
import { BROWSER, BUILD_TOOLS, CMAKE, LINTERS, provideTools, requireTools } from "./tools.js";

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
  await buildPage();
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

/** These need no npm package, no Emscripten and no browser. */
const NATIVE_CHECKS = ["format", "engine", "tidy"];

/**
 * Runs checks in a process that takes only the time that the others leave, as when they wait for the network.
 * @param {string[]} names
 * @returns {() => Promise<void>} Waits for them, and prints what they printed.
 */
function startInBackground(names) {
  mkdirSync(join(ROOT, "build"), { recursive: true });
  const log = join(ROOT, "build/native-checks.log");
  console.log(`Checking ${names.join(", ")} in the background; see ${log}`);
  const file = openSync(log, "w");
  const child = spawn(process.execPath, [import.meta.filename, ...names], { stdio: ["ignore", file, file] });
  setPriority(Number(child.pid), constants.priority.PRIORITY_LOW);
  process.on("exit", () => child.kill());
  const ended = once(child, "exit");
  return async () => {
    const [status] = await ended;
    console.log(readFileSync(log, "utf8"));
    if (status !== 0) process.exitCode = 1;
  };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
const unknown = names.find((name) => !(name in CHECKS));
if (unknown) stop(`There is no check "${unknown}". The checks are ${Object.keys(CHECKS).join(", ")}.`);
const native = names.filter((name) => NATIVE_CHECKS.includes(name));
const others = names.filter((name) => !NATIVE_CHECKS.includes(name));

const missing = provideTools({ ...CMAKE, ...(native.length > 0 ? LINTERS : {}) });
const both = native.length > 0 && others.length > 0;
const finishBackground = both && missing.length === 0 ? startInBackground(native) : undefined;
requireTools(others.length > 0 ? { ...BUILD_TOOLS, ...BROWSER } : {}, missing);

const summary = [];
for (const name of finishBackground ? others : names) {
  console.log(`\n== ${name}`);
  const began = performance.now();
  const passed = await CHECKS[name]?.();
  if (!passed) process.exitCode = 1;
  summary.push(`${passed ? "passed" : "FAILED"}  ${name} (${Math.round((performance.now() - began) / 1000)} s)`);
  console.log(summary.at(-1));
}
await finishBackground?.();
console.log(summary.join("\n"));
