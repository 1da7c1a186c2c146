// The stored formats, which the command loads only when it meets one.
export { archivedWorkspace, manifestAmong } from "../workspace/archive.ts";
export { expandExample } from "../workspace/examples.ts";
export { decodeLink } from "../workspace/link.ts";
export { explainScript, isScript, translateScript } from "../workspace/script.ts";
export { WorkspaceError } from "../workspace/workspace.ts";
export { indexArchive, listArchive, readArchive } from "../workspace/zip.ts";
