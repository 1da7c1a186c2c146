// The page receives only the results that something on it shows.
import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const watchers = signal<Record<string, string[]>>({});

export const watched = computed(() => [...new Set(["time", ...Object.values(watchers.value).flat()])]);

export function watch(watcher: string, names: string[]): void {
  if (watchers.peek()[watcher]?.join() !== names.join()) watchers.value = { ...watchers.peek(), [watcher]: names };
}

/** Watches for as long as the component is shown. */
export function useWatch(watcher: string, names: string[]): void {
  useEffect(() => watch(watcher, names), [watcher, names.join()]);
  useEffect(() => () => watch(watcher, []), [watcher]);
}
