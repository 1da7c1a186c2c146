import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Devices, Place } from "./devices.ts";

/** Full tilt is reached this far from the middle, as a share of the width. */
const REACH = 0.36;

interface Props {
  devices: Devices;
  across: boolean;
  upright: boolean;
}

/** For a thumb. Whatever it moves has a slider or a button too, so it is hidden from other means of input. */
export function Stick({ devices, across, upright }: Props): JSX.Element {
  const tilt = useSignal<Place>({ x: 0, y: 0 });
  const set = (place: Place): void => {
    devices.stick = tilt.value = place;
  };
  const follow = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
    const base = currentTarget as HTMLElement;
    if (!base.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = base.getBoundingClientRect();
    const share = (offset: number): number => Math.max(-1, Math.min(1, offset / (REACH * width)));
    set({ x: across ? share(clientX - left - width / 2) : 0, y: upright ? share(top + height / 2 - clientY) : 0 });
  };
  return (
    <div
      class="stick"
      aria-hidden="true"
      style={`--x: ${tilt.value.x}; --y: ${-tilt.value.y}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onLostPointerCapture={() => set({ x: 0, y: 0 })}
    />
  );
}
