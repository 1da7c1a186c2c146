import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { faultOfAnswer } from "../../../wasm-bindings/teaching/judge.ts";
import { markHandin } from "../../../wasm-bindings/teaching/marking.ts";
import { answersIn, tasksOf } from "../../../wasm-bindings/teaching/tasks.ts";
import { isHidden } from "../../../wasm-bindings/workspace/kinds.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { sharedWorkspace } from "../sharing/shared.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Parcel } from "./Parcel.tsx";
import { checkTrials, useWork } from "./trials.ts";

async function stillOpen(files: WorkspaceFile[], wanted: () => boolean): Promise<string[]> {
  const tasks = tasksOf(files);
  const { reasons } = await markHandin({ tasks, files }, files, checkTrials.simulator(wanted));
  const unanswered = tasks.flatMap(({ title, ask }) => {
    const fault = ask && faultOfAnswer(answersIn(files).get(title));
    return fault ? `${title}: ${fault}` : [];
  });
  return [...new Set([...reasons, ...unanswered])];
}

export function HandIn(): JSX.Element {
  const [name, setName] = useState("");
  const workspace = useMemo(() => {
    const shared = sharedWorkspace();
    return { ...shared, name: name.trim(), files: shared.files.filter(({ path }) => !isHidden(path)) };
  }, [name]);
  const { value: reasons } = useWork((wanted) => stillOpen(workspace.files, wanted), []);
  return (
    <Dialog title="Hand in">
      <label class="row">
        Your name
        <input class="field grow" value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      {workspace.name && <Parcel workspace={workspace} />}
      <p class="muted">
        Nothing is sent from here. Pass the link or the zip to your lecturer; it holds your work as it is now.
      </p>
      {reasons?.length === 0 && <p>You meet every check that you can see.</p>}
      {reasons?.map((reason) => (
        <p key={reason} class="fault">
          Still open. {reason}
        </p>
      ))}
    </Dialog>
  );
}
