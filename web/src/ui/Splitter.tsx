import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

interface Props {
  label: string;
  /** The pane's share of the splitter's parent, from 0 to 1. */
  share: Signal<number>;
  /** Where that pane lies. */
  side: "left" | "right" | "top";
}

const LEAST = 0.12;
const MOST = 0.8;

export function Splitter({ label, share, side }: Props): JSX.Element {
  const resize = (value: number): void => {
    share.value = Math.min(MOST, Math.max(LEAST, value));
  };
  const drag = (event: PointerEvent): void => {
    const handle = event.currentTarget as HTMLElement;
    const box = handle.parentElement?.getBoundingClientRect();
    if (!box || !handle.hasPointerCapture(event.pointerId)) return;
    if (side === "top") resize((event.clientY - box.top) / box.height);
    else resize((side === "left" ? event.clientX - box.left : box.right - event.clientX) / box.width);
  };
  const step = (event: KeyboardEvent): void => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (direction) resize(share.value + direction * (side === "right" ? -0.02 : 0.02));
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a window splitter takes focus, which <hr> cannot
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={side === "top" ? "horizontal" : "vertical"}
      aria-valuenow={Math.round(share.value * 100)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={step}
    />
  );
}
