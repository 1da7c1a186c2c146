import { registerSW } from "virtual:pwa-register";
import { notify } from "../ui/Notices.tsx";
import { flush } from "./autosave.ts";

/** Caches the whole page. A new release waits until the user takes it, or closes every tab. */
export function workOffline(): void {
  const reloadWhenSaved = async (): Promise<void> => {
    if (await flush()) location.reload();
  };
  const update = registerSW({
    onNeedRefresh: () =>
      notify("A new version of Orrery is ready.", { action: { label: "Update", run: () => update() } }),
    onNeedReload: reloadWhenSaved,
  });
}
