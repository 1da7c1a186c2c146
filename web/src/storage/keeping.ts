// Whether the browser will keep what is stored.
import { signal } from "@preact/signals";
import { notify } from "../ui/Notices.tsx";

/** True of every browser on an iPhone or iPad too, since all are built on Safari's engine. */
const isSafari = navigator.vendor === "Apple Computer, Inc.";
const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** Why stored work may be lost, once the browser has declined to keep it. */
export const risk = signal<string | undefined>();

function heed(kept: boolean | undefined): void {
  if (kept) risk.value = undefined;
  else if (isSafari && !isInstalled) {
    risk.value =
      "Safari deletes your work here after seven days without a visit. Download what matters, or add Orrery to the Home Screen or the Dock and open the download there.";
  } else risk.value = "This browser may delete your work here when its disk runs low. Download what matters.";
}

let asked = false;

/** Firefox passes the question to the user, so it is put only once there is something to lose. */
export async function askToKeep(): Promise<void> {
  if (asked) return;
  asked = true;
  heed(await navigator.storage?.persist?.().catch(() => false));
  if (risk.value && isSafari && !isInstalled) notify(risk.value, { stays: true });
}

export async function checkKept(): Promise<void> {
  heed(await navigator.storage?.persisted?.().catch(() => false));
}
