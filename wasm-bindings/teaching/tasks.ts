// The tasks of a lesson, and the file in which a student's typed answers are kept.
import { HIDDEN_LINE, isLesson, nameOf } from "../workspace/kinds.ts";
import { type Check, isBlank, parseCheck } from "./checks.ts";
import {
  type Block,
  blocksOf,
  LessonError,
  linesOf,
  listItems,
  numberIn,
  type StoredFile,
  TASK_FENCE,
} from "./lesson.ts";

export interface Task {
  title: string;
  /** In the lesson, counted from 0. */
  line: number;
  points: number;
  model?: string;
  /** The run lasts from 0 to here, whatever the hand-in says. */
  stop?: number;
  /** The seconds that one run may take. */
  limit: number;
  /** The names of files that the lecturer's copies replace. */
  given: string[];
  /** The label of a field for a typed number. */
  ask?: string;
  hints: string[];
  checks: Check[];
  /** How many hidden checks were taken out of this copy. */
  withheld: number;
  /** What is wrong with it as written, each with its line. */
  faults: string[];
}

export const ANSWERS = "answers.txt";
const DEFAULT_LIMIT = 5;

function positive(text: string): number {
  const value = numberIn(text);
  if (value <= 0) throw new LessonError(`${text} must be above 0`);
  return value;
}

function readField(task: Task, content: string, line: number): void {
  const [, written = "", value = ""] = /^(\w+)\s*:\s*(.+)$/.exec(content) ?? [];
  const key = written.toLowerCase();
  if (key === "check" || key === "hidden") task.checks.push(parseCheck(value, key === "hidden", line));
  else if (key === "points" || key === "stop" || key === "limit" || key === "withheld") task[key] = positive(value);
  else if (key === "model" || key === "ask") task[key] = value;
  else if (key === "hint") task.hints.push(value);
  else if (key === "given") task.given.push(...listItems(value));
  else
    throw new LessonError("a line begins with points:, model:, stop:, limit:, given:, ask:, hint:, check: or hidden:");
}

function faultOf(check: Check, { model, stop, ask }: Task): string | undefined {
  if (check.kind === "answer") {
    if (isBlank(check)) return "type the right answer in place of the ?";
    return ask ? undefined : 'an answer needs a line such as "ask: The period, in s"';
  }
  if (!model || !stop) return 'this check needs the lines "model: NAME" and "stop: TIME"';
  const times = [check.from, check.to, "at" in check ? check.at : undefined];
  if (times.some((time = 0) => time < 0 || time > stop)) return `the run lasts only from 0 to ${stop}`;
  return isBlank(check) ? "the ? has not been filled in from the solution" : undefined;
}

export function parseTask({ line, lines }: Block): Task {
  const [head = "", ...body] = lines;
  const title = head.replace(TASK_FENCE, "").replace(/\s+/g, " ").trim();
  const lists = { given: [], hints: [], checks: [], faults: [] };
  const task: Task = { title, line, points: 1, limit: DEFAULT_LIMIT, withheld: 0, ...lists };
  const fault = (at: number, message: string): number => task.faults.push(`line ${at + 1}: ${message}`);
  if (/^\s*[`~]{3,}\s*$/.test(body.at(-1) ?? "")) body.pop();
  else fault(line, "the task has no closing ```");
  for (const [index, content] of body.entries()) {
    try {
      if (content.trim()) readField(task, content.trim(), line + index + 1);
    } catch (error) {
      if (!(error instanceof LessonError)) throw error;
      fault(line + index + 1, error.message);
    }
  }
  if (!title) fault(line, "a task needs a title after ```task");
  if (task.checks.length + task.withheld + task.faults.length === 0) fault(line, "the task has no check yet");
  for (const check of task.checks) {
    const message = faultOf(check, task);
    if (message) fault(check.line, message);
  }
  return task;
}

export const tasksIn = (lesson: string): Task[] =>
  blocksOf(lesson)
    .filter(({ kind }) => kind === "task")
    .map(parseTask);

/** The tasks of all lessons among the files. Throws if any is faulty, since it could be neither set nor marked fairly. */
export function tasksOf(files: StoredFile[]): Task[] {
  const all: Task[] = [];
  for (const { path, text, base64 } of files.filter((file) => isLesson(file.path))) {
    if (base64 !== undefined) throw new LessonError(`${path} is not UTF-8 text. Save it as UTF-8.`);
    for (const { kind, line, lines } of blocksOf(text)) {
      const stray = kind === "task" ? -1 : lines.findIndex((content) => HIDDEN_LINE.test(content));
      if (stray >= 0) throw new LessonError(`${path}, line ${line + stray + 1}: a hidden check stands outside a task`);
    }
    for (const task of tasksIn(text)) {
      const absent = task.given.find((name) => !files.some((file) => nameOf(file.path) === nameOf(name)));
      const at = `line ${task.line + 1}`;
      if (absent) task.faults.push(`${at}: there is no file ${absent}`);
      if (all.some(({ title }) => title === task.title)) task.faults.push(`${at}: another task has this title`);
      if (task.faults.length > 0) throw new LessonError(`${path}, ${task.faults[0]}`);
      all.push(task);
    }
  }
  return all;
}

export const answersFile = (files: StoredFile[]): StoredFile | undefined =>
  files.find(({ path }) => nameOf(path).toLowerCase() === ANSWERS);

/** What was typed, by the task's title. */
export function answersIn(files: StoredFile[]): Map<string, string> {
  const entries = linesOf(answersFile(files)?.text ?? "").flatMap((line) => {
    const [, written = "", typed = ""] = /^(.+):\s(.*)$/s.exec(line) ?? /^(.+):(.*)$/s.exec(line) ?? [];
    const title = written.replace(/\s+/g, " ").trim();
    return title ? [[title, typed.trim()] as const] : [];
  });
  return new Map(entries);
}

export const answersText = (answers: Map<string, string>): string =>
  Array.from(answers, ([title, typed]) => `${title}: ${typed}\n`).join("");
