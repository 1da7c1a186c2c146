import { computed } from "@preact/signals";
import { Pause, Play, Repeat } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button, Toggle } from "../ui/Button.tsx";
import { Slider } from "../ui/Slider.tsx";
import { formatNumber } from "../units/numbers.ts";
import { view } from "../workspace/state.ts";
import { cursorTime, pause, play, playedTime, playing, seek, startTime, stopTime } from "./clock.ts";
import { result } from "./state.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10];
const STEPS = 1000;

const idle = computed(() => !result.value);
const span = computed(() => stopTime.value - startTime.value);
const step = computed(() => Math.round(((playedTime.value - startTime.value) / span.value) * STEPS) || 0);
export const readout = computed(() => {
  const decimals = Math.min(12, Math.max(0, 3 - Math.floor(Math.log10(span.value || 1))));
  return `${cursorTime.value.toFixed(decimals)} s`;
});

function TimeSlider(): JSX.Element {
  const slide = (value: number): void => {
    pause();
    seek(value === STEPS ? stopTime.value : startTime.value + (value / STEPS) * span.value);
  };
  return <Slider aria-label="Time" aria-valuetext={readout} max={STEPS} value={step.value} onSlide={slide} />;
}

export function PlayButton(): JSX.Element {
  return (
    <Button
      label={playing.value ? "Pause" : "Play"}
      icon={playing.value ? Pause : Play}
      look="icon"
      disabled={idle}
      onClick={playing.value ? pause : play}
    />
  );
}

/** `realTime` is the speed at which a second takes a second, if that is to be offered. */
export function SpeedMenu({ realTime = 1 }: { realTime?: number }): JSX.Element {
  const speed = view.speed.value;
  return (
    <select
      class="field"
      aria-label="Speed"
      value={speed}
      onChange={(event) => {
        view.speed.value = Number(event.currentTarget.value);
      }}
    >
      {[...new Set([...SPEEDS, realTime, speed])].map((choice) => (
        <option key={choice} value={choice}>
          {choice === realTime && realTime !== 1 ? "Real time" : `${formatNumber(choice)}×`}
        </option>
      ))}
    </select>
  );
}

export function TimeBar({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <section class="panel time-bar" aria-label="Playback">
      <PlayButton />
      <TimeSlider />
      <span class="clock">{readout}</span>
      <SpeedMenu />
      <Toggle label="Loop" icon={Repeat} look="icon" on={view.loop} />
      {children}
    </section>
  );
}
