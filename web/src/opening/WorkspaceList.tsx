import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { currentId, savedWorkspaces } from "../storage/autosave.ts";
import type { SavedWorkspace } from "../storage/database.ts";
import { risk } from "../storage/keeping.ts";
import { deleteRecord } from "../storage/records.ts";
import { Button } from "../ui/Button.tsx";
import { closeDialog, Dialog } from "../ui/Dialog.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { reopenWorkspace } from "./open.ts";

const nameOf = (saved: SavedWorkspace): string => String((saved.workspace as { name?: unknown }).name);

export function WorkspaceList(): JSX.Element {
  const list = useSignal<SavedWorkspace[] | undefined>();
  const refresh = async (): Promise<void> => {
    list.value = await savedWorkspaces();
  };
  useEffect(() => void refresh(), []);
  const remove = async (saved: SavedWorkspace): Promise<void> => {
    if (!confirm(`Delete "${nameOf(saved)}" from this browser? This cannot be undone.`)) return;
    await deleteRecord(saved.id).catch(notifyError);
    await refresh();
  };
  const open = (saved: SavedWorkspace): void => {
    closeDialog();
    if (saved.id !== currentId()) void reopenWorkspace(saved);
  };
  return (
    <Dialog title="Your workspaces">
      <p class="muted">
        Whatever you change is saved in this browser. {risk.value ?? "To keep a copy elsewhere, download it."}
      </p>
      <ul>
        {list.value?.map((saved) => (
          <li key={saved.id} class="row">
            <button type="button" class="button item grow" onClick={() => open(saved)}>
              <span class="grow clipped">{nameOf(saved)}</span>
              <span class="muted">
                {saved.id === currentId()
                  ? "open now"
                  : new Date(saved.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </button>
            <Button
              label={`Delete ${nameOf(saved)}`}
              icon={Trash2}
              look="icon"
              disabled={saved.id === currentId()}
              onClick={() => remove(saved)}
            />
          </li>
        ))}
      </ul>
      {list.value?.length === 0 && <p class="empty">Nothing is saved yet.</p>}
    </Dialog>
  );
}
