// The steps that build the product. Each does nothing much when its inputs have not changed.
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { buildCCompiler } from "./clang.js";
import { attempt, ROOT, run, stop } from "./shell.js";
import { sourceZip } from "./source.js";

const DIST = join(ROOT, "wasm-bindings/dist");
export const COMMAND = join(DIST, "orrery.js");
export const JOBS = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());

/**
 * Configures and builds one of CMakePresets.json.
 * @param {string} preset
 * @returns {string} Its build folder.
 */
export function buildPreset(preset) {
  const folder = join(ROOT, "build", preset);
  const configure = ["--preset", preset, "--log-level=WARNING"];
  if (preset.startsWith("wasm")) run("emcmake", "cmake", ...configure);
  else run("cmake", ...configure);
  if (attempt("ninja", "-C", folder, "-j", JOBS, "-k", "0")) return folder;

  // Two files of one folder may each have a private helper of the same name, and then cannot compile as one.
  const { stdout } = spawnSync("ninja", ["-C", folder, "-j", JOBS, "-k", "0"], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const failed = [...stdout.matchAll(/^FAILED: .*?unity_(\w+)_cxx/gm)].map(([, name]) => name);
  if (failed.length === 0) stop(`The ${preset} build failed.`);
  console.log(`Compiling file by file: ${failed.join(", ")}`);
  const [, earlier] = /^ORRERY_SEPARATE:\w+=(.*)/m.exec(readFileSync(join(folder, "CMakeCache.txt"), "utf8")) ?? [];
  run("cmake", folder, "--log-level=WARNING", `-DORRERY_SEPARATE=${[earlier, ...failed].join(";")}`);
  run("ninja", "-C", folder, "-j", JOBS);
  return folder;
}

/**
 * @param {boolean} [quick] Whether to compile file by file, which is quicker after a small edit.
 * @returns {void}
 */
export function buildEngine(quick = false) {
  const preset = quick ? "wasm-quick" : "wasm";
  const folder = buildPreset(preset);
  mkdirSync(DIST, { recursive: true });
  for (const name of ["engine.js", "engine.wasm", "engine-licences.txt"]) {
    const [from, to] = [join(folder, name), join(DIST, name)];
    if (!existsSync(to) || !readFileSync(from).equals(readFileSync(to))) copyFileSync(from, to);
  }
}

/**
 * An import of one of Node's modules loads all of its parts, which takes longer than the command's own code.
 * @type {import("esbuild").Plugin}
 */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "builtin" }));
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

/**
 * Bundles the command and the API beside the engine.
 * @returns {Promise<void>}
 */
export async function buildBindings() {
  const { build } = await import("esbuild");
  for (const name of readdirSync(DIST)) if (name.startsWith("chunk-")) rmSync(join(DIST, name));
  /** @type {import("esbuild").BuildOptions} */
  const common = { absWorkingDir: ROOT, outdir: DIST, bundle: true, format: "esm", target: "es2023" };
  const command = { orrery: "wasm-bindings/command/start.ts" };
  await build({
    ...common,
    entryPoints: command,
    platform: "node",
    splitting: true,
    chunkNames: "chunk-[hash]",
    plugins: [lazyBuiltins],
  });
  await build({ ...common, entryPoints: { index: "wasm-bindings/api/index.ts" }, platform: "neutral" });
  await buildCCompiler();
}

/** @returns {void} */
export function buildDeclarations() {
  run("tsc", "--project", "wasm-bindings/tsconfig.declarations.json");
}

/**
 * When a file, or anything in a folder other than build output, last changed.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isDirectory()) return status?.mtimeMs ?? 0;
  const names = readdirSync(path).filter((name) => name !== "dist" && name !== "node_modules");
  return Math.max(status.mtimeMs, ...names.map((name) => lastChange(join(path, name))));
}

/**
 * The notices, then the licence of each work that they name.
 * @returns {string}
 */
function thirdPartyNotices() {
  const notices = readFileSync(join(ROOT, "THIRD-PARTY-NOTICES.md"), "utf8");
  const packages = notices.slice(notices.lastIndexOf("\n## ")).matchAll(/`([^`]+)`/g);
  const licences = [...packages].flatMap(([, name = ""]) => {
    const folder = join(ROOT, "node_modules", name);
    const files = readdirSync(folder).filter((file) => /licen[cs]e|notices/i.test(file));
    return files.map((file) => `\n\n======== ${name}/${file}\n\n${readFileSync(join(folder, file), "utf8")}`);
  });
  return notices + readFileSync(join(DIST, "engine-licences.txt"), "utf8") + licences.join("");
}

/** @returns {Promise<void>} */
export async function buildPage() {
  const inputs = [
    "web",
    "examples",
    "wasm-bindings",
    "wasm-bindings/dist/engine.wasm",
    "package-lock.json",
    "THIRD-PARTY-NOTICES.md",
  ];
  const changed = Math.max(...inputs.map((input) => lastChange(join(ROOT, input))));
  const notices = join(ROOT, "web/dist/third-party-notices.txt");
  if (changed < lastChange(notices)) return;
  run("vite", "build", "web", "--logLevel", "warn");
  await buildCCompiler();
  writeFileSync(join(ROOT, "web/dist/orrery-source.zip"), await sourceZip());
  writeFileSync(notices, thirdPartyNotices());
}
