// A saved workspace in the database: one record, and one for each of its files.
import {
  FORMAT,
  parseWorkspace,
  type Workspace,
  type WorkspaceFile,
} from "../../../wasm-bindings/workspace/workspace.ts";
import { committed, database, type SavedWorkspace } from "./database.ts";

/** A workspace as this tab last read or wrote it. Revision 0 is not stored yet. */
export interface Stored {
  id: string;
  revision: number;
  files: WorkspaceFile[];
}

const filesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Undefined if it was deleted, or has no later revision than `after`. */
export async function readRecord(id: string, after = 0): Promise<{ workspace: Workspace; stored: Stored } | undefined> {
  const transaction = (await database()).transaction(["workspaces", "files"]);
  const record = await transaction.objectStore("workspaces").get(id);
  if (!record || record.revision <= after) return undefined;
  const fields = record.workspace as { files: unknown[] };
  const held = new Map<unknown, WorkspaceFile>();
  for (const file of await transaction.objectStore("files").getAll(filesOf(id))) held.set(file.path, file);
  const files = record.format === 1 ? fields.files : fields.files.map((path) => held.get(path));
  const workspace = parseWorkspace(record.format, { ...fields, files });
  return { workspace, stored: { id, revision: record.revision, files: workspace.files } };
}

/**
 * Work raises the revision, and takes a new id if another tab has raised it meanwhile. Mere looking does neither, and
 * is not written over what this tab has not seen.
 */
export async function writeRecord(known: Stored, workspace: Workspace, isWork: boolean): Promise<Stored> {
  const transaction = (await database()).transaction(["workspaces", "files"], "readwrite");
  const [records, contents] = [transaction.objectStore("workspaces"), transaction.objectStore("files")];
  const put = async (): Promise<Stored> => {
    const found = await records.get(known.id);
    const current = found?.revision === known.revision ? found : undefined;
    if (!current && !isWork) return known;
    const id = found && !current ? newId() : known.id;
    const { files } = workspace;
    const held = new Set(current?.format === FORMAT ? known.files : []);
    const paths = new Set(files.map(({ path }) => path));
    const record: SavedWorkspace = {
      id,
      revision: known.revision + Number(isWork),
      saved: current && !isWork ? current.saved : Date.now(),
      format: FORMAT,
      workspace: { ...workspace, files: [...paths] },
    };
    await Promise.all([
      records.put(record),
      ...[...held].filter(({ path }) => !paths.has(path)).map(({ path }) => contents.delete([id, path])),
      ...files.filter((file) => !held.has(file)).map((file) => contents.put(file, [id, file.path])),
    ]);
    return { id, revision: record.revision, files };
  };
  return committed(transaction, put());
}

export async function deleteRecord(id: string): Promise<void> {
  const transaction = (await database()).transaction(["workspaces", "files"], "readwrite");
  const deletions = [
    transaction.objectStore("workspaces").delete(id),
    transaction.objectStore("files").delete(filesOf(id)),
  ];
  await committed(transaction, Promise.all(deletions));
}
