// The embed as one classic script, with its worker, engine and styles inside. See `web/plugins/sandbox.ts`.
import "./ui/base.css";
import "./app/layout.css";
import { startEmbed } from "./app/Embed.tsx";
import { followLive } from "./app/live.tsx";
import { startClock } from "./simulation/clock.ts";
import { startRunner } from "./simulation/runner.ts";

startRunner();
startClock();
followLive();
void startEmbed(document.getElementById("app") as HTMLElement);
