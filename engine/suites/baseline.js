// A baseline records whether each model of a suite passes, so that a gain cannot hide a loss.
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** @typedef {"pass" | "fail"} Verdict */
/** @typedef {Record<string, Verdict>} Baseline */

/**
 * @param {string} file
 * @returns {Baseline} Empty if there is none yet.
 */
export const readBaseline = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});

/**
 * @param {string} file
 * @param {Baseline} baseline
 * @returns {void}
 */
export function writeBaseline(file, baseline) {
  writeFileSync(file, `${JSON.stringify(baseline, Object.keys(baseline).sort(), 2)}\n`);
}

/**
 * Only the models that were run count. One that the baseline lacks is gained if it passes.
 * @param {Baseline} before
 * @param {Baseline} now
 * @returns {{ lost: string[], gained: string[] }}
 */
export function changes(before, now) {
  const names = Object.keys(now);
  return {
    lost: names.filter((name) => before[name] === "pass" && now[name] !== "pass"),
    gained: names.filter((name) => before[name] !== "pass" && now[name] === "pass"),
  };
}
