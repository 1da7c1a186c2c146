// The examples' texts, each fetched when it is wanted.
import { type Example, expandExample, filesOf, findExample } from "../../../wasm-bindings/workspace/examples.ts";
import { createWorkspace, type Workspace, type WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";

const texts = import.meta.glob<string>(
  ["../../../examples/**/*.{mo,jl,ngpc,csv}", "!**/examples/{course,assignments}/**"],
  {
    query: "?raw",
    import: "default",
  },
);

async function readerOf({ file, data = [] }: Example): Promise<(path: string) => string> {
  const fetching = [file, ...data].map(async (path) => [path, await texts[`../../../examples/${path}`]()]);
  const fetched: Record<string, string> = Object.fromEntries(await Promise.all(fetching));
  return (path) => fetched[path];
}

/** The model's file comes first. */
export async function exampleFiles(example: Example): Promise<WorkspaceFile[]> {
  return filesOf(example, await readerOf(example));
}

/** An example that is named by its id alone opens with the `view` that the index gives it, if any. */
export async function withExampleFiles(workspace: Workspace): Promise<Workspace> {
  const isBare = workspace.files.length === 0 && Object.keys(workspace.view).length === 0;
  const example = findExample(workspace.example);
  const read = example && workspace.files.length === 0 ? await readerOf(example) : String;
  return { ...expandExample(workspace, read), view: (isBare && example?.view) || workspace.view };
}

export function exampleWorkspace(id: string): Promise<Workspace> {
  return withExampleFiles(createWorkspace({ example: id }));
}

/** An example whose text is unchanged needs only its id. */
export async function withoutExampleFiles(workspace: Workspace): Promise<Partial<Workspace>> {
  const example = findExample(workspace.example);
  // Without a connection the link holds the text.
  const own = example && (await exampleFiles(example).catch(() => undefined));
  if (!example || !own || JSON.stringify(workspace.files) !== JSON.stringify(own)) return workspace;
  return {
    ...workspace,
    files: [],
    name: workspace.name === example.title ? undefined : workspace.name,
    model: workspace.model === example.model ? undefined : workspace.model,
  };
}
