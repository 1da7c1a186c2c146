// Checks a student's files against the lecturer's tasks. The page, the command and the API all come here.
import type { Measurement } from "../api/curve-types.ts";
import { isLesson, isModel, isSource, nameOf } from "../workspace/kinds.ts";
import { mentionsOf, namedFiles } from "../workspace/mentions.ts";
import { type Check, isBlank } from "./checks.ts";
import { requireText, withoutUnused } from "./files.ts";
import {
  type Curve,
  type CurveCheck,
  type Evidence,
  judgeAnswer,
  judgeCurve,
  measurementsFor,
  rounded,
  type Verdict,
} from "./judge.ts";
import { LessonError, linesOf, type StoredFile } from "./lesson.ts";
import { answersIn, type Task, tasksIn, tasksOf } from "./tasks.ts";
import { reasonOf, type Simulate, type TrialResult } from "./trial.ts";

export interface Assignment {
  tasks: Task[];
  files: StoredFile[];
}

export interface Mark {
  points: number;
  /** The points for each task, in order. */
  earned: number[];
  /** One for each task that was missed, or one for them all. */
  reasons: string[];
}

/** The rows of a run, besides those of its events. */
const INTERVALS = 2000;
const TOLERANCE = 1e-6;

/** Throws a `LessonError` unless these files are a lecturer's whole assignment. */
export function readAssignment(files: StoredFile[]): Assignment {
  const tasks = tasksOf(files);
  if (tasks.length === 0) throw new LessonError("There is no lesson with a task in it.");
  if (tasks.some(({ withheld }) => withheld > 0)) {
    throw new LessonError("This is the students' copy, which lacks the hidden checks. Mark with the lecturer's own.");
  }
  return { tasks, files };
}

const subjectsOf = ({ checks }: Task): string[] => [
  ...new Set(checks.flatMap((check) => ("subject" in check ? check.subject : []))),
];

/** The student's models, with the lecturer's `given` files in place of theirs, and the data that these read. */
function filesToRun(task: Task, lecturers: StoredFile[], students: StoredFile[]): StoredFile[] {
  const { given, model = "" } = task;
  const isGiven = ({ path }: StoredFile): boolean => given.some((name) => nameOf(name) === nameOf(path));
  const fixed = lecturers.filter(isGiven);
  const all = withoutUnused([...students.filter((file) => !isGiven(file)), ...fixed], model, subjectsOf(task));
  const own = all.filter((file) => !isGiven(file));
  const classesOf = (file: StoredFile): string[] => (isModel(file.path) ? mentionsOf(file).outermost : []);
  const reserved = ["Modelica", ...fixed.flatMap(classesOf)];
  for (const file of own.filter(({ path }) => isModel(path))) {
    requireText(file);
    const { within = "", declared } = mentionsOf(file);
    const defined = within ? within.split(".", 1) : classesOf(file);
    const taken = declared.includes("Modelica") ? "Modelica" : defined.find((name) => reserved.includes(name));
    if (taken) throw new Error(`${file.path} redefines ${taken}, which is given`);
  }
  const isNamed = namedFiles(all);
  return all.filter(({ path }) => isSource(path) || (isNamed(path) && !isLesson(path)));
}

/** Gives what a run shows of any check of a task. Checks with the same parameters share a run. */
function evidenceFor(
  task: Task,
  files: () => StoredFile[],
  simulate: Simulate,
): (check: CurveCheck) => Promise<Evidence> {
  const { model, stop: stopTime = 1, limit } = task;
  const subjects = subjectsOf(task);
  // Nothing is left to the hand-in's own `experiment`.
  const settings = {
    startTime: 0,
    stopTime,
    interval: stopTime / INTERVALS,
    tolerance: TOLERANCE,
    solver: "auto" as const,
  };
  const runs = new Map<string, Promise<TrialResult>>();
  const run = async ({ parameters }: Check, measurements: Measurement[]): Promise<TrialResult> => {
    const result = await simulate({ files: files(), model, parameters, settings, subjects, measurements }, limit);
    const end = result.time.at(-1) ?? 0;
    if (end < stopTime) throw new Error(`the run ended at ${rounded(end)} s, before ${stopTime} s`);
    return result;
  };
  return async (check) => {
    const key = JSON.stringify(check.parameters);
    const sharing = task.checks.filter((other) => JSON.stringify(other.parameters) === key);
    const wanted = sharing.map((other) => (other.kind === "answer" ? [] : measurementsFor(other, stopTime)));
    const result = runs.get(key) ?? run(check, wanted.flat());
    runs.set(key, result);
    const { time, columns, measured } = await result;
    const before = (index: number): number => wanted.slice(0, index).flat().length;
    return {
      curve: { time, values: columns[subjects.indexOf(check.subject)] ?? new Float64Array() },
      measured: measured.slice(before(sharing.indexOf(check)), before(sharing.indexOf(check) + 1)),
    };
  };
}

/** Judges a task's checks one by one, for as long as the caller asks. */
export async function* verdictsOf(
  task: Task,
  lecturers: StoredFile[],
  students: StoredFile[],
  simulate: Simulate,
): AsyncGenerator<Verdict> {
  const evidenceOf = evidenceFor(task, () => filesToRun(task, lecturers, students), simulate);
  for (const check of task.checks) {
    if (check.kind === "answer") yield judgeAnswer(check, answersIn(students).get(task.title));
    else {
      yield await evidenceOf(check).then(
        (evidence) => judgeCurve(check, evidence),
        (error) => ({ check, miss: reasonOf(error) }),
      );
    }
  }
}

async function firstMiss(verdicts: AsyncIterable<Verdict>): Promise<string | undefined> {
  for await (const { check, miss, curve } of verdicts) {
    if (!miss) continue;
    const values = Object.entries(check.parameters).map(([name, value]) => `${name} = ${value}`);
    if (curve) return `${check.text}, but ${miss}`;
    return values.length > 0 ? `with ${values.join(", ")}, ${miss}` : miss;
  }
  return undefined;
}

/** A task earns its points if it meets every check. Nothing that the hand-in says about tasks is read. */
export async function markHandin(
  { tasks, files }: Assignment,
  handin: StoredFile[],
  simulate: Simulate,
): Promise<Mark> {
  const [earned, reasons]: [number[], string[]] = [[], []];
  for (const task of tasks) {
    const miss = await firstMiss(verdictsOf(task, files, handin, simulate));
    earned.push(miss ? 0 : task.points);
    if (miss) reasons.push(`${task.title}: ${miss}`);
  }
  return { points: sumOf(earned), earned, reasons };
}

/** Marks files by the checks of their models alone. Gives the titles of the tasks that they solve, too. */
export async function markModels(
  { tasks, files }: Assignment,
  models: StoredFile[],
  simulate: Simulate,
): Promise<{ solved: string[]; reasons: string[] }> {
  const modelled = tasks
    .map((task) => ({ ...task, checks: task.checks.filter(({ kind }) => kind !== "answer") }))
    .filter(({ checks }) => checks.length > 0);
  const { earned, reasons } = await markHandin({ tasks: modelled, files }, models, simulate);
  return { solved: modelled.filter((_, index) => earned[index]).map(({ title }) => title), reasons };
}

/** Tenths of a point do not add up exactly. */
const sumOf = (points: number[]): number => Number(points.reduce((a, b) => a + b, 0).toPrecision(12));
export const possiblePoints = (tasks: Task[]): number => sumOf(tasks.map(({ points }) => points));

/** What a check asks for, where the solution reads `value`. The solver's error must not decide it. */
function numberFor(
  { relation, measure, tolerance, text }: Check & { kind: "reading" },
  value: number,
  curve: Curve,
): string {
  const size = curve.values.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const scale = measure === "overshoot" ? 100 : /time|period/.test(measure ?? "") ? Number(curve.time.at(-1)) : size;
  if (relation !== "=") {
    const room = Math.max(0.1 * Math.abs(value), 0.001 * (scale || 1));
    return rounded(relation.startsWith("<") ? value + room : value - room, 3);
  }
  if (tolerance.relative && Math.abs(value) <= 10 * TOLERANCE * scale) {
    throw new LessonError(`The solution gives about 0 for "${text}". Write a tolerance such as "within 0.01".`);
  }
  return rounded(value, 6);
}

/** The lesson with each `?` of its checks replaced by what the solution among `files` gives. */
export async function fillIn(lesson: string, files: StoredFile[], simulate: Simulate): Promise<string> {
  const lines = linesOf(lesson);
  for (const task of tasksIn(lesson).filter(({ model, stop }) => model && stop)) {
    const evidenceOf = evidenceFor(task, () => filesToRun(task, files, files), simulate);
    for (const check of task.checks.filter(isBlank)) {
      if (check.kind === "answer" || check.kind === "conserved") continue;
      const { curve, measured } = await evidenceOf(check);
      const values = measured.slice(2, check.kind === "curve" ? undefined : 3);
      if (!values.every(Number.isFinite)) throw new LessonError(`The solution gives no number for "${check.text}".`);
      const numbers =
        check.kind === "curve"
          ? `[${values.map((value) => rounded(value, 6)).join(" ")}]`
          : numberFor(check, Number(values[0]), curve);
      lines[check.line] = (lines[check.line] ?? "").replace("?", numbers);
    }
  }
  return lines.join(lesson.includes("\r\n") ? "\r\n" : "\n");
}
