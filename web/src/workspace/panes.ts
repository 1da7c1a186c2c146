import { signal } from "@preact/signals";
import { presenting } from "../ui/preferences.ts";
import { view } from "./state.ts";

export type Pane = "source" | "scene" | "plots" | "controls";

/** Presenting hides the text to begin with, but not what explains it, without that being saved or shared. */
const presentsSource = signal(false);
presenting.subscribe(() => {
  const explains = ["diagram", "equations", "derivation", "linear", "study"].includes(view.source.peek());
  presentsSource.value = explains && !view.hidden.peek().includes("source");
});

export function isShown(pane: Pane): boolean {
  if (pane === "source" && presenting.value) return presentsSource.value;
  return !view.hidden.value.includes(pane);
}

export function showPane(pane: Pane, shown: boolean): void {
  if (pane === "source" && presenting.value) presentsSource.value = shown;
  if (shown === isShown(pane)) return;
  view.hidden.value = shown ? view.hidden.value.filter((other) => other !== pane) : [...view.hidden.value, pane];
}
