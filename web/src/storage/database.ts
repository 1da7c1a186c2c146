import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { LibraryInfo } from "../../../wasm-bindings/workspace/library.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";

export interface SavedWorkspace {
  id: string;
  /** Raised by every save, which is how a tab notices that another wrote meanwhile. */
  revision: number;
  /** Milliseconds since 1970. */
  saved: number;
  format: number;
  /** From format 2, its `files` are only paths. */
  workspace: unknown;
}

interface Schema extends DBSchema {
  workspaces: { key: string; value: SavedWorkspace };
  /** By workspace and path, apart so that a keystroke in a large package writes one file. */
  files: { key: [string, string]; value: WorkspaceFile };
  libraries: { key: string; value: LibraryInfo };
  /** By library name, apart so that listing the libraries reads none of them. */
  zips: { key: string; value: ArrayBuffer };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects when storage is blocked, and tries again at the next call. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("orrery", 2, {
    upgrade(db, version) {
      db.createObjectStore("files");
      if (version > 0) return;
      db.createObjectStore("workspaces", { keyPath: "id" });
      db.createObjectStore("libraries", { keyPath: "name" });
      db.createObjectStore("zips");
    },
    // A later release in another tab must be able to upgrade.
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** Waits for a transaction's commit. When it aborts, its requests only say so; the cause is the transaction's. */
export async function committed<Value>(
  transaction: { done: Promise<void>; error: DOMException | null },
  requests: Promise<Value>,
): Promise<Value> {
  try {
    return (await Promise.all([requests, transaction.done]))[0];
  } catch (error) {
    throw transaction.error ?? error;
  }
}

const FAULTS: Record<string, string> = {
  QuotaExceededError: "this browser's storage is full",
  SecurityError: "this browser blocks storage",
  VersionError: "a newer Orrery has taken over this browser's storage",
};

export function describeStorageFault(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  return FAULTS[name] ?? `this browser's storage is blocked or failing (${name})`;
}
