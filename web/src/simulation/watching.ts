// The page receives only the results that something on it shows.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const watchers = new Map<string, string[]>();
let gathering = false;

export const watched = signal(["time"]);
export const watchedDerivatives = signal<string[]>([]);

export const isDerivative = (name: string): boolean => name.startsWith("der(");
export const coversWatched = (derivatives: string[]): boolean =>
  watchedDerivatives.value.every((name) => derivatives.includes(name));

/** A list mounts all its rows at once, so their names are gathered and fetched together. */
export function watch(watcher: string, names: string[]): void {
  if (String(watchers.get(watcher) ?? []) === String(names)) return;
  if (names.length > 0) watchers.set(watcher, names);
  else watchers.delete(watcher);
  if (gathering) return;
  gathering = true;
  queueMicrotask(() => {
    gathering = false;
    const all = [...new Set(["time", ...[...watchers.values()].flat()])];
    const derivatives = all.filter(isDerivative).sort();
    if (String(derivatives) !== String(watchedDerivatives.peek())) watchedDerivatives.value = derivatives;
    watched.value = all;
  });
}

/** Watches for as long as the component is shown. */
export function useWatch(watcher: string, names: string[]): void {
  useEffect(() => watch(watcher, names), [watcher, names.join()]);
  useEffect(() => () => watch(watcher, []), [watcher]);
}
