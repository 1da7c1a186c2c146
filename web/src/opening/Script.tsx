import { Copy } from "lucide-preact";
import type { SourceFile } from "../../../wasm-bindings/api/types.ts";
import { explainScript, translateScript } from "../../../wasm-bindings/workspace/script.ts";
import { Button } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { Dialog, showDialog } from "../ui/Dialog.tsx";

/** Says that a dropped `.mos` file is a script, and what to do in its place. */
export function showScript({ path, text }: SourceFile): void {
  const translation = translateScript(text);
  const [before, after] = explainScript(path, translation);
  showDialog(
    <Dialog title="Orrery does not run scripts">
      <p>{before}</p>
      {translation.commands.map((command) => (
        <div key={command} class="row">
          <code class="grow">{command}</code>
          <Button label="Copy the command" icon={Copy} look="icon" onClick={() => copy(command, "the command")} />
        </div>
      ))}
      {after && <p>{after}</p>}
      {translation.commands.length > 0 && (
        <p class="muted">To run it on this page, drop the model's files and choose the model.</p>
      )}
    </Dialog>,
  );
}
