// Reads the options of the commands that run studies.
import type { Distribution, Limit, MapAxis, Measurement, Varied } from "../api/index.ts";
import { measurementOf, parseReading } from "../teaching/checks.ts";
import { LessonError } from "../teaching/lesson.ts";
import { numberOption, type Options, splitAssignment, usageError } from "./arguments.ts";

function splitVary(text: string): [name: string, value?: string] {
  const [name, value] = splitAssignment(text);
  if (!name) throw usageError(`--vary needs a name, which "${text}" lacks`);
  return [name, value];
}

export function requireSome(option: keyof Options, texts: string[] | undefined): string[] {
  if (!texts) throw usageError(`give at least one --${option}; see orrery --help`);
  return texts;
}

export function variedOf(text: string): Varied {
  const [name, range] = splitVary(text);
  const bounds = range?.split(":") ?? ["", ""];
  if (bounds.length !== 2) throw usageError(`--vary takes NAME or NAME=LOW:HIGH, not "${text}"`);
  const [low, high] = bounds.map((bound) => (bound.trim() === "" ? undefined : numberOption("vary", bound)));
  return { name, low, high };
}

export function distributionOf(text: string): Distribution {
  const [name, value = ""] = splitVary(text);
  const [, kind, first = "", second = ""] = /^\s*(normal|uniform)\s*\(([^,]*),([^,]*)\)\s*$/.exec(value) ?? [];
  if (!kind) throw usageError(`--vary takes NAME=normal(MEAN,SD) or NAME=uniform(LOW,HIGH), not "${text}"`);
  const [a, b] = [numberOption("vary", first), numberOption("vary", second)];
  return kind === "normal"
    ? { name, distribution: "normal", mean: a, deviation: b }
    : { name, distribution: "uniform", low: a, high: b };
}

export function axisOf(text: string): MapAxis {
  const [name, range = ""] = splitVary(text);
  const parts = range.split(":");
  if (parts.length < 2 || parts.length > 3) throw usageError(`--vary takes NAME=LOW:HIGH[:COUNT], not "${text}"`);
  const [low = 0, high = 0, count = 21] = parts.map((part) => numberOption("vary", part));
  return { name, low, high, count };
}

/** As a lesson words it, such as `overshoot of y from 1 to 2`. A bare name stands for its final value. */
export function measurementIn(text: string, { target }: Options): Measurement {
  try {
    const measurement = measurementOf(parseReading(text.trim().replace(/\s+/g, " ")));
    if (target === undefined) return measurement;
    return { ...measurement, target: /^[-+.\d]/.test(target) ? numberOption("target", target) : target };
  } catch (error) {
    throw error instanceof LessonError ? usageError(`in "${text}": ${error.message}`) : error;
  }
}

export function limitOf(text: string, options: Options): Limit & { reading: string } {
  const [, reading, relation, level = ""] = /^\s*(.+?)\s*([<>])=?([^<>=]+)$/s.exec(text) ?? [];
  if (!reading) throw usageError(`--limit takes a measure, < or >, and a number, not "${text}"`);
  const measurement = measurementIn(reading, options);
  const value = numberOption("limit", measurement.measure === "overshoot" ? level.replace(/%\s*$/, "") : level);
  return { ...measurement, reading, [relation === "<" ? "atMost" : "atLeast"]: value };
}
