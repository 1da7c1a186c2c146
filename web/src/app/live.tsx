// The ways into Live, whose code is fetched when it is first wanted.
import { computed, effect, signal, untracked } from "@preact/signals";
import { Joystick } from "lucide-preact";
import type { JSX } from "preact";
import { live } from "../simulation/live.ts";
import { cannotGoLive, goLive } from "../simulation/RunControls.tsx";
import { busy, compiles, isLive, model } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { opened, settings, view } from "../workspace/state.ts";

export const LiveBar = lazy(async () => (await import("../live/index.ts")).LiveBar);
const Controls = lazy(async () => (await import("../live/index.ts")).Controls);

export const hasControls = computed(() => (model.value?.controls.length ?? 0) > 0);

/** The model's controls while it is live, and until then the way to them. */
export function LiveControls(): JSX.Element | null {
  if (isLive.value) return <Controls />;
  if (!hasControls.value) return null;
  return (
    <div class="live-offer">
      <Button label="Take the controls" icon={Joystick} look="outlined" disabled={cannotGoLive} onClick={goLive} />
    </div>
  );
}

/** Starts Live once it is asked for and the model has compiled. If it was not the user who asked, it waits for them. */
export function followLive(): void {
  let linked = false;
  let starting: number | undefined;
  /** The workspace whose model has compiled, which for a moment after opening is still the last one. */
  const compiledIn = signal(0);
  model.subscribe((compiled) => {
    if (!compiled || compiledIn.peek() === opened.peek()) return;
    linked = view.live.peek() || (compiled.liveDefaults.live === true && !settings.peek().recording);
    view.live.value = linked;
    compiledIn.value = opened.peek();
  });
  const start = async (): Promise<void> => {
    const [workspace, waiting] = [opened.peek(), linked];
    [starting, linked] = [workspace, false];
    try {
      const { startLive } = await import("../live/index.ts");
      if (opened.peek() === workspace) await startLive(waiting);
    } catch (error) {
      view.live.value = false;
      notifyError(error);
    }
    if (starting === workspace) starting = undefined;
  };
  effect(() => {
    const ready = view.live.value && !live.value && model.value && compiles.value && !busy.value;
    if (ready && compiledIn.value === opened.value && starting !== opened.value) void untracked(start);
  });
}
