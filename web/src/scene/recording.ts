import { batch, effect, signal } from "@preact/signals";
import { playhead, playing, playingOnce, startTime } from "../simulation/clock.ts";
import { model } from "../simulation/state.ts";
import { download } from "../ui/download.ts";

export const recording = signal(false);

/** Plays the run once from its start and saves what the canvas shows. Pausing ends the video early. */
export function record(canvas: HTMLCanvasElement): void {
  const stream = canvas.captureStream(30);
  const recorder = new MediaRecorder(stream, { videoBitsPerSecond: 8e6 });
  recorder.ondataavailable = ({ data }) =>
    download(`${model.value?.name}.${data.type.includes("mp4") ? "mp4" : "webm"}`, data);
  recorder.start();
  batch(() => {
    playhead.value = startTime.value;
    recording.value = playingOnce.value = playing.value = true;
  });
  const stop = effect(() => {
    if (playing.value) return;
    stop();
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    recording.value = playingOnce.value = false;
  });
}
