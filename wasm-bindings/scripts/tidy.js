import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "./shell.js";
import { buildPreset, JOBS } from "./steps.js";

/**
 * Runs clang-tidy on every source file of ours.
 * @returns {Promise<boolean>}
 */
export async function tidy() {
  const folder = buildPreset("check");
  /** @type {{ file: string }[]} */
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const queue = commands.map(({ file }) => file).filter((file) => !file.endsWith("embedded.cpp"));
  // These are built only for WebAssembly, so clang-tidy borrows a neighbour's flags.
  for (const name of ["bindings", "c_host"]) queue.push(join(ROOT, `wasm-bindings/emscripten/${name}.cpp`));

  let clean = true;
  const worker = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      await promisify(execFile)("clang-tidy", ["--quiet", "-p", folder, file]).catch((error) => {
        console.error(error.stdout || error.message);
        clean = false;
      });
    }
  };
  await Promise.all(Array.from({ length: Number(JOBS) }, worker));
  return clean;
}
