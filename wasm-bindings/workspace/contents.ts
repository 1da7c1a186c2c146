// A workspace's files as the bytes that they came as.
import { strFromU8, strToU8 } from "fflate";
import type { WorkspaceFile } from "./workspace.ts";

const MARK = "\ufeff";

export function fileFromBytes(path: string, bytes: Uint8Array): WorkspaceFile {
  const decoded = bytes.includes(0) ? undefined : new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const text = decoded?.replace(/^\ufeff/, "") ?? "";
  const isExact = decoded !== undefined && !decoded.includes("\ufffd");
  return {
    path,
    text,
    ...(decoded?.startsWith(MARK) && { bom: true }),
    ...(!isExact && { base64: btoa(strFromU8(bytes, true)) }),
  };
}

export function bytesOfFile({ text, bom, base64 }: WorkspaceFile): Uint8Array {
  return base64 === undefined ? strToU8(bom ? MARK + text : text) : strToU8(atob(base64), true);
}
