import { computed } from "@preact/signals";
import { Pause, Play, Repeat } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button, Toggle } from "../ui/Button.tsx";
import { Slider } from "../ui/Slider.tsx";
import { view } from "../workspace/state.ts";
import { cursorTime, pause, play, playedTime, playing, seek, startTime, stopTime } from "./clock.ts";
import { result } from "./state.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10];
const STEPS = 1000;

const idle = computed(() => !result.value);
const span = computed(() => stopTime.value - startTime.value);
const step = computed(() => Math.round(((playedTime.value - startTime.value) / span.value) * STEPS) || 0);
const readout = computed(() => {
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

export function TimeBar({ children }: { children?: ComponentChildren }): JSX.Element {
  const speed = view.speed.value;
  return (
    <section class="panel time-bar" aria-label="Playback">
      <Button
        label={playing.value ? "Pause" : "Play"}
        icon={playing.value ? Pause : Play}
        look="icon"
        disabled={idle}
        onClick={playing.value ? pause : play}
      />
      <TimeSlider />
      <span class="clock">{readout}</span>
      <select
        class="field"
        aria-label="Speed"
        value={speed}
        onChange={(event) => {
          view.speed.value = Number(event.currentTarget.value);
        }}
      >
        {[...new Set([...SPEEDS, speed])].map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </select>
      <Toggle label="Loop" icon={Repeat} look="icon" on={view.loop} />
      {children}
    </section>
  );
}
