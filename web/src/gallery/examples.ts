import index from "../../../examples/index.json";
import {
  createWorkspace,
  type Workspace,
  WorkspaceError,
  type WorkspaceFile,
} from "../../../wasm-bindings/workspace/workspace.ts";

export interface Example {
  id: string;
  title: string;
  summary: string;
  file: string;
  model: string;
}

const texts = import.meta.glob<string>("../../../examples/**/*.{mo,jl,ngpc}", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const GROUPS: { title: string; examples: Example[] }[] = index.groups;
export const OPENING: string = index.opening;

export function findExample(id: string | undefined): Example | undefined {
  return GROUPS.flatMap((group) => group.examples).find((example) => example.id === id);
}

export function exampleFile(example: Example): WorkspaceFile {
  return { path: example.file.replace(/^.*\//, ""), text: texts[`../../../examples/${example.file}`] };
}

export function exampleWorkspace(id: string): Workspace {
  return withExampleFiles(createWorkspace({ example: id }));
}

/** Fills in what a short link leaves out. */
export function withExampleFiles(workspace: Workspace): Workspace {
  if (workspace.files.length > 0 || workspace.example === undefined) return workspace;
  const example = findExample(workspace.example);
  if (!example)
    throw new WorkspaceError(`This link names the example "${workspace.example}", which this Orrery does not have.`);
  const name = workspace.name === "Untitled" ? example.title : workspace.name;
  return { ...workspace, name, files: [exampleFile(example)], model: workspace.model ?? example.model };
}

/** The reverse: an example whose text is unchanged needs only its id. */
export function withoutExampleFiles(workspace: Workspace): Partial<Workspace> {
  const example = findExample(workspace.example);
  if (!example || JSON.stringify(workspace.files) !== JSON.stringify([exampleFile(example)])) return workspace;
  return {
    ...workspace,
    files: [],
    name: workspace.name === example.title ? undefined : workspace.name,
    model: workspace.model === example.model ? undefined : workspace.model,
  };
}
