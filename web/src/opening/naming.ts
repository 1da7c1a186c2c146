import { model } from "../simulation/state.ts";
import { saveState } from "../storage/autosave.ts";
import { asLooking } from "../workspace/history.ts";
import { name } from "../workspace/state.ts";

/** Until the user names their workspace, it goes by its model's name, so that the list is not all "Untitled". */
export function nameAfterModel(): void {
  let given: string | undefined;
  model.subscribe((compiled) => {
    if (!compiled || saveState.peek() === "untouched") given = undefined;
    else if (name.peek() === "Untitled" || name.peek() === given) {
      asLooking(() => {
        name.value = given = compiled.name;
      });
    }
  });
}
