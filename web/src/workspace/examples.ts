// The examples' texts, each fetched when it is wanted.
import { type Example, expandExample, fileOf, findExample } from "../../../wasm-bindings/workspace/examples.ts";
import { createWorkspace, type Workspace, type WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";

const texts = import.meta.glob<string>(
  ["../../../examples/**/*.{mo,jl,ngpc}", "!**/examples/{course,assignments}/**"],
  {
    query: "?raw",
    import: "default",
  },
);

const read = (example: Example): Promise<string> => texts[`../../../examples/${example.file}`]();

export async function exampleFile(example: Example): Promise<WorkspaceFile> {
  const text = await read(example);
  return fileOf(example, () => text);
}

/** An example that is named by its id alone opens with the `view` that the index gives it, if any. */
export async function withExampleFiles(workspace: Workspace): Promise<Workspace> {
  const isBare = workspace.files.length === 0 && Object.keys(workspace.view).length === 0;
  const example: (Example & Partial<Pick<Workspace, "view">>) | undefined = findExample(workspace.example);
  const text = example && workspace.files.length === 0 ? await read(example) : "";
  return { ...expandExample(workspace, () => text), view: (isBare && example?.view) || workspace.view };
}

export function exampleWorkspace(id: string): Promise<Workspace> {
  return withExampleFiles(createWorkspace({ example: id }));
}

/** An example whose text is unchanged needs only its id. */
export async function withoutExampleFiles(workspace: Workspace): Promise<Partial<Workspace>> {
  const example = findExample(workspace.example);
  // Without a connection the link holds the text.
  const file = example && (await exampleFile(example).catch(() => undefined));
  if (!example || !file || JSON.stringify(workspace.files) !== JSON.stringify([file])) return workspace;
  return {
    ...workspace,
    files: [],
    name: workspace.name === example.title ? undefined : workspace.name,
    model: workspace.model === example.model ? undefined : workspace.model,
  };
}
