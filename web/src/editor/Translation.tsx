import { useSignal } from "@preact/signals";
import { FilePlus, Languages } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { createWorkspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { ask } from "../engine/assistant.ts";
import { Button } from "../ui/Button.tsx";
import { closeDialog, Dialog, showDialog } from "../ui/Dialog.tsx";
import { openWorkspace } from "../workspace/open.ts";
import "./translation.css";

const isModelica = ({ path }: WorkspaceFile): boolean => /\.mo$/i.test(path);
const titleFor = (file: WorkspaceFile): string => (isModelica(file) ? "Show as Modia" : "Show as Modelica");

function Translation({ file }: { file: WorkspaceFile }): JSX.Element {
  const text = useSignal<string | undefined>();
  const problem = useSignal<string | undefined>();
  useEffect(() => {
    ask(isModelica(file) ? "asModia" : "asModelicaClasses", file.path).then(
      (answer) => {
        text.value = answer;
      },
      (error: Error) => {
        problem.value = error.message;
      },
    );
  }, [file]);
  const open = (): void => {
    const path = file.path.replace(/\.\w+$/, isModelica(file) ? ".jl" : ".mo");
    closeDialog();
    void openWorkspace(createWorkspace({ files: [{ path, text: text.value ?? "" }] }), { keep: true });
  };
  return (
    <Dialog
      title={titleFor(file)}
      wide
      tools={<Button label="Open as a new workspace" icon={FilePlus} disabled={!text.value} onClick={open} />}
    >
      <div class="translation">
        <textarea readOnly aria-label={file.path} value={file.text} />
        {problem.value ? (
          <p role="alert">{problem.value}</p>
        ) : (
          <textarea readOnly aria-label="Translation" value={text.value ?? ""} />
        )}
      </div>
    </Dialog>
  );
}

export function TranslationButton({ file }: { file: WorkspaceFile }): JSX.Element | null {
  if (!/\.(mo|jl|ngpc)$/i.test(file.path)) return null;
  return (
    <Button
      label={titleFor(file)}
      icon={Languages}
      look="item"
      onClick={() => showDialog(<Translation file={file} />)}
    />
  );
}
