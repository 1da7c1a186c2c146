import { notify } from "../ui/Notices.tsx";
import { mayLeave } from "./autosave.ts";

/** Absent where the page is not served securely. */
const workers: ServiceWorkerContainer | undefined = import.meta.env.PROD ? navigator.serviceWorker : undefined;

/** A worker that waited when the page opened brought the release that is running. */
const running = workers?.getRegistration().then(
  (registration) => registration?.waiting,
  () => undefined,
);

function offerUpdate(): void {
  const run = async (): Promise<void> => {
    if (await mayLeave()) location.reload();
  };
  notify("A new version of Orrery is ready.", { action: { label: "Update", run } });
}

/** The code of lessons and the gallery's course are cached only for those who open a lesson. */
export async function keepLessonsOffline(): Promise<void> {
  const registration = await workers?.ready;
  // One that waits knows the files of the newest release.
  (registration?.waiting ?? registration?.active)?.postMessage({ type: "KEEP_LESSONS" });
}

/** Caches the whole page, and offers each new release once that is cached too. */
export async function workOffline(): Promise<void> {
  // Blocked storage is reported by the autosave.
  const registration = await workers?.register("sw.js").catch(() => undefined);
  if (!registration) return;
  const watch = (): void => {
    const { installing, active } = registration;
    if (active) installing?.addEventListener("statechange", () => installing.state === "installed" && offerUpdate());
  };
  watch();
  registration.addEventListener("updatefound", watch);
  if (registration.active && registration.waiting && registration.waiting !== (await running)) offerUpdate();

  // Browsers look for a release only some time after a navigation, and a lecturer's tab stays open for weeks.
  const look = (): void => {
    if (!document.hidden) registration.update().catch(() => {});
  };
  if (registration.active) look();
  document.addEventListener("visibilitychange", look);
}
