import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button.tsx";

interface Props {
  label: string;
  icon?: LucideIcon;
  look?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

const MARGIN = 6;

function place(panel: HTMLElement, anchor: DOMRect): void {
  panel.showPopover?.();
  const { offsetWidth: width, offsetHeight: height } = panel;
  const below = anchor.bottom + height + MARGIN < innerHeight;
  // It opens towards the middle, over the pane that it belongs to.
  const left = anchor.left < innerWidth / 4 ? anchor.left : anchor.right - width;
  panel.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  panel.style.top = `${Math.max(MARGIN, below ? anchor.bottom + MARGIN : anchor.top - height - MARGIN)}px`;
}

/**
 * A button that opens a menu or a small form. Pressing a button of the look `item` closes it.
 * Safari has the `popover` attribute only from 17, so that serves for nothing but to lift it above the page.
 */
export function Popover({ children, ...button }: Props): JSX.Element {
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = panel.current;
    const opener = element?.previousElementSibling;
    if (!element || !(opener instanceof HTMLElement)) return;
    place(element, opener.getBoundingClientRect());
    // Moving the focus first makes a field commit what was typed in it.
    const close = (): void => {
      if (element.contains(document.activeElement)) opener.focus();
      setOpen(false);
    };
    const leave = ({ target }: Event): void => {
      if (target instanceof Node && !element.contains(target) && !opener.contains(target)) close();
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const choose = ({ target }: Event): void => {
      if ((target as Element).closest(".item")) close();
    };
    const press = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      close();
    };
    element.addEventListener("click", choose, { signal: listening.signal });
    addEventListener("pointerdown", leave, options);
    addEventListener("focusin", leave, options);
    addEventListener("keydown", press, options);
    return () => listening.abort();
  }, [open]);

  return (
    <>
      <Button {...button} aria-expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <div ref={panel} class="popover" popover="manual">
          {children}
        </div>
      )}
    </>
  );
}
