// The steps that build the product. Each does nothing much when its inputs have not changed.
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
import { ROOT, run } from "./shell.js";

const DIST = join(ROOT, "wasm-bindings/dist");
export const COMMAND = join(DIST, "orrery.js");
export const JOBS = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());

/**
 * @param {string} preset One of CMakePresets.json.
 * @returns {string} Its build folder.
 */
export function configurePreset(preset) {
  const configure = ["--preset", preset, "--log-level=WARNING"];
  if (preset.startsWith("wasm")) run("emcmake", "cmake", ...configure);
  else run("cmake", ...configure);
  return join(ROOT, "build", preset);
}

/**
 * @param {string} preset
 * @returns {void}
 */
export function buildPreset(preset) {
  run("cmake", "--build", configurePreset(preset), "--parallel", JOBS);
}

/**
 * @param {boolean} [quick] Whether to skip the slow optimisations of the last link.
 * @returns {void}
 */
export function buildEngine(quick = false) {
  const preset = quick ? "wasm-quick" : "wasm";
  buildPreset(preset);
  mkdirSync(DIST, { recursive: true });
  for (const name of ["engine.js", "engine.wasm", "engine-licences.txt"]) {
    const [from, to] = [join(ROOT, "build", preset, name), join(DIST, name)];
    if (!existsSync(to) || !readFileSync(from).equals(readFileSync(to))) copyFileSync(from, to);
  }
}

/**
 * Bundles the command and the API beside the engine.
 * @returns {Promise<void>}
 */
export async function buildBindings() {
  const { build } = await import("esbuild");
  for (const name of readdirSync(DIST)) if (name.startsWith("chunk-")) rmSync(join(DIST, name));
  /** @type {import("esbuild").BuildOptions} */
  const common = { absWorkingDir: ROOT, outdir: DIST, bundle: true, format: "esm", target: "es2023" };
  const command = { orrery: "wasm-bindings/command/main.ts" };
  await build({ ...common, entryPoints: command, platform: "node", splitting: true, chunkNames: "chunk-[hash]" });
  await build({ ...common, entryPoints: { index: "wasm-bindings/api/index.ts" }, platform: "neutral" });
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

/** @returns {void} */
export function buildPage() {
  const inputs = ["web", "examples", "wasm-bindings", "wasm-bindings/dist/engine.wasm", "package-lock.json"];
  const changed = Math.max(...inputs.map((input) => lastChange(join(ROOT, input))));
  const notices = join(ROOT, "web/dist/third-party-notices.txt");
  if (changed < lastChange(notices)) return;
  run("vite", "build", "web", "--logLevel", "warn");
  writeFileSync(notices, thirdPartyNotices());
}
