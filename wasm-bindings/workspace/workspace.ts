import * as v from "valibot";
import { SOLVERS } from "../api/types.ts";

/** The version of the stored form, shared by links, archives and the page's autosave. See docs/page.md. */
export const FORMAT = 1;

/** A link or an archive that cannot be opened. The message is for the user. */
export class WorkspaceError extends Error {}

export const finite = v.pipe(v.number(), v.finite());

export const settingsSchema = v.partial(
  v.object({
    ...v.entriesFromList(["startTime", "stopTime", "interval", "tolerance"], finite),
    solver: v.picklist(SOLVERS),
  }),
);

/** Saving and copying a value both recurse into it. */
function isShallow(value: unknown, levels = 100): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((part) => isShallow(part, levels - 1));
}

const shallow = v.pipe(
  v.unknown(),
  v.check((value) => isShallow(value), "nested past the limit of 100 levels"),
);

const schema = v.object({
  name: v.optional(v.string(), "Untitled"),
  /** The gallery example that this began as. With no `files`, it stands for that example's files. */
  example: v.optional(v.string()),
  files: v.pipe(
    v.optional(v.array(v.object({ path: v.pipe(v.string(), v.nonEmpty()), text: v.string() })), () => []),
    v.check((files) => new Set(files.map((file) => file.path)).size === files.length, "two files have one name"),
  ),
  model: v.optional(v.string()),
  /** Only what the user changed; the rest comes from the `experiment` annotation. */
  settings: v.optional(settingsSchema, () => ({})),
  /** Each value is a Modelica expression in SI units, as `--set` takes it. */
  parameters: v.optional(v.record(v.string(), v.string()), () => ({})),
  /** Names of the libraries that must be loaded beside the files. */
  libraries: v.optional(v.array(v.string()), () => []),
  /** The version of the engine that last ran it. */
  engine: v.optional(v.string()),
  /** What the page shows. Nothing in here changes a result. */
  view: v.optional(v.record(v.string(), shallow), () => ({})),
});

export type Workspace = v.InferOutput<typeof schema>;
export type WorkspaceFile = Workspace["files"][number];

/** Checks a stored workspace of any released format, and brings it to the current one. */
export function parseWorkspace(format: number, stored: unknown): Workspace {
  if (format > FORMAT) {
    throw new WorkspaceError(`This was made by a newer Orrery (format ${format}). Update Orrery to open it.`);
  }
  const parsed = v.safeParse(schema, stored);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw new WorkspaceError(`This is not an Orrery workspace (${v.getDotPath(issue) ?? "top"}: ${issue.message}).`);
  }
  return parsed.output;
}

export function createWorkspace(fields: Partial<Workspace>): Workspace {
  return parseWorkspace(FORMAT, fields);
}

/** Refuses bytes that are not UTF-8, and drops a byte-order mark. */
export function decodeText(path: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new WorkspaceError(`${path} is not UTF-8 text. Save it as UTF-8 and open it again.`);
  }
}

/** Reads a stream of unknown length, and gives up as soon as it passes `limit` bytes. */
export async function readCapped(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  limit: number,
  what: string,
): Promise<Blob> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new WorkspaceError(`${what} holds more than the limit of ${limit / 2 ** 20} MB.`);
}
