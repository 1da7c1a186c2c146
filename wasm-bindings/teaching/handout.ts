// The students' copy of a workspace, without the solution and the hidden checks.
import {
  HIDDEN_LINE,
  isCSource,
  isHidden,
  isLesson,
  isModel,
  isModelica,
  isSource,
  SOLUTION_MARKER,
} from "../workspace/kinds.ts";
import { mentionsOf, namedFiles } from "../workspace/mentions.ts";
import { readingView } from "../workspace/reading.ts";
import { createWorkspace, type Workspace, type WorkspaceFile, withText } from "../workspace/workspace.ts";
import { pathsNamedIn, requireText } from "./files.ts";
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

function withoutHiddenChecks({ path, text: lesson }: WorkspaceFile): string {
  const lines = linesOf(lesson);
  for (const { kind, line, lines: own } of blocksOf(lesson).toReversed()) {
    const kept = own.filter((content) => !HIDDEN_LINE.test(content));
    if (kind !== "task" || kept.length === own.length) continue;
    lines.splice(line, own.length, ...kept.toSpliced(-1, 0, `withheld: ${own.length - kept.length}`));
  }
  // A solution that took just one fence of a code block along has turned the tasks below it into text.
  if (lines.some((content) => HIDDEN_LINE.test(content))) {
    const advice = "Does a solution begin or end within a code block?";
    throw new LessonError(`${path}: without its solutions, a hidden check stands outside a task. ${advice}`);
  }
  return lines.join("\n");
}

function studentsFile(file: WorkspaceFile): WorkspaceFile {
  const unsolved = SOLUTION_MARKER.test(file.text) ? withText(file, withoutSolution(file)) : file;
  return isLesson(file.path) ? withText(unsolved, withoutHiddenChecks(unsolved)) : unsolved;
}

/** Of two copies of a class, one is likely to be the solution. */
function refuseCopies(files: WorkspaceFile[]): void {
  const homes = new Map<string, string>();
  for (const file of files.filter(({ path }) => isModelica(path))) {
    const { within, outermost } = mentionsOf(file);
    for (const name of within === undefined ? [] : outermost) {
      const full = within ? `${within}.${name}` : name;
      const other = homes.get(full) ?? file.path;
      if (other !== file.path) {
        const advice = 'Keep a solution in a folder whose name ends in ".answer"';
        throw new LessonError(`${other} and ${file.path} both define ${full}. ${advice}.`);
      }
      homes.set(full, file.path);
    }
  }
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
  // Markers in another encoding would go unseen.
  for (const file of offered.filter(isText)) requireText(file);
  const texts = new Map(offered.filter(isText).map((file) => [file, studentsFile(file)]));
  refuseCopies([...texts.values()]);
  const isRead = namedFiles([...texts.values()]);
  const prose = [...texts.values()].filter(({ path }) => isLesson(path) || isModel(path));
  const others = offered.filter((file) => !isText(file)).map(({ path }) => path);
  const shown = new Set(prose.flatMap((file) => pathsNamedIn(file, others)));
  const kept = offered.flatMap(
    (file) => texts.get(file) ?? (isRead(file.path) || shown.has(file.path) ? studentsFile(file) : []),
  );
  const lesson = kept.find(({ path }) => path === view.lesson) ?? kept.find(({ path }) => isLesson(path));
  return createWorkspace({ name, files: kept, model, libraries, view: readingView(kept, lesson) });
}
