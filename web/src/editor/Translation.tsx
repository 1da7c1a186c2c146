import { FilePlus, Languages } from "lucide-preact";
import type { JSX } from "preact";
import { isModel, isModelica } from "../../../wasm-bindings/workspace/kinds.ts";
import { createWorkspace, type WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { ask } from "../assistant/ask.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { openWorkspace } from "../opening/open.ts";
import { Button } from "../ui/Button.tsx";
import { closeDialog, Dialog, showDialog } from "../ui/Dialog.tsx";
import "./translation.css";

const titleFor = (file: WorkspaceFile): string => (isModelica(file.path) ? "Show as Modia" : "Show as Modelica");

function Translation({ file }: { file: WorkspaceFile }): JSX.Element {
  const { value: text = "", error } = useAnswer(
    () => ask(isModelica(file.path) ? "asModia" : "asModelicaClasses", file.path),
    [file],
  );
  const open = (): void => {
    const path = file.path.replace(/\.\w+$/, isModelica(file.path) ? ".jl" : ".mo");
    closeDialog();
    void openWorkspace(createWorkspace({ files: [{ path, text }] }), { keep: true });
  };
  return (
    <Dialog
      title={titleFor(file)}
      wide
      tools={<Button label="Open as a new workspace" icon={FilePlus} disabled={!text} onClick={open} />}
    >
      <div class="translation">
        <textarea readOnly aria-label={file.path} value={file.text} />
        {error ? <p role="alert">{error}</p> : <textarea readOnly aria-label="Translation" value={text} />}
      </div>
    </Dialog>
  );
}

export function TranslationButton({ file }: { file: WorkspaceFile }): JSX.Element | null {
  if (!isModel(file.path)) return null;
  return (
    <Button
      label={titleFor(file)}
      icon={Languages}
      look="item"
      onClick={() => showDialog(<Translation file={file} />)}
    />
  );
}
