// The model that runs also changes without the picker, as classes are added, deleted and renamed in the text.
import { chosenClass, modelNames } from "../simulation/state.ts";
import { asConsequence, asLooking } from "../workspace/history.ts";
import { renameModels, switchSetup } from "../workspace/setups.ts";
import { opened } from "../workspace/state.ts";

const NOT_LISTED: string[] = [];

export function followModels(): void {
  let known: string[] = [];
  opened.subscribe(() => {
    known = [];
    modelNames.value = NOT_LISTED;
  });
  modelNames.subscribe((listed) => {
    const running = chosenClass.peek();
    if (running === undefined || listed === NOT_LISTED) return;
    // Without models of its own, a workspace runs a library's.
    const names = listed.length > 0 ? listed : [running];
    const [before, now] = [new Set(known), new Set(names)];
    const [gone, fresh] = [known.filter((name) => !now.has(name)), names.filter((name) => !before.has(name))];
    known = names;
    if (gone.length > 0 && gone.length === fresh.length) {
      asConsequence(() => renameModels(new Map(gone.map((name, index) => [name, fresh[index]]))));
    }
    asLooking(() => switchSetup(chosenClass.peek() ?? running));
  });
}
