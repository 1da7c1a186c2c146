import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";

/** The one open dialog. */
export const dialog = signal<JSX.Element | undefined>();

export function showDialog(content: JSX.Element): void {
  dialog.value = content;
}

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
  dialog.value = undefined;
}

interface Props {
  title: string;
  wide?: boolean;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, wide, tools, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    // Focus in a field would raise a phone's keyboard over the dialog.
    if (matchMedia("(pointer: coarse)").matches) element.current?.focus();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-label={title}
      tabIndex={-1}
      onCancel={closeDialog}
      onPointerDown={(event) => event.target === element.current && closeDialog()}
    >
      <header class="row">
        <h2 class="grow">{title}</h2>
        {tools}
        <Button label="Close" icon={X} look="icon" onClick={closeDialog} />
      </header>
      <div class="scroll stack">{children}</div>
    </dialog>
  );
}
