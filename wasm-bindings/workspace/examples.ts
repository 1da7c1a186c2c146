// The gallery's index, and the short links that name an example in place of its text.
import index from "../../examples/index.json";
import { type Workspace, WorkspaceError, type WorkspaceFile } from "./workspace.ts";

export interface Example {
  id: string;
  title: string;
  summary: string;
  file: string;
  model: string;
  /** Files of measured data that come with it. */
  data?: string[];
  /** What it opens with. */
  view?: Workspace["view"];
}

export const GROUPS: { title: string; examples: Example[] }[] = index.groups;
export const OPENING: string = index.opening;

export function findExample(id: string | undefined): Example | undefined {
  return GROUPS.flatMap((group) => group.examples).find((example) => example.id === id);
}

/** `read` gives the text at a path under `examples/`. */
export function filesOf({ file, data = [] }: Example, read: (path: string) => string): WorkspaceFile[] {
  return [file, ...data].map((path) => ({ path: path.replace(/^.*\//, ""), text: read(path) }));
}

/** Fills in what a short link leaves out. */
export function expandExample(workspace: Workspace, read: (path: string) => string): Workspace {
  if (workspace.files.length > 0 || workspace.example === undefined) return workspace;
  const example = findExample(workspace.example);
  if (!example)
    throw new WorkspaceError(`This link names the example "${workspace.example}", which this Orrery does not have.`);
  const name = workspace.name === "Untitled" ? example.title : workspace.name;
  return { ...workspace, name, files: filesOf(example, read), model: workspace.model ?? example.model };
}
