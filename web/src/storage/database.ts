import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { LibraryInfo } from "../../../wasm-bindings/workspace/library.ts";

export interface SavedWorkspace {
  id: string;
  /** Raised by every save, which is how a tab notices that another wrote meanwhile. */
  revision: number;
  /** Milliseconds since 1970. */
  saved: number;
  format: number;
  workspace: unknown;
}

interface Schema extends DBSchema {
  workspaces: { key: string; value: SavedWorkspace };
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
  connection ??= openDB<Schema>("orrery", 1, {
    upgrade(db) {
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

export function describeStorageFault(error: unknown): string {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  return full ? "this browser's storage is full" : "this browser blocks storage";
}
