// Runs `simulate` in a process of its own, and collects what it wrote.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readCurves } from "./trajectory.js";

/**
 * @typedef {object} Simulation
 * @property {number | string} exit The exit status, a signal, or "timeout".
 * @property {string} messages
 * @property {Map<string, import("./trajectory.js").Curve>} curves Empty unless the run ended well.
 * @property {Record<string, unknown>} stats
 * @property {number} seconds
 */

/**
 * @param {string[]} command The program, and any arguments that come before `simulate`.
 * @param {string[]} args
 * @param {number} timeout In seconds.
 * @returns {Promise<Simulation>}
 */
export async function simulate([program = "", ...first], args, timeout) {
  const scratch = mkdtempSync(join(tmpdir(), "orrery-suites-"));
  const [result, stats] = [join(scratch, "result.csv"), join(scratch, "stats.json")];
  const all = [...first, "simulate", ...args, "--output", result, "--stats", stats];
  const began = performance.now();
  /** @type {{ exit: number | string, messages: string }} */
  const { exit, messages } = await new Promise((resolve) =>
    execFile(program, all, { timeout: Math.ceil(1000 * timeout), maxBuffer: 2 ** 28 }, (error, _, messages) =>
      resolve({ exit: error?.killed ? "timeout" : (error?.code ?? error?.signal ?? 0), messages }),
    ),
  );
  const seconds = Math.round(performance.now() - began) / 1000;
  // A process that was killed may have left half a file.
  const read = (/** @type {string} */ file) =>
    typeof exit === "number" && existsSync(file) ? readFileSync(file, "utf8") : "";
  const written = { curves: readCurves(exit === 0 ? read(result) : ""), stats: JSON.parse(read(stats) || "{}") };
  rmSync(scratch, { recursive: true });
  return { exit, messages, seconds, ...written };
}

/**
 * How a run ended, in one line.
 * @param {Simulation} run
 * @returns {string}
 */
export function ending({ exit, messages }) {
  const lines = messages.split("\n");
  return `exit ${exit}: ${(lines.find((line) => /error/i.test(line)) ?? lines[0] ?? "").slice(0, 240)}`.trimEnd();
}
