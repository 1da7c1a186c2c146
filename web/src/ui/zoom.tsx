import { Scan, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./Button.tsx";

const STEP = 1.6;

interface Spot {
  clientX: number;
  clientY: number;
}

export interface Pinch {
  /** Takes every pointer event of the element. Says whether it belongs to a pinch, and so to nothing else. */
  handle(event: PointerEvent): boolean;
}

/** Calls `move` as two fingers carry their middle `from` one place `to` another, and spread by `factor`. */
export function usePinch(move: (from: Spot, to: Spot, factor: number) => void): Pinch {
  const state = useRef({ fingers: new Map<number, Spot>(), pinching: false }).current;
  const measure = (): { middle: Spot; spread: number } => {
    const [a, b] = state.fingers.values();
    return {
      middle: { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 },
      spread: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
    };
  };
  return {
    handle({ type, pointerId, pointerType, isPrimary, clientX, clientY }) {
      if (pointerType !== "touch") return false;
      const { fingers } = state;
      if (type === "pointerdown") {
        if (isPrimary) fingers.clear();
        fingers.set(pointerId, { clientX, clientY });
        state.pinching = fingers.size > 1;
      } else if (type !== "pointermove") fingers.delete(pointerId);
      else if (fingers.has(pointerId)) {
        const before = fingers.size > 1 ? measure() : undefined;
        fingers.set(pointerId, { clientX, clientY });
        if (before) move(before.middle, measure().middle, measure().spread / before.spread);
      }
      return state.pinching;
    },
  };
}

interface Props {
  /** What is zoomed, such as "diagram". */
  of: string;
  onZoom: (factor: number) => void;
  /** Absent while all is shown. */
  onReset?: () => void;
}

export function ZoomButtons({ of, onZoom, onReset }: Props): JSX.Element {
  return (
    <div class="row zoom-buttons">
      {onReset && <Button label={`Show the whole ${of}`} icon={Scan} look="icon small" onClick={onReset} />}
      <Button label="Zoom out" icon={ZoomOut} look="icon small" onClick={() => onZoom(1 / STEP)} />
      <Button label="Zoom in" icon={ZoomIn} look="icon small" onClick={() => onZoom(STEP)} />
    </div>
  );
}
