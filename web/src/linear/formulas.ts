import type { LinearSystem, Root } from "../../../wasm-bindings/api/linear-types.ts";
import { groupBy } from "../ui/groups.ts";
import { superscript } from "../units/display.ts";
import { formatNumber } from "../units/numbers.ts";

export const LANGUAGES = ["MATLAB", "Python", "Julia"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The four matrices as assignments, at full precision. */
export function matricesIn(language: Language, system: LinearSystem): string {
  const { states, inputs, outputs } = system;
  const matrix = (rows: number[][], columns: number): string => {
    if (rows.length * columns === 0) {
      return language === "Python" ? `np.zeros((${rows.length}, ${columns}))` : `zeros(${rows.length}, ${columns})`;
    }
    if (language === "Python") return `np.array([${rows.map((row) => `[${row.join(", ")}]`).join(", ")}])`;
    // In Julia a single column would otherwise be a vector.
    return `[${rows.map((row) => row.join(" ")).join("; ")}${language === "Julia" && columns === 1 ? ";;" : ""}]`;
  };
  const comment = language === "MATLAB" ? "%" : "#";
  const widths = { A: states.length, B: inputs.length, C: states.length, D: inputs.length };
  return [
    ...(language === "Python" ? ["import numpy as np"] : []),
    ...Object.entries({ states, inputs, outputs }).map(
      ([title, names]) => `${comment} ${title}: ${names.join(", ").replace(/\s/g, " ")}`,
    ),
    ...(system.period ? [`${comment} sampled every ${system.period} s`] : []),
    ...(system.delay ? [`${comment} the input is delayed by ${system.delay} s`] : []),
    ...(["A", "B", "C", "D"] as const).map(
      (name) => `${name} = ${matrix(system[name], widths[name])}${language === "MATLAB" ? ";" : ""}`,
    ),
  ].join("\n");
}

/** More would push the figures out of sight, and the tables list all the roots. */
const MOST_FACTORS = 12;

const signed = (value: number): string => `${value < 0 ? "−" : "+"} ${formatNumber(Math.abs(value))}`;

export function rootText([re, im]: Root): string {
  return im === 0 ? formatNumber(re) : `${formatNumber(re)} ± ${formatNumber(Math.abs(im))}i`;
}

export function gainText({ gain, gainDecades }: Pick<LinearSystem, "gain" | "gainDecades">): string {
  if (!gainDecades) return formatNumber(gain);
  const [digits, decades] = gain.toExponential(3).split("e").map(Number);
  return `${formatNumber(digits)}e${decades + gainDecades}`;
}

function factorOf([re, im]: Root, s: string): string {
  if (im === 0) return re === 0 ? s : `(${s} ${signed(-re)})`;
  return `(${s}² ${re === 0 ? "" : `${signed(-2 * re)} ${s} `}${signed(re * re + im * im)})`;
}

/** The product of (s − root), with each complex pair as one quadratic, and each repeated factor as a power. */
export function factors(roots: Root[], variable = "s"): string {
  const alike = groupBy(
    roots.filter(([, im]) => im >= 0),
    (root) => factorOf(root, variable),
  );
  const all = [...alike].map(([factor, { length }]) => (length > 1 ? factor + superscript(String(length)) : factor));
  return (all.length > MOST_FACTORS ? [...all.slice(0, MOST_FACTORS - 2), "⋯", all.at(-1)] : all).join(" ");
}
