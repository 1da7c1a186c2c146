import * as v from "valibot";
import { SOLVERS } from "../api/types.ts";

/** The version of the stored form, shared by links, archives and the page's autosave. See docs/page.md. */
export const FORMAT = 2;

/** A link or an archive that cannot be opened. The message is for the user. */
export class WorkspaceError extends Error {}

export const finite = v.pipe(v.number(), v.finite());

/** See `Recording`. The engine checks that its parts fit together. */
export const recordingSchema = v.object({
  ...v.entriesFromList(["startTime", "stopTime", "seed"], finite),
  model: v.string(),
  origin: v.optional(v.record(v.string(), finite)),
  ...v.entriesFromList(["inputs", "states"], v.array(v.string())),
  ...v.entriesFromList(["changes", "checkpoints"], v.array(v.array(finite))),
});

export const settingsSchema = v.partial(
  v.object({
    ...v.entriesFromList(["startTime", "stopTime", "interval", "tolerance"], finite),
    solver: v.picklist(SOLVERS),
    recording: recordingSchema,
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

export const fileSchema = v.object({
  path: v.pipe(v.string(), v.nonEmpty()),
  /** Empty for a file that is not text. */
  text: v.string(),
  /** The file began with a byte-order mark. */
  bom: v.optional(v.boolean()),
  /** The file's bytes, where the text would not give them back. */
  base64: v.optional(
    v.pipe(
      v.string(),
      v.check((data) => data.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(data.replace(/==?$/, "")), "not base64"),
    ),
  ),
});

/** What the user has set for one model. */
const setup = v.object({
  /** Only what the user changed; the rest comes from the `experiment` annotation. */
  settings: v.optional(settingsSchema, () => ({})),
  /** Each value is a Modelica expression in SI units, as `--set` takes it. */
  parameters: v.optional(v.record(v.string(), v.string()), () => ({})),
  /** What the page shows. Nothing in here changes a result. */
  view: v.optional(v.record(v.string(), shallow), () => ({})),
});

const schema = v.object({
  name: v.optional(v.string(), "Untitled"),
  /** The gallery example that this began as. With no `files`, it stands for that example's files. */
  example: v.optional(v.string()),
  files: v.pipe(
    v.optional(v.array(fileSchema), () => []),
    v.check((files) => new Set(files.map((file) => file.path)).size === files.length, "two files have one name"),
  ),
  /** The folders that came with no file in them, each with its final slash. */
  folders: v.optional(v.array(v.pipe(v.string(), v.endsWith("/")))),
  model: v.optional(v.string()),
  ...setup.entries,
  /** What was set for the other models, by their names. */
  setups: v.optional(v.record(v.string(), setup), () => ({})),
  /** Libraries by name and version. One that the model does not use may be missing. */
  libraries: v.optional(v.array(v.string()), () => []),
  /** The version of the engine that last ran it. */
  engine: v.optional(v.string()),
});

export type Setup = v.InferOutput<typeof setup>;
export type Workspace = v.InferOutput<typeof schema>;
export type WorkspaceFile = Workspace["files"][number];

/** Checks a stored workspace of any released format, and brings it to the current one. */
export function parseWorkspace(format: number, stored: unknown): Workspace {
  if (format > FORMAT) {
    throw new WorkspaceError(`This was made by a newer Orrery (format ${format}). Update Orrery to open it.`);
  }
  // Format 2 only adds fields to format 1, and their defaults say what format 1 meant.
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

export const sameContent = (a: WorkspaceFile, b: WorkspaceFile): boolean => a.text === b.text && a.base64 === b.base64;

/** The file after an edit, which its old bytes no longer stand for. */
export function withText({ base64: _old, ...file }: WorkspaceFile, text: string): WorkspaceFile {
  return { ...file, text };
}

/** A view refers to a file by a field called `file`, at any depth. */
export function withFilesRenamed<Part>(part: Part, renamed: ReadonlyMap<unknown, string>): Part {
  return JSON.parse(JSON.stringify(part), (key, value) => (key === "file" && renamed.get(value)) || value);
}

/** Refuses bytes that are not UTF-8, and drops a byte-order mark. */
export function decodeText(path: string, bytes: Uint8Array | undefined): string {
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
