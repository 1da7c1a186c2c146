// Which lesson a workspace opens on.
import { isLesson, isModel } from "./kinds.ts";
import type { Workspace, WorkspaceFile } from "./workspace.ts";

/** A package may carry Markdown of its own. That comes before its models only if it has figures or tasks. */
export function openingLesson(files: WorkspaceFile[]): WorkspaceFile | undefined {
  const hasModels = files.some(({ path }) => isModel(path));
  return files.find(({ path, text }) => isLesson(path) && (!hasModels || /^(::\w|``` ?task)/m.test(text)));
}

export function readingView(files: WorkspaceFile[], lesson = openingLesson(files)): Workspace["view"] {
  const file = files.find(({ path }) => isModel(path))?.path;
  return lesson ? { source: "lesson", lesson: lesson.path, file } : { file };
}
