// Makes a workspace's file of bytes, so that `bytesOfFile` gives the same again.
import { strFromU8 } from "fflate";
import { MARK } from "./bytes.ts";
import type { WorkspaceFile } from "./workspace.ts";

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
