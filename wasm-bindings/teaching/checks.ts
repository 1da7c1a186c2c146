// Reads the line of a check, and the readings that a check or a sentence takes of a curve.
import { MEASURES, type Measure, type Measurement } from "../api/curve-types.ts";
import type { Parameters } from "../api/types.ts";
import { LessonError, numberIn, withoutParameters } from "./lesson.ts";

/** A variable or an expression, over the whole run unless times are given. */
export interface Stretch {
  subject: string;
  from?: number;
  to?: number;
}

/** `x at 2`, or `maximum of x from 1 to 3`. */
export type Reading = Stretch & ({ at: number; measure?: never } | { measure: Measure; at?: never });

export interface Tolerance {
  size: number;
  relative: boolean;
}

/** `expected` is absent where the line has a `?`, for the solution to fill in. */
export interface Comparison {
  relation: string;
  expected?: number;
}

export type Claim =
  | ({ kind: "answer" } & Comparison)
  | ({ kind: "reading" } & Reading & Comparison)
  | ({ kind: "conserved" } & Stretch)
  | ({ kind: "curve"; expected?: number[] } & Stretch);

export type Check = Claim & {
  tolerance: Tolerance;
  parameters: Parameters;
  hidden: boolean;
  /** As written, without the numbers of a reference curve. */
  text: string;
  /** In the lesson, counted from 0. */
  line: number;
};

const optionalNumber = (text: string | undefined): number | undefined => (text ? numberIn(text) : undefined);

function parseStretch(text: string): Stretch {
  const [, subject = "", from, to] = /^(.+?)(?: from (\S+))?(?: to (\S+))?$/.exec(text) ?? [];
  const stretch = { subject, from: optionalNumber(from), to: optionalNumber(to) };
  if (Number(stretch.from) >= Number(stretch.to)) throw new LessonError(`"from" must come before "to"`);
  return stretch;
}

/** A bare name stands for its final value. */
export function parseReading(text: string): Reading {
  const [, subject, at] = /^(.+) at (\S+)$/.exec(text) ?? [];
  if (subject && at) return { subject, at: numberIn(at) };
  const measure = MEASURES.find((name) => text.toLowerCase().startsWith(`${name} of `));
  if (measure) return { measure, ...parseStretch(text.slice(`${measure} of `.length)) };
  const [, words] = /^([A-Za-z ]+?) of .+$/.exec(text) ?? [];
  if (words) throw new LessonError(`there is no measure "${words}"; there are ${MEASURES.join(", ")}`);
  return { measure: "final value", ...parseStretch(text) };
}

/** What the engine is asked for a reading. */
export function measurementOf({ subject: variable, at, measure, from, to }: Reading): Measurement {
  return measure ? { measure, variable, from, to } : { measure: "final value", variable, to: at };
}

function parseClaim(text: string): Claim {
  const [, kept, span = ""] = /^(.+) is conserved(.*)$/.exec(text) ?? [];
  if (kept) return { kind: "conserved", ...parseStretch(kept + span) };
  const [, follower, list, rest = ""] = /^(.+) follows (?:\?|\[(.*)\])(.*)$/.exec(text) ?? [];
  if (follower) {
    const expected = list?.trim().split(/,? /).map(numberIn);
    if (expected?.length === 1) throw new LessonError("a reference curve needs at least two values");
    return { kind: "curve", expected, ...parseStretch(follower + rest) };
  }
  const [, left, relation, right] = /^(.*[^<>= ]) ?([<>]=?|=) ?([^<>=]+)$/.exec(text) ?? [];
  if (!left || !relation || !right) throw new LessonError('a check needs =, <, >, "follows" or "is conserved"');
  const number = /^overshoot/i.test(left) ? right.replace(/%$/, "") : right;
  const comparison = { relation, expected: number === "?" ? undefined : numberIn(number) };
  if (left === "answer") return { kind: "answer", ...comparison };
  return { kind: "reading", ...parseReading(left), ...comparison };
}

export function parseCheck(written: string, hidden: boolean, line: number): Check {
  const spaced = written.replace(/\s+/g, " ");
  const [head, parameters] = withoutParameters(spaced);
  const [, claimed = head, size = "1", percent = "%"] = /^(.*) within ([^%]+)(%?)$/.exec(head) ?? [];
  const tolerance = { size: numberIn(size), relative: percent === "%" };
  const claim = parseClaim(claimed);
  if (tolerance.size < 0) throw new LessonError("a tolerance cannot be negative");
  if ("relation" in claim && claim.relation === "=" && claim.expected === 0 && tolerance.relative) {
    throw new LessonError('a percentage of 0 leaves no room; write a tolerance such as "within 0.01"');
  }
  const text = spaced.replace(/ follows \[[^\]]*\]/, " follows the reference");
  return { ...claim, tolerance, parameters, hidden, text, line };
}

/** It still has a `?` in place of its numbers. */
export const isBlank = (check: Check): boolean => check.kind !== "conserved" && check.expected === undefined;
