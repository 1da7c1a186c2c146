// A link's fragment is `v<format>.<length>.<data>`: zlib-compressed JSON in base64url, `length` characters long.
// The length tells a cut link from a damaged one, which zlib's checksum catches. `example=<id>` names a gallery example.
import { createWorkspace, FORMAT, parseWorkspace, readCapped, type Workspace, WorkspaceError } from "./workspace.ts";

/** The most JSON that a link may expand to. */
export const MAX_LINK_BYTES = 16 * 2 ** 20;

/** The fragment for a workspace, without its `#`. */
export async function encodeLink(workspace: Partial<Workspace>): Promise<string> {
  const filled = Object.entries(workspace).filter(([, field]) => !isEmpty(field));
  const json = new Blob([JSON.stringify(Object.fromEntries(filled))]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  const data = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `v${FORMAT}.${data.length}.${data}`;
}

/** Opens a whole URL or its fragment. A short link yields a workspace with an `example` and no `files`. */
export async function decodeLink(link: string): Promise<Workspace> {
  // Mail programs wrap long lines, and browsers escape the breaks.
  const fragment = link.slice(link.indexOf("#") + 1).replace(/\s|%20|%0A|%0D/gi, "");
  const example = /^example=([\w-]+)/.exec(fragment)?.[1];
  if (example) return createWorkspace({ example });

  const parts = /^v(\d+)(?:\.(\d+)\.([\w-]*))?/.exec(fragment);
  if (!parts) throw new WorkspaceError("This is not an Orrery link.");
  const [, format, length, data] = parts;
  if (Number(format) > FORMAT) return parseWorkspace(Number(format), undefined);
  if (data === undefined || data.length < Number(length)) {
    const part = data === undefined ? "" : `: it has ${data.length} of its ${length} characters`;
    throw new WorkspaceError(`This link was cut short${part}. Ask for the whole link, or for the workspace as a file.`);
  }
  return parseWorkspace(Number(format), await unpack(data.slice(0, Number(length))));
}

function isEmpty(field: unknown): boolean {
  return typeof field === "object" && field !== null && Object.keys(field).length === 0;
}

async function unpack(data: string): Promise<unknown> {
  try {
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return JSON.parse(await (await readCapped(json, MAX_LINK_BYTES, "This link")).text());
  } catch (error) {
    if (error instanceof WorkspaceError) throw error;
    throw new WorkspaceError("This link is damaged: some of its characters were changed.");
  }
}
