import { acceptDrops } from "./opening/files.ts";
import "./ui/base.css";
import "./app/layout.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { startEmbed } from "./app/Embed.tsx";
import { followLive } from "./app/live.tsx";
import { listenForShortcuts } from "./app/shortcuts.ts";
import { followModels } from "./opening/following.ts";
import { nameAfterModel } from "./opening/naming.ts";
import { openAddress } from "./opening/open.ts";
import { RemoteSource } from "./opening/RemoteSource.tsx";
import { followRenames } from "./opening/renames.ts";
import { startClock } from "./simulation/clock.ts";
import { startRunner } from "./simulation/runner.ts";
import { busy } from "./simulation/state.ts";
import { startAutosave } from "./storage/autosave.ts";
import { findLibraries } from "./storage/libraries.ts";
import { workOffline } from "./storage/offline.ts";
import { showDialog } from "./ui/Dialog.tsx";
import { embedded } from "./ui/framing.ts";
import { notifyError } from "./ui/Notices.tsx";
import { name } from "./workspace/state.ts";

const root = document.getElementById("app") as HTMLElement;

async function startPage(): Promise<void> {
  // Opening a saved workspace rewrites the address.
  const source = new URLSearchParams(location.search).get("src");
  render(<App />, root);
  startAutosave();
  followModels();
  followRenames();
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

startRunner();
startClock();
followLive();
(embedded ? startEmbed(root) : startPage()).catch(notifyError);
