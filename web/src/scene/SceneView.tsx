import { computed, effect, useSignal } from "@preact/signals";
import { CircleStop, Scan, Spline, Video } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { followArrays } from "../simulation/arrays.ts";
import { animatedTime, pause } from "../simulation/clock.ts";
import { live } from "../simulation/live.ts";
import type { Result } from "../simulation/result.ts";
import { isLive, liveRun, mainRun, result } from "../simulation/state.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { dark } from "../ui/preferences.ts";
import { relatedTo, selection } from "../workspace/selection.ts";
import { view } from "../workspace/state.ts";
import { Motion } from "./motion.ts";
import { followParts, undrawn } from "./part-loading.ts";
import { record, recording } from "./recording.ts";
import { Viewer } from "./viewer.ts";
import "./scene.css";

const GRABBING = " Enter takes hold of a body, the arrow keys then pull it, and Escape lets go.";

const scene = computed(() => result.value?.scene);
const poses = computed(() => result.value?.poses);
const selectedShapes = computed(() => relatedTo(selection.value, scene.value?.shapes.map(({ path }) => path) ?? []));

// As text, so that a rerun with the same surfaces keeps their meshes.
const surfaceKey = computed(() => {
  const surfaces = (scene.value?.shapes ?? []).flatMap(({ path, type }, shape) => {
    const dimensions = type === "surface" && result.peek()?.model.byName.get(`${path}.X`)?.dimensions;
    const arrays = result.peek()?.model.byName.has(`${path}.C`) ? ["X", "Y", "Z", "C"] : ["X", "Y", "Z"];
    return dimensions ? [{ path, shape, dimensions, arrays }] : [];
  });
  return JSON.stringify(surfaces);
});

const motionOf = (run: Result | undefined): Motion | undefined =>
  run?.scene && run.poses ? new Motion(run.scene, run.poses) : undefined;

function connect(viewer: Viewer, canvas: HTMLCanvasElement): () => void {
  let last: { run?: number; motion?: Motion } | undefined;
  const stops = [
    effect(() => viewer.setColours(getComputedStyle(canvas), dark.value)),
    effect(() => {
      const surfaces: { path: string; shape: number; dimensions: number[]; arrays: string[] }[] = JSON.parse(
        surfaceKey.value,
      );
      viewer.setSurfaces(surfaces.map(({ shape, dimensions }) => [shape, dimensions]));
      const follows = surfaces.map(({ path, arrays }, index) => {
        return followArrays(
          arrays.map((array) => `${path}.${array}`),
          (points) => viewer.setSurfacePoints(index, points),
        );
      });
      return () => {
        for (const stop of follows) stop();
      };
    }),
    effect(() => {
      if (!scene.value || !poses.value?.times.length) return;
      const run = liveRun.peek()?.id;
      // A live run begins in the frame of the ordinary one, which shows where things are likely to go.
      if (run !== undefined && run !== last?.run) last = { run, motion: motionOf(mainRun.peek()) };
      const motion = new Motion(scene.value, poses.value, run === undefined ? undefined : last?.motion);
      last = { run, motion };
      viewer.setMotion(motion);
    }),
    effect(() => {
      const session = live.value;
      if (!session) return;
      const started = import("./grabbing.ts").then(({ enableGrabbing }) => enableGrabbing(viewer, canvas, session));
      return () => void started.then((stop) => stop());
    }),
    followParts((files) => viewer.setParts(files)),
    effect(() => viewer.setCamera(view.camera.value)),
    effect(() => viewer.show(animatedTime.value, view.trails.value, selectedShapes.value)),
  ];
  return () => {
    for (const stop of stops) stop();
    viewer.dispose();
  };
}

export function SceneView(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useRef<Viewer | undefined>(undefined);
  const pressed = useRef([0, 0]);
  const unavailable = useSignal(false);

  useEffect(() => {
    if (!canvas.current) return;
    try {
      viewer.current = new Viewer(canvas.current, (camera) => {
        view.camera.value = camera;
      });
    } catch {
      unavailable.value = true;
      return;
    }
    return connect(viewer.current, canvas.current);
  }, []);

  const pick = (event: PointerEvent): void => {
    if (Math.hypot(event.clientX - pressed.current[0], event.clientY - pressed.current[1]) > 4) return;
    const shape = viewer.current?.hit(event.offsetX, event.offsetY)?.shape;
    selection.value = shape === undefined ? undefined : scene.value?.shapes[shape].path;
  };

  if (unavailable.value) {
    return <p class="empty">The 3D view needs WebGL, which this browser does not offer. Everything else works.</p>;
  }
  return (
    <>
      <canvas
        ref={canvas}
        class="scene-canvas"
        tabIndex={0}
        aria-label={`3D animation. The arrow keys move the view, and turn it with Shift.${isLive.value ? GRABBING : ""}`}
        onPointerDown={(event) => {
          pressed.current = [event.clientX, event.clientY];
        }}
        onPointerUp={pick}
      />
      <div class="scene-tools row">
        <Toggle label="Trails" icon={Spline} look="icon" on={view.trails} />
        <Button
          label="Frame the whole motion"
          icon={Scan}
          look="icon"
          onClick={() => {
            view.camera.value = undefined;
          }}
        />
        {recording.value ? (
          <Button label="Stop recording" icon={CircleStop} look="recording" onClick={pause} />
        ) : (
          <Button
            label="Record a video"
            icon={Video}
            look="icon"
            onClick={() => canvas.current && record(canvas.current)}
          />
        )}
      </div>
      <p class="scene-label" aria-live="polite">
        {selectedShapes.value.size > 0 ? selection.value : undrawn.value.map((why) => `Not drawn: ${why}`).join("\n")}
      </p>
    </>
  );
}
