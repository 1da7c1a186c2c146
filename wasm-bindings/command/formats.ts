// The stored formats, which the command loads only when it meets one.
export { archivedWorkspace, readArchive } from "../workspace/archive.ts";
export { expandExample } from "../workspace/examples.ts";
export { decodeLink } from "../workspace/link.ts";
export { WorkspaceError } from "../workspace/workspace.ts";
