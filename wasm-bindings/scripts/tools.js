// Finds the programs that building and testing need, and installs those that are missing outside the checkout.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt, CACHE, output, prependToPath, ROOT, stop } from "./shell.js";

const EMSCRIPTEN = "4.0.9";

/**
 * The version of a program on PATH as a number, 3.025 for 3.25; 0 if there is none.
 * @param {string} program
 * @returns {number}
 */
function version(program) {
  const [, major, minor] = /(\d+)\.(\d+)/.exec(output(program, "--version")) ?? [];
  return major ? Number(major) + Number(minor) / 1000 : 0;
}

/**
 * @param {string} folder
 * @param {string[]} specs
 * @returns {boolean}
 */
function installFromConda(folder, ...specs) {
  if (existsSync(join(folder, "bin"))) return true;
  if (!version("micromamba")) return false;
  console.log(`Installing ${specs[0]} into ${folder}`);
  const installed = attempt("micromamba", "create", "-qy", "--prefix", folder, "-c", "conda-forge", ...specs);
  if (!installed) rmSync(folder, { recursive: true, force: true });
  return installed;
}

/**
 * @param {string} folder
 * @param {string} spec
 * @returns {boolean}
 */
function installFromPip(folder, spec) {
  const installed = attempt("python3", "-m", "venv", folder) && attempt(join(folder, "bin/pip"), "install", spec);
  if (!installed) rmSync(folder, { recursive: true, force: true });
  return installed;
}

/**
 * Puts a program on PATH, at a version from `oldest` up to `tooNew`.
 * @param {{ program: string, install: string, conda?: string[], oldest: number, tooNew?: number, with?: string[] }} tool
 * @returns {boolean}
 */
function provide({ program, install, conda = [program], oldest, tooNew = Infinity, with: companions = [] }) {
  const found = version(program);
  if (found >= oldest && found < tooNew) return true;
  const folder = join(CACHE, `${program}-${install}`);
  const specs = conda.map((name) => `${name}=${install}`);
  if (!installFromConda(folder, ...specs) && !installFromPip(folder, `${program}==${install}.*`)) {
    return false;
  }
  // The environment's other programs, such as its compiler, must not hide the system's.
  const exposed = join(folder, "exposed");
  mkdirSync(exposed, { recursive: true });
  for (const name of [program, ...companions]) {
    if (!existsSync(join(exposed, name))) symlinkSync(join(folder, "bin", name), join(exposed, name));
  }
  prependToPath(exposed);
  return true;
}

/** @returns {boolean} */
function provideEmscripten() {
  if (version("emcc") >= 4) return true;
  const conda = join(CACHE, `emscripten-${EMSCRIPTEN}`);
  // The package's own binaryen is too old for -O2 and above.
  const binaryen = join(CACHE, "binaryen-121");
  if (installFromConda(conda, `emscripten=${EMSCRIPTEN}`) && installFromConda(binaryen, "binaryen=121")) {
    process.env.EM_BINARYEN_ROOT = binaryen;
    process.env.EMSDK_PYTHON = join(conda, "bin/python3");
    prependToPath(join(conda, `lib/emscripten-${EMSCRIPTEN}`));
    return true;
  }
  const sdk = join(CACHE, `emsdk-${EMSCRIPTEN}`);
  prependToPath(join(sdk, "upstream/emscripten"));
  if (existsSync(join(sdk, ".emscripten"))) return true;
  const repository = "https://github.com/emscripten-core/emsdk.git";
  return (
    (existsSync(sdk) || attempt("git", "clone", "--depth", "1", "--branch", EMSCRIPTEN, repository, sdk)) &&
    attempt(join(sdk, "emsdk"), "install", EMSCRIPTEN) &&
    attempt(join(sdk, "emsdk"), "activate", EMSCRIPTEN)
  );
}

/** @returns {boolean} */
function provideChromium() {
  if (version("chromium") || version("chromium-browser")) return true;
  const asRoot = process.getuid?.() === 0;
  if (asRoot && attempt("apt-get", "update", "-qq") && attempt("apt-get", "install", "-qq", "chromium")) return true;
  return attempt("playwright", "install", "chromium");
}

/** @returns {boolean} */
function providePackages() {
  prependToPath(join(ROOT, "node_modules/.bin"));
  const lock = readFileSync(join(ROOT, "package-lock.json"), "utf8");
  const installed = join(ROOT, "node_modules/.installed-lock.json");
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return true;
  if (!attempt("npm", "ci", "--include=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"))
    return false;
  mkdirSync(dirname(installed), { recursive: true });
  writeFileSync(installed, lock);
  return true;
}

/** @type {Record<string, () => boolean>} */
export const CMAKE = {
  "CMake 3.25 or later": () => provide({ program: "cmake", install: "3.31", oldest: 3.025, with: ["ctest"] }),
  Ninja: () => provide({ program: "ninja", install: "1", oldest: 1.01 }),
};

/** @type {Record<string, () => boolean>} */
export const BUILD_TOOLS = { ...CMAKE, "the npm packages": providePackages, "Emscripten 4": provideEmscripten };

/** @type {Record<string, () => boolean>} */
export const BROWSER = { Chromium: provideChromium };

/** @type {Record<string, () => boolean>} */
export const LINTERS = {
  // Other releases lay code out differently.
  "clang-format 14": () => provide({ program: "clang-format", install: "14", oldest: 14, tooNew: 15 }),
  // Earlier releases spend most of their time on system headers.
  "clang-tidy 22": () =>
    provide({ program: "clang-tidy", conda: ["clang-tools", "clang-22"], install: "22", oldest: 22 }),
};

/**
 * @param {Record<string, () => boolean>} tools
 * @returns {string[]} Those that could not be provided.
 */
export function provideTools(tools) {
  return Object.entries(tools).flatMap(([name, provideTool]) => (provideTool() ? [] : [name]));
}

/**
 * Provides every tool, or ends the script with one message that names all that are missing.
 * @param {Record<string, () => boolean>} tools
 * @param {string[]} [alreadyMissing]
 * @returns {void}
 */
export function requireTools(tools, alreadyMissing = []) {
  const missing = [...new Set([...alreadyMissing, ...provideTools(tools)])].join(", ");
  if (missing)
    stop(
      `Could not install ${missing}. Installing needs micromamba, or else git and Python 3 with venv. Or put what is missing on PATH, and try again.`,
    );
}
