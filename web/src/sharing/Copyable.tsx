import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";

export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const copied = useSignal<string | undefined>();
  const copy = async (button: HTMLElement): Promise<void> => {
    // A frame, or a page without HTTPS, has no clipboard but may still copy what is selected.
    button.parentElement?.querySelector("input")?.select();
    const written = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    if (written || document.execCommand("copy")) copied.value = text;
  };
  const done = copied.value === text;
  return (
    <div class="row">
      <input
        class="field grow"
        aria-label={label}
        readOnly
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button
        label={done ? "Copied" : "Copy"}
        icon={done ? Check : Copy}
        look="primary"
        onClick={(event) => copy(event.currentTarget)}
      />
    </div>
  );
}
