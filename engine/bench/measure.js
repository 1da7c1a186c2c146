// Runs and times the built command, and prints figures beside their targets.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { COMMAND } from "../../wasm-bindings/scripts/steps.js";

/**
 * @typedef {object} Stats
 * @property {number} unknowns
 * @property {number} states
 * @property {number} code_bytes
 * @property {number} events
 * @property {number} evaluations
 * @property {number} compile_s
 * @property {number} simulate_s
 * @property {number} whole_s
 * @property {number} megabytes
 */

/** The command that is measured. `ORRERY_COMMAND` names another program that takes the same arguments. */
export const ORRERY = process.env.ORRERY_COMMAND ? [process.env.ORRERY_COMMAND] : [process.execPath, COMMAND];

export const SCRATCH = mkdtempSync(join(tmpdir(), "orrery-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/** Where `measure` leaves the result of its last run. */
export const RESULT = join(SCRATCH, "result.csv");

/**
 * @param {string} program
 * @returns {boolean}
 */
export const isInstalled = (program) => spawnSync(program, ["--version"]).status === 0;

const HAS_GNU_TIME = isInstalled("time");

/**
 * Runs a program to its end. Its peak memory is NaN without GNU time.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {{ output: string, whole_s: number, megabytes: number }}
 */
export function timed(command, options = {}) {
  const memory = join(SCRATCH, "memory.txt");
  const [program = "", ...args] = HAS_GNU_TIME ? ["time", "-f", "%M", "-o", memory, ...command] : command;
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: ROOT, ...options, encoding: "utf8" });
  const whole_s = (performance.now() - began) / 1000;
  if (status !== 0) stop(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  const kibibytes = HAS_GNU_TIME ? Number(readFileSync(memory, "utf8")) : Number.NaN;
  return { output: stdout, whole_s, megabytes: Math.round(kibibytes * 1.024e-3) };
}

/**
 * @param {number[]} values
 * @returns {number}
 */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * Runs the command in a new process each time, and gives the median of each figure.
 * @param {string[]} args
 * @param {number} repeats
 * @returns {(figure: keyof Stats) => number}
 */
export function measure(args, repeats) {
  const json = join(SCRATCH, "stats.json");
  /** @type {Stats[]} */
  const runs = Array.from({ length: repeats }, () => {
    const whole = timed([...ORRERY, "simulate", ...args, "--output", RESULT, "--stats", json]);
    return { ...JSON.parse(readFileSync(json, "utf8")), ...whole };
  });
  return (figure) => median(runs.map((run) => run[figure]));
}

/**
 * @param {string} label
 * @param {number} value
 * @param {string} unit
 * @param {number | { atLeast: number }} [limit] A plain number must not be reached.
 * @returns {void}
 */
export function show(label, value, unit, limit) {
  const isFloor = typeof limit === "object";
  const met = limit === undefined || (isFloor ? value >= limit.atLeast : value < limit);
  if (!met) process.exitCode = 1;
  const wanted = isFloor ? `at least ${limit.atLeast}` : `under ${limit}`;
  const target = limit === undefined ? "" : `${wanted}: ${met ? "met" : "MISSED"}`;
  const figure = Number.isInteger(value) ? String(value) : value.toFixed(3);
  console.log(`  ${label.padEnd(44)}${figure.padStart(10)} ${unit.padEnd(6)}${target}`.trimEnd());
}
