import { FileArchive, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { pickFiles } from "../opening/files.ts";
import { available, chooseLibrary, neededLibraries, removeLibrary, resolution } from "../storage/libraries.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { libraries } from "../workspace/state.ts";

export function LibraryList(): JSX.Element {
  const { used, missing } = resolution.value;
  const remove = (name: string): void => {
    if (confirm(`Delete ${name} from this browser? This cannot be undone.`)) removeLibrary(name).catch(notifyError);
  };
  return (
    <Dialog title="Libraries">
      <p class="muted">
        Orrery has a compact library of its own under the name Modelica. The full Modelica Standard Library, if it is
        listed here, takes its place once a model needs that. Any other library is loaded when a model names it. Tick
        one to load it now.
      </p>
      <ul>
        {available.value.map((library) => (
          <li key={library.name} class="row">
            <label class="row grow tree-row">
              <input
                type="checkbox"
                checked={neededLibraries.value.includes(library.name)}
                disabled={used.includes(library) && !libraries.value.includes(library.name)}
                onChange={(event) => chooseLibrary(library, event.currentTarget.checked)}
              />
              <span class="grow">{library.name}</span>
              <span class="muted">{library.origin === "site" ? "from this site" : "in this browser"}</span>
            </label>
            {library.origin === "user" && (
              <Button label={`Delete ${library.name}`} icon={Trash2} look="icon" onClick={() => remove(library.name)} />
            )}
          </li>
        ))}
        {missing.map((name) => (
          <li key={name} class="row">
            <span class="grow problem error">{name} is asked for, but missing.</span>
            <Button
              label={`Do without ${name}`}
              look="outlined"
              onClick={() => {
                libraries.value = libraries.value.filter((other) => other !== name);
              }}
            />
          </li>
        ))}
      </ul>
      <div>
        <Button
          label="Add a library's zip…"
          icon={FileArchive}
          look="outlined"
          onClick={() => pickFiles(".zip", { asLibrary: true })}
        />
      </div>
    </Dialog>
  );
}
