import type { JSX } from "preact";
import { useRef } from "preact/hooks";

/** How far a finger moves before its direction is known, in pixels. */
const SLACK = 8;

type Props = Pick<JSX.IntrinsicElements["input"], "aria-label" | "aria-valuetext"> & {
  min?: number;
  max: number;
  step?: number;
  value: number;
  onSlide: (value: number) => void;
};

interface Touch {
  x: number;
  y: number;
  meaning?: "slide" | "scroll";
  /** Where the browser would have put the thumb. */
  withheld?: number;
}

/** A browser moves the thumb as soon as a finger lands. This waits until the finger shows that it is not scrolling. */
export function Slider({ onSlide, ...input }: Props): JSX.Element {
  const touch = useRef<Touch | undefined>(undefined);
  const decide = (meaning: Touch["meaning"]): void => {
    const held = touch.current;
    if (!held || held.meaning) return;
    held.meaning = meaning;
    if (meaning === "slide" && held.withheld !== undefined) onSlide(held.withheld);
  };
  const forget = (): void => {
    touch.current = undefined;
  };
  return (
    <input
      type="range"
      class="grow"
      {...input}
      onPointerDown={({ pointerType, clientX: x, clientY: y }) => {
        touch.current = pointerType === "touch" ? { x, y } : undefined;
      }}
      onPointerMove={({ clientX, clientY }) => {
        if (!touch.current) return;
        const [across, down] = [Math.abs(clientX - touch.current.x), Math.abs(clientY - touch.current.y)];
        if (Math.max(across, down) > SLACK) decide(across > down ? "slide" : "scroll");
      }}
      onPointerUp={() => decide("slide")}
      onPointerCancel={() => decide("scroll")}
      onTouchEnd={forget}
      onTouchCancel={forget}
      onInput={({ currentTarget }) => {
        if (!touch.current || touch.current.meaning === "slide") return onSlide(currentTarget.valueAsNumber);
        touch.current.withheld = currentTarget.valueAsNumber;
        currentTarget.valueAsNumber = input.value;
      }}
    />
  );
}
