// The examples' texts, which the page carries.
import { type Example, expandExample, fileOf, findExample } from "../../../wasm-bindings/workspace/examples.ts";
import { createWorkspace, type Workspace, type WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";

const texts = import.meta.glob<string>("../../../examples/**/*.{mo,jl,ngpc}", {
  query: "?raw",
  import: "default",
  eager: true,
});

const read = (path: string): string => texts[`../../../examples/${path}`];

export const exampleFile = (example: Example): WorkspaceFile => fileOf(example, read);

/** An example that is named by its id alone opens with the `view` that the index gives it, if any. */
export function withExampleFiles(workspace: Workspace): Workspace {
  const isBare = workspace.files.length === 0 && Object.keys(workspace.view).length === 0;
  const example: (Example & Partial<Pick<Workspace, "view">>) | undefined = findExample(workspace.example);
  return { ...expandExample(workspace, read), view: (isBare && example?.view) || workspace.view };
}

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
