// The examples' texts, which the page carries.
import { type Example, expandExample, fileOf, findExample } from "../../../wasm-bindings/workspace/examples.ts";
import { createWorkspace, type Workspace, type WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";

const texts = import.meta.glob<string>(
  ["../../../examples/**/*.{mo,jl,ngpc}", "!**/examples/{course,assignments}/**"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

const read = (path: string): string => texts[`../../../examples/${path}`];

export const exampleFile = (example: Example): WorkspaceFile => fileOf(example, read);
export const withExampleFiles = (workspace: Workspace): Workspace => expandExample(workspace, read);

export function exampleWorkspace(id: string): Workspace {
  return withExampleFiles(createWorkspace({ example: id }));
}

/** An example whose text is unchanged needs only its id. */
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
