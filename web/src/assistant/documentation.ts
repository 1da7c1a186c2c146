// The texts that the lean edition of a library leaves out. The documented one is fetched when they are first read.
import type { ClassDetails } from "../../../wasm-bindings/api/editor-types.ts";
import { EngineClient } from "../engine/client.ts";
import { leanLibraryOf, loadLibraries } from "../storage/libraries.ts";
import { notifyWhile } from "../ui/Notices.tsx";
import { ask } from "./ask.ts";

const reader = new EngineClient();

async function fetchDocumented(library: string): Promise<ArrayBuffer | undefined> {
  const [zip] = await notifyWhile(
    `Fetching the documentation of ${library}…`,
    loadLibraries([library], "documented"),
  ).catch(() => []);
  return zip;
}

export async function documentationOf({ name, info, range }: ClassDetails): Promise<string> {
  const library = leanLibraryOf(range.file);
  if (library === undefined) return info;
  const zip = await fetchDocumented(library.name);
  if (!zip) return "The documentation could not be fetched. Check the connection.";
  reader.useLibraries([zip]);
  return (await reader.call("documentation", name)).info;
}

/** The text of a file that a range names. Offline, it may lack its documentation. */
export async function sourceOf(file: string): Promise<string | null> {
  const library = leanLibraryOf(file);
  const zip = library && (await fetchDocumented(library.name));
  if (!zip) return ask("source", file);
  const { readArchive } = await import("../../../wasm-bindings/workspace/zip.ts");
  const [bytes] = readArchive(new Uint8Array(zip), (path) => path === library.path).values();
  return bytes ? new TextDecoder().decode(bytes) : null;
}
