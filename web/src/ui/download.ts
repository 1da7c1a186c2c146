import { sandboxed } from "./framing.ts";
import { notify } from "./Notices.tsx";

/** Saves `content` under `name`, less the characters that file systems refuse. */
export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name.replace(/[\\/:*?"<>|]/g, "_");
  link.click();
  // A frame cannot tell whether its sandbox let the download through.
  if (sandboxed) notify("If nothing was saved, this frame does not allow it. Use Open in Orrery.");
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
