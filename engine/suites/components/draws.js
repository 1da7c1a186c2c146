// Draws values for a component's parameters, the same on every run.
import { createHash } from "node:crypto";

/** @typedef {import("../../../wasm-bindings/api/index.ts").Variable} Variable */

/**
 * @param {string} seed
 * @returns {number} Even between 0 and 1.
 */
const uniform = (seed) => createHash("sha256").update(seed).digest().readUInt32BE() / 2 ** 32;

/**
 * Within a factor of two of the default. A default of zero becomes a small number, of either sign if that is allowed.
 * @param {Variable} parameter
 * @param {number} usual
 * @param {number} share
 * @returns {number}
 */
function near({ unit, min = -Infinity, max = Infinity }, usual, share) {
  const spread = unit === "K" ? 1.1 : 2;
  const isUnset = usual === 0 || Math.abs(usual) > 1e50;
  const value = isUnset
    ? (min < 0 ? 2 * share - 1 : share) * (unit === "s" ? 2 : 0.8)
    : usual * spread ** (2 * share - 1);
  // Mirroring at a bound keeps a default that lies on it from being drawn again.
  return Number(Math.min(max, value < min ? 2 * min - value : value).toPrecision(4));
}

/**
 * @param {Variable} parameter
 * @param {string} seed
 * @returns {string | undefined} Modelica text, unless parameters of its kind are left alone.
 */
function drawOne(parameter, seed) {
  const { type, dimensions, enumeration } = parameter;
  const usual = (parameter.values ?? []).map(Number);
  const share = uniform(seed);
  if (type === "Real" && usual.length > 0 && dimensions.length < 3) {
    const drawn = usual.map((value, k) => near(parameter, value, uniform(`${seed} ${k}`)));
    if (dimensions.length < 2) return dimensions.length === 0 ? `${drawn}` : `{${drawn}}`;
    const [rows = 0, columns = 0] = dimensions;
    return `[${Array.from({ length: rows }, (_, row) => drawn.slice(row * columns, (row + 1) * columns)).join(";")}]`;
  }
  if (dimensions.length > 0) return undefined;
  if (type === "Boolean") return usual[0] ? "false" : "true";
  if (type === "Integer") return `${(usual[0] ?? 0) + 1 + Math.floor(3 * share)}`;
  if (!enumeration || enumeration.name.endsWith("StateSelect")) return undefined;
  // NoInit leaves the start to the tool's choice of states.
  const literals = enumeration.literals.filter((literal) => literal !== "NoInit");
  return `${enumeration.name}.${literals[Math.floor(share * literals.length)]}`;
}

/**
 * New values for about half of the parameters.
 * @param {Variable[]} parameters With their usual values.
 * @param {string} seed
 * @returns {import("./bench.js").Values}
 */
export function draw(parameters, seed) {
  const chosen = parameters.filter(({ name }) => uniform(`${seed} whether ${name}`) < 0.55);
  const entries = chosen.map((parameter) => [parameter.name, drawOne(parameter, `${seed} ${parameter.name}`)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * A start long before the run, and one within it, which chance would seldom try with everything else at its default.
 * @param {Variable[]} parameters
 * @returns {import("./bench.js").Values[]}
 */
export const shiftedStarts = (parameters) =>
  parameters.some(({ name }) => name === "startTime") ? [{ startTime: "-2.27" }, { startTime: "0.73" }] : [];
