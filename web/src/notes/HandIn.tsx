import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { markHandin } from "../../../wasm-bindings/teaching/marking.ts";
import { tasksOf } from "../../../wasm-bindings/teaching/tasks.ts";
import { isHidden } from "../../../wasm-bindings/workspace/kinds.ts";
import { sharedWorkspace } from "../sharing/shared.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Parcel } from "./Parcel.tsx";
import { checkTrials, useWork } from "./trials.ts";

export function HandIn(): JSX.Element {
  const [name, setName] = useState("");
  const workspace = useMemo(() => {
    const shared = sharedWorkspace();
    return { ...shared, name: name.trim(), files: shared.files.filter(({ path }) => !isHidden(path)) };
  }, [name]);
  const { files } = workspace;
  const { value: mark } = useWork(
    async (wanted) => markHandin({ tasks: tasksOf(files), files }, files, checkTrials.simulator(wanted)),
    [],
  );
  return (
    <Dialog title="Hand in">
      {mark?.reasons.length === 0 && <p>You meet every check that you can see.</p>}
      {mark?.reasons.map((reason) => (
        <p key={reason} class="fault">
          Still open. {reason}
        </p>
      ))}
      <label class="row">
        Your name
        <input class="field grow" value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      {workspace.name && <Parcel workspace={workspace} />}
      <p class="muted">
        Nothing is sent from here. Pass the link or the zip to your lecturer; it holds your work as it is now.
      </p>
    </Dialog>
  );
}
