import { effect, useSignal } from "@preact/signals";
import { Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { readResource } from "../assistant/ask.ts";
import { isBuiltInForm } from "../scene/geometry.ts";
import { Motion } from "../scene/motion.ts";
import type { Piece } from "../scene/part-files.ts";
import { Viewer } from "../scene/viewer.ts";
import { Toggle } from "../ui/Button.tsx";
import { dark, reducedMotion } from "../ui/preferences.ts";
import { Slider } from "../ui/Slider.tsx";
import { type FigureProps, useTrial } from "./setups.ts";

async function partsOf({ scene }: Motion, model: string): Promise<Map<string, Piece[]>> {
  const parts = new Map<string, Piece[]>();
  for (const name of new Set(scene.shapes.map(({ type }) => type).filter((type) => !isBuiltInForm(type)))) {
    const part = await (await import("../scene/part-files.ts")).loadPart(name, (file) => readResource(file, model));
    if (typeof part !== "string") parts.set(name, part);
  }
  return parts;
}

/** Browsers allow few WebGL contexts, so only a figure that is in view has one. */
function Canvas({
  motion,
  time,
  trails,
  model,
}: {
  motion: Motion;
  time: number;
  trails: boolean;
  model: string;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [viewer, setViewer] = useState<Viewer | null>();
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    try {
      const made = new Viewer(element, () => {});
      const stop = effect(() => made.setColours(getComputedStyle(element), dark.value));
      // A finger must still be able to scroll past the figure.
      element.style.touchAction = "pan-y";
      setViewer(made);
      return () => {
        stop();
        made.dispose();
      };
    } catch {
      setViewer(null);
    }
  }, []);
  useEffect(() => {
    viewer?.setMotion(motion);
    void partsOf(motion, model).then((parts) => parts.size > 0 && viewer?.setParts(parts));
  }, [viewer, motion]);
  useEffect(() => viewer?.show(time, trails, new Set()), [viewer, time, trails]);
  if (viewer === null) return <p class="empty">The 3D view needs WebGL, which this browser does not offer.</p>;
  // The plain wheel scrolls the lesson.
  const keepWheel = (event: WheelEvent): unknown => event.ctrlKey || event.stopPropagation();
  return (
    <div class="figure-canvas" onWheelCapture={keepWheel}>
      <canvas ref={canvas} tabIndex={0} aria-label="3D animation" />
    </div>
  );
}

export function SceneFigure(props: FigureProps): JSX.Element | null {
  const { value: run, error } = useTrial(props, [], { poses: true });
  const [motion, setMotion] = useState<Motion>();
  const [playing, time] = [useSignal(!reducedMotion.peek()), useSignal(0)];
  const [start, span] = run ? [run.time[0], run.time[run.time.length - 1] - run.time[0]] : [0, 0];
  useEffect(
    () => setMotion(run?.motion && new Motion(run.motion.scene, { times: run.time, values: run.motion.poses })),
    [run],
  );
  useEffect(() => {
    if (!playing.value || !props.inView || span === 0) return;
    let before = performance.now();
    let frame = requestAnimationFrame(function step() {
      const now = performance.now();
      time.value = (time.peek() + (now - before) / 1000) % span;
      before = now;
      frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing.value, props.inView, span]);

  if (error || motion?.scene.shapes.length === 0)
    return <p class="fault">{error ?? "This model has no shapes to draw."}</p>;
  if (!motion || !props.inView) return null;
  const scrub = (to: number): void => {
    playing.value = false;
    time.value = to;
  };
  return (
    <>
      <Canvas
        motion={motion}
        time={start + time.value}
        trails={/\btrails\b/.test(props.words)}
        model={props.setup.model ?? ""}
      />
      <div class="row unprinted">
        <Toggle label="Play the figure" icon={playing.value ? Pause : Play} look="icon small" on={playing} />
        <Slider aria-label="Time in the figure" max={span} step={span / 1000} value={time.value} onSlide={scrub} />
      </div>
    </>
  );
}
