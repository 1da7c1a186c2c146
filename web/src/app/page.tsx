// The whole page, of which an embed needs nothing.

import { effect } from "@preact/signals";
import { render } from "preact";
import { acceptDrops } from "../opening/files.ts";
import { followModels } from "../opening/following.ts";
import { nameAfterModel } from "../opening/naming.ts";
import { openAddress } from "../opening/open.ts";
import { RemoteSource } from "../opening/RemoteSource.tsx";
import { followRenames } from "../opening/renames.ts";
import { busy } from "../simulation/state.ts";
import { startAutosave } from "../storage/autosave.ts";
import { findLibraries } from "../storage/libraries.ts";
import { workOffline } from "../storage/offline.ts";
import { showDialog } from "../ui/Dialog.tsx";
import { name } from "../workspace/state.ts";
import { App } from "./App.tsx";
import { followLessons } from "./notes.tsx";
import { listenForShortcuts } from "./shortcuts.ts";

export async function startPage(root: HTMLElement): Promise<void> {
  // Opening a saved workspace rewrites the address.
  const source = new URLSearchParams(location.search).get("src");
  render(<App />, root);
  startAutosave();
  followModels();
  followRenames();
  followLessons();
  nameAfterModel();
  acceptDrops();
  listenForShortcuts();
  await findLibraries();
  await openAddress();
  addEventListener("popstate", openAddress);
  effect(() => {
    document.title = `${name.value} · Orrery`;
  });
  if (source) showDialog(<RemoteSource address={source} />);

  // The first result comes before fetching the rest for offline use.
  const stop = effect(() => {
    if (busy.value) return;
    queueMicrotask(() => stop());
    void workOffline();
  });
}
