import { pause, play, playing } from "../simulation/clock.ts";
import { run } from "../simulation/runner.ts";
import { saveState } from "../storage/autosave.ts";
import { notify } from "../ui/Notices.tsx";
import { presenting } from "../ui/preferences.ts";

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open], .popover")) return;
    const command = event.ctrlKey || event.metaKey;
    const target = event.target as HTMLElement;
    if (command && event.key === "Enter") run();
    else if (command && event.key === "s") {
      notify(
        saveState.value === "failed"
          ? "Saving fails here: download the workspace."
          : "Changes are saved in this browser as you make them.",
      );
    } else if (event.key === " " && target.matches("body, canvas, [type=range]")) (playing.value ? pause : play)();
    else if (event.key === "Escape" && !target.closest(".editor, input.field")) presenting.value = false;
    else return;
    event.preventDefault();
  });
}
