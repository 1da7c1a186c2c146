// The switches of a model that a click in its diagram throws.
import { signal } from "@preact/signals";
import { model } from "./state.ts";

/** Set for as long as a run takes input. It flips a top-level Boolean input or a Boolean parameter. */
export const flipper = signal<((name: string) => void) | undefined>();

/** What throws the component at this path, if anything can now. */
export function switchOf(path: string): (() => void) | undefined {
  const [flip, switches] = [flipper.value, model.value?.switches ?? {}];
  return flip && Object.hasOwn(switches, path) ? () => flip(switches[path]) : undefined;
}
