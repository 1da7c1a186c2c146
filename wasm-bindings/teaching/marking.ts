// Checks a student's files against the lecturer's tasks. The page, the command and the API all come here.
import { type Curve, during, MEASURES, valueAt } from "../api/measures.ts";
import { isLesson, isModel, isSource, nameOf } from "../workspace/kinds.ts";
import { mentionsOf, namedFiles } from "../workspace/mentions.ts";
import { type Check, isBlank, read } from "./checks.ts";
import { requireText, withoutUnused } from "./files.ts";
import { judgeAnswer, judgeCurve, referenceTimes, rounded, type Verdict } from "./judge.ts";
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
const REFERENCE_VALUES = 61;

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

/** Gives the curve of any check of a task. Checks with the same parameters share a run. */
function curvesFor(
  task: Task,
  files: () => StoredFile[],
  simulate: Simulate,
): (check: Check & { subject: string }) => Promise<Curve> {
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
  const run = async ({ parameters }: Check): Promise<TrialResult> => {
    const result = await simulate({ files: files(), model, parameters, settings, subjects }, limit);
    const end = result.time.at(-1) ?? 0;
    if (end < stopTime) throw new Error(`the run ended at ${rounded(end)} s, before ${stopTime} s`);
    return result;
  };
  return async (check) => {
    const key = JSON.stringify(check.parameters);
    const result = runs.get(key) ?? run(check);
    runs.set(key, result);
    const { time, columns } = await result;
    return { time, values: columns[subjects.indexOf(check.subject)] ?? new Float64Array() };
  };
}

/** Judges a task's checks one by one, for as long as the caller asks. */
export async function* verdictsOf(
  task: Task,
  lecturers: StoredFile[],
  students: StoredFile[],
  simulate: Simulate,
): AsyncGenerator<Verdict> {
  const curveOf = curvesFor(task, () => filesToRun(task, lecturers, students), simulate);
  for (const check of task.checks) {
    if (check.kind === "answer") yield judgeAnswer(check, answersIn(students).get(task.title));
    else {
      yield await curveOf(check).then(
        (curve) => judgeCurve(check, curve),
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
  const size = Math.max(MEASURES.maximum(curve), -MEASURES.minimum(curve));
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
    const curveOf = curvesFor(task, () => filesToRun(task, files, files), simulate);
    for (const check of task.checks.filter(isBlank)) {
      if (check.kind === "answer" || check.kind === "conserved") continue;
      const curve = await curveOf(check);
      const times = referenceTimes(during(curve, check.from, check.to), REFERENCE_VALUES);
      const values = check.kind === "curve" ? times.map((time) => valueAt(curve, time)) : [read(check, curve)];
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
