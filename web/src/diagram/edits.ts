// The text is the one source of truth: a gesture becomes a text edit, on the editor's own undo stack.

import type { TextEdit } from "../../../wasm-bindings/api/editor-types.ts";
import { applyEdits } from "../assistant/edits.ts";
import { notify } from "../ui/Notices.tsx";
import { activeFile, files } from "../workspace/state.ts";

/** The documents hold the undo stacks, and must exist before the edit that is to be undone. */
const documents = () => import("../editor/documents.ts");

let queue: Promise<boolean> = Promise.resolve(true);
let lastEdited: string | undefined;

/** Gestures take turns, since each one's edits refer to the text that the last one left. Says whether it was made. */
export function change(question: () => Promise<TextEdit[]>): Promise<boolean> {
  queue = queue
    .then(async () => {
      await documents();
      const texts = files.value;
      const edits = await question();
      if (files.value !== texts) return false;
      lastEdited = edits[0]?.range.file ?? lastEdited;
      files.value = applyEdits(texts, edits);
      return true;
    })
    .catch((error: Error) => {
      notify(error.message);
      return false;
    });
  return queue;
}

export async function retrace(direction: "undo" | "redo"): Promise<void> {
  const [{ documentOf }] = await Promise.all([documents(), queue]);
  await (documentOf(lastEdited ?? "") ?? documentOf(activeFile.value?.path ?? ""))?.[direction]();
}
