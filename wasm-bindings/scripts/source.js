// The engine links KLU statically, so whoever gets the page is owed the means to link another.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.js";

/** Named one by one, so that nothing else that lies in a checkout is published. */
const PARTS = [
  ...["CMakeLists.txt", "CMakePresets.json", "LICENSE", "README.md", "THIRD-PARTY-NOTICES.md"],
  ...["package.json", "package-lock.json", "tsconfig.json", "engine", "examples", "wasm-bindings", "web"],
];

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  const names = readdirSync(join(ROOT, path)).filter((name) => !/^(\.|dist$|node_modules$)/.test(name));
  return names.flatMap((name) => filesUnder(`${path}/${name}`));
}

/** @returns {Promise<Uint8Array>} */
export async function sourceZip() {
  const { zipSync } = await import("fflate");
  const files = PARTS.flatMap(filesUnder).map((path) => [`orrery/${path}`, readFileSync(join(ROOT, path))]);
  return zipSync(Object.fromEntries(files));
}
