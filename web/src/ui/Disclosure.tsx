import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: string;
  open?: boolean;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** Its content is rendered only while it is open, so a tree of thousands costs what shows. */
export function Disclosure({ title, open: initially = false, tools, children }: Props): JSX.Element {
  const [open, setOpen] = useState(initially);
  return (
    <div class="disclosure">
      <div class="row">
        <button type="button" class="row grow tree-row" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight aria-hidden="true" />
          <span class="clipped">{title}</span>
        </button>
        {tools}
      </div>
      {open && <div class="disclosed">{children}</div>}
    </div>
  );
}
