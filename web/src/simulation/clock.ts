// The one time that the plots, the 3D view and the time bar all show.
import { batch, computed, effect, signal } from "@preact/signals";
import { reducedMotion } from "../ui/preferences.ts";
import { view } from "../workspace/state.ts";
import { isLive, mainRun, result } from "./state.ts";

/** Infinity keeps it at the end of whatever run is shown. */
export const playhead = signal(Number.POSITIVE_INFINITY);
export const playing = signal(false);
/** The time under the pointer in a chart. */
export const pointed = signal<number | undefined>();

export const startTime = computed(() => result.value?.settings.startTime ?? 0);
/** How far the results reach so far. */
const endTime = computed(() => result.value?.time.at(-1) ?? startTime.value);
export const stopTime = computed(() => result.value?.settings.stopTime ?? 1);

const clamp = (time: number): number => Math.max(startTime.value, Math.min(endTime.value, time));

export const playedTime = computed(() => (isLive.value ? endTime.value : clamp(playhead.value)));
export const cursorTime = computed(() => clamp(pointed.value ?? playedTime.value));
/** An animation follows the pointer only while it is paused. */
export const animatedTime = computed(() => (playing.value ? playedTime.value : cursorTime.value));

/** Real time where that is watchable; otherwise the whole run in ten seconds. */
export const watchableRate = (span: number): number => (span >= 0.5 && span <= 300 ? 1 : span / 10);

/** Behind a dialog the motion would only distract. */
export const isCovered = (): boolean => document.querySelector("dialog[open]") !== null;

export function play(): void {
  batch(() => {
    if (!isLive.value && playhead.value >= endTime.value) playhead.value = startTime.value;
    playing.value = true;
  });
}

export function pause(): void {
  playing.value = false;
}

export function seek(time: number): void {
  playhead.value = time >= stopTime.value ? Number.POSITIVE_INFINITY : time;
}

/** Set while recording, which must end. */
export const playingOnce = signal(false);

function tick(seconds: number): void {
  const time = playhead.value + seconds * watchableRate(stopTime.value - startTime.value) * view.speed.value;
  if (time < endTime.value) playhead.value = time;
  else if (!result.value?.finished) playhead.value = Math.max(playhead.value, endTime.value);
  else if (view.loop.value && !playingOnce.value) playhead.value = startTime.value;
  else {
    playhead.value = Number.POSITIVE_INFINITY;
    pause();
  }
}

export function startClock(): void {
  effect(() => {
    if (!playing.value || isLive.value) return;
    let last: number | undefined;
    let frame = requestAnimationFrame(function step(now) {
      frame = requestAnimationFrame(step);
      // A hidden tab should not jump on return.
      if (!isCovered()) tick(Math.min(0.25, (now - (last ?? now)) / 1000));
      last = now;
    });
    return () => cancelAnimationFrame(frame);
  });

  // A mechanism starts moving as soon as it appears.
  computed(() => mainRun.value?.poses !== undefined).subscribe((animated) => {
    if (isLive.peek()) return;
    batch(() => {
      playhead.value = animated ? startTime.peek() : Number.POSITIVE_INFINITY;
      playing.value = animated && !reducedMotion.peek();
    });
  });
}
