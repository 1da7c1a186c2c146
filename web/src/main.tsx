import "./ui/base.css";
import "./app/layout.css";
import { startEmbed } from "./app/Embed.tsx";
import { followLive } from "./app/live.tsx";
import { startClock } from "./simulation/clock.ts";
import { startRunner } from "./simulation/runner.ts";
import { embedded } from "./ui/framing.ts";
import { notifyError } from "./ui/Notices.tsx";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  if (embedded) return startEmbed(root);
  const page = await import("./app/page.tsx").catch(() => undefined);
  if (page) return page.startPage(root);
  root.textContent = "Orrery could not be loaded. Check the connection, and reload.";
}

startRunner();
startClock();
followLive();
start().catch(notifyError);
