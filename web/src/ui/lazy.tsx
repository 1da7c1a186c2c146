import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | undefined>();
  let requested = false;
  return (props) => {
    if (!requested)
      void load()
        .catch((error: Error) => () => (
          <p class="empty">This view did not load ({error.message}). Check the connection and reload.</p>
        ))
        .then((component) => {
          loaded.value = component;
        });
    requested = true;
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
