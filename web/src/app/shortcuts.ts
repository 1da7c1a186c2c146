import { pause, play, playing } from "../simulation/clock.ts";
import { run } from "../simulation/runner.ts";
import { saveState } from "../storage/autosave.ts";
import { notify } from "../ui/Notices.tsx";
import { presenting } from "../ui/preferences.ts";
import { redo, undo } from "../workspace/history.ts";

/** In a presentation the focus is mostly on the button last clicked, and Enter is left to press that. */
function isPause({ key, target }: KeyboardEvent): boolean {
  const isFree = presenting.value
    ? ":not(input:not([type=range]), select, .editor *, dialog *, .popover *)"
    : "body, canvas, [type=range]";
  return key === " " && (target as Element).matches(isFree);
}

export function listenForShortcuts(): void {
  // Firefox presses a button when the key comes up.
  addEventListener("keyup", (event) => isPause(event) && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open], .popover")) return;
    const command = event.ctrlKey || event.metaKey;
    const target = event.target as HTMLElement;
    if (command && event.key === "Enter") run();
    else if (command && /^[yz]$/i.test(event.key) && !target.closest(".editor, textarea, input.field")) {
      (event.shiftKey || event.key === "y" ? redo : undo)();
    } else if (command && event.key === "s") {
      notify(
        saveState.value === "failed"
          ? "Saving fails here: download the workspace."
          : "Changes are saved in this browser as you make them.",
      );
    } else if (isPause(event)) (playing.value ? pause : play)();
    else if (event.key === "Escape" && !target.closest(".editor, input.field")) presenting.value = false;
    else return;
    event.preventDefault();
  });
}
