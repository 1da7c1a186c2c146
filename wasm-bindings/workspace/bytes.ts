// A workspace's file as the bytes that it came as. Every command loads this, so it does without the zip library.
import type { WorkspaceFile } from "./workspace.ts";

export const MARK = "\ufeff";

export function bytesOfFile({ text, bom, base64 }: WorkspaceFile): Uint8Array {
  if (base64 === undefined) return new TextEncoder().encode(bom ? MARK + text : text);
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, k) => binary.charCodeAt(k));
}
