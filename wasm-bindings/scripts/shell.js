// What the set-up scripts share. They are JavaScript, checked by tsc, since they run before anything is installed.
import "./system.js";
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const CACHE = process.env.ORRERY_CACHE ?? join(homedir(), ".cache/orrery");

/**
 * Runs a program in the project's root and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @returns {boolean}
 */
export function attempt(program, ...args) {
  return spawnSync(program, args, { cwd: ROOT, stdio: "inherit" }).status === 0;
}

/**
 * Runs a program in the project's root, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
export function run(program, ...args) {
  if (!attempt(program, ...args)) stop(`Failed: ${[program, ...args].join(" ").slice(0, 200)}`);
}

/**
 * What a program prints; empty if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string}
 */
export function output(program, ...args) {
  const result = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return result.status === 0 ? result.stdout : "";
}

/**
 * @param {string} folder
 * @returns {void}
 */
export function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(message);
  process.exit(1);
}
