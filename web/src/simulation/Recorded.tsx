import { batch } from "@preact/signals";
import { Joystick, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { notify } from "../ui/Notices.tsx";
import { settings, view } from "../workspace/state.ts";
import { unrecordedSettings } from "./live.ts";
import { isLive } from "./state.ts";

function discard(): void {
  const [replay, times, rest] = [settings.value, view.timesAside.value, unrecordedSettings()];
  batch(() => {
    settings.value = rest;
    view.timesAside.value = undefined;
  });
  // An embed has no Undo.
  const withdraw = notify("The live run was discarded.", {
    action: {
      label: "Bring it back",
      run: () =>
        batch(() => {
          settings.value = replay;
          view.timesAside.value = times;
        }),
    },
  });
  const stop = settings.subscribe((now) => {
    if (now === rest) return;
    withdraw();
    stop();
  });
}

/** Says that the run is the replay of a live one. */
export function Recorded(): JSX.Element | null {
  if (!settings.value.recording || isLive.value) return null;
  return (
    <p class="row recorded">
      <Joystick aria-hidden="true" />
      <span class="grow clipped">The replay of a live run</span>
      <Button label="Discard the live run" icon={X} look="small" onClick={discard}>
        Discard
      </Button>
    </p>
  );
}
