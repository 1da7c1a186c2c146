import { OPENING } from "../../wasm-bindings/workspace/examples.ts";
import { acceptDrops } from "./opening/files.ts";
import "./ui/base.css";
import "./app/layout.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { Embed } from "./app/Embed.tsx";
import { listenForShortcuts } from "./app/shortcuts.ts";
import { nameAfterModel } from "./opening/naming.ts";
import { linkedWorkspace, openAddress } from "./opening/open.ts";
import { RemoteSource } from "./opening/RemoteSource.tsx";
import { startClock } from "./simulation/clock.ts";
import { startRunner } from "./simulation/runner.ts";
import { busy } from "./simulation/state.ts";
import { startAutosave } from "./storage/autosave.ts";
import { findLibraries } from "./storage/libraries.ts";
import { workOffline } from "./storage/offline.ts";
import { showDialog } from "./ui/Dialog.tsx";
import { notifyError } from "./ui/Notices.tsx";
import { exampleWorkspace } from "./workspace/examples.ts";
import { loadWorkspace, name } from "./workspace/state.ts";

const query = new URLSearchParams(location.search);
const root = document.getElementById("app") as HTMLElement;

async function startEmbed(): Promise<void> {
  render(<Embed query={query} />, root);
  await findLibraries();
  loadWorkspace((await linkedWorkspace()) ?? exampleWorkspace(OPENING));
}

async function startPage(): Promise<void> {
  render(<App />, root);
  startAutosave();
  nameAfterModel();
  acceptDrops();
  listenForShortcuts();
  await findLibraries();
  await openAddress();
  addEventListener("popstate", openAddress);
  effect(() => {
    document.title = `${name.value} · Orrery`;
  });
  const source = query.get("src");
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
(query.has("embed") ? startEmbed() : startPage()).catch(notifyError);
