import { isLesson, isModel } from "./kinds.ts";
import type { Workspace, WorkspaceFile } from "./workspace.ts";

/** The view in which a workspace opens on its first lesson, if it has one. */
export function readingView(files: WorkspaceFile[]): Workspace["view"] {
  const file = files.find(({ path }) => isModel(path))?.path;
  return files.some(({ path }) => isLesson(path)) ? { source: "lesson", file } : { file };
}
