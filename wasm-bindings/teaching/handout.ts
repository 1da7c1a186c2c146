// The students' copy of a workspace, without the solution and the hidden checks.
import {
  HIDDEN_LINE,
  isCSource,
  isHidden,
  isLesson,
  isModel,
  isSource,
  nameOf,
  SOLUTION_MARKER,
} from "../workspace/kinds.ts";
import { namedFiles } from "../workspace/mentions.ts";
import { readingView } from "../workspace/reading.ts";
import { createWorkspace, type Workspace, type WorkspaceFile, withText } from "../workspace/workspace.ts";
import { blocksOf, LessonError, linesOf } from "./lesson.ts";
import { answersFile, tasksOf } from "./tasks.ts";

/** It lies in a folder such as `cooling.answer`. */
export const isAnswer = (path: string): boolean => /\.answer\//i.test(path);

const START = /^(\s*)(?:\/\/|#)\s*start:\s?(.*)$/i;

/** Between the markers, only the lines that begin with `// start:` stay, without those words. */
function withoutSolution({ path, text }: WorkspaceFile): string {
  const kept: string[] = [];
  let begun: number | undefined;
  for (const [index, line] of linesOf(text).entries()) {
    const found = SOLUTION_MARKER.exec(line);
    const marker = found?.[1]?.toLowerCase();
    const fault = (what: string): LessonError => new LessonError(`${path}, line ${index + 1}: ${what}`);
    if (found && line.slice(0, found.index).trim()) throw fault(`"${marker} solution" needs a line of its own`);
    if (marker === "begin" && begun !== undefined) throw fault("the solution above has no end");
    if (marker === "end" && begun === undefined) throw fault('"end solution" has no "begin solution"');
    if (marker) begun = marker === "begin" ? index : undefined;
    else if (begun === undefined) kept.push(line);
    else if (START.test(line)) kept.push(line.replace(START, "$1$2"));
  }
  if (begun !== undefined) throw new LessonError(`${path}, line ${begun + 1}: this solution has no "end solution"`);
  return kept.join("\n");
}

function withoutHiddenChecks(lesson: string): string {
  const lines = linesOf(lesson);
  for (const { kind, line, lines: own } of blocksOf(lesson).toReversed()) {
    const kept = own.filter((content) => !HIDDEN_LINE.test(content));
    if (kind !== "task" || kept.length === own.length) continue;
    lines.splice(line, own.length, ...kept.toSpliced(-1, 0, `withheld: ${own.length - kept.length}`));
  }
  return lines.join("\n");
}

function studentsFile(file: WorkspaceFile): WorkspaceFile {
  const unsolved = SOLUTION_MARKER.test(file.text) ? withText(file, withoutSolution(file)) : file;
  return isLesson(file.path) ? withText(unsolved, withoutHiddenChecks(unsolved.text)) : unsolved;
}

/**
 * Only lessons, models and the files that they name go along. So nothing is passed on by typed answers, sliders, pinned
 * runs or a backup that lies in the folder. Throws a `LessonError` rather than guess what is secret.
 */
export function handoutOf({ name, files, model, libraries, view }: Workspace): Workspace {
  tasksOf(files);
  const answers = answersFile(files);
  const offered = files.filter((file) => !isHidden(file.path) && !isAnswer(file.path) && file !== answers);
  const isText = ({ path }: WorkspaceFile): boolean => isLesson(path) || isSource(path) || isCSource(path);
  const texts = new Map(offered.filter(isText).map((file) => [file, studentsFile(file)]));
  const isRead = namedFiles([...texts.values()]);
  const prose = [...texts.values()].filter(({ path }) => isLesson(path) || isModel(path));
  const isShown = (path: string): boolean =>
    prose.some(({ text }) => [nameOf(path), encodeURI(nameOf(path).toWellFormed())].some((own) => text.includes(own)));
  const kept = offered.flatMap(
    (file) => texts.get(file) ?? (isRead(file.path) || isShown(file.path) ? studentsFile(file) : []),
  );
  const lesson = kept.find(({ path }) => path === view.lesson) ?? kept.find(({ path }) => isLesson(path));
  return createWorkspace({ name, files: kept, model, libraries, view: readingView(kept, lesson) });
}
