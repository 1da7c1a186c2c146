import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button.tsx";

interface Props {
  label: string;
  icon?: LucideIcon;
  look?: string;
  children: ComponentChildren;
}

const MARGIN = 6;

/** A button that opens a menu or a small form. Pressing a button of the look `item` closes it. */
export function Popover({ children, ...button }: Props): JSX.Element {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = panel.current;
    const anchor = element?.previousElementSibling?.getBoundingClientRect();
    if (!open || !element || !anchor) return;
    const { offsetWidth: width, offsetHeight: height } = element;
    const below = anchor.bottom + height + MARGIN < innerHeight;
    // It opens towards the middle, over the pane that it belongs to.
    const left = anchor.left < innerWidth / 4 ? anchor.left : anchor.right - width;
    element.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
    element.style.top = `${Math.max(MARGIN, below ? anchor.bottom + MARGIN : anchor.top - height - MARGIN)}px`;
    const closeOnItem = (event: Event): void => {
      if ((event.target as Element).closest(".item")) element.hidePopover();
    };
    element.addEventListener("click", closeOnItem, true);
    return () => element.removeEventListener("click", closeOnItem, true);
  }, [open]);

  return (
    <>
      <Button {...button} popovertarget={id} />
      <div
        id={id}
        ref={panel}
        class="popover"
        style={{ visibility: open ? "visible" : "hidden" }}
        popover="auto"
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && children}
      </div>
    </>
  );
}
