import { notify, notifyError } from "./Notices.tsx";

/** `what` completes "Copied …". */
export async function copy(text: string, what: string): Promise<void> {
  if (!navigator.clipboard) return notifyError("Browsers let a page copy only if it is served over HTTPS.");
  await navigator.clipboard.writeText(text).then(() => notify(`Copied ${what}.`), notifyError);
}
