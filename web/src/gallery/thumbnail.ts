// A small picture of an example, drawn from its results: its mechanism, its field or its first chart.

import { POSE, type Scene } from "../../../wasm-bindings/api/types.ts";
import type { Example } from "../../../wasm-bindings/workspace/examples.ts";
import { EngineClient } from "../engine/client.ts";
import type { Poses } from "../engine/host.ts";
import { quantityOf } from "../engine/names.ts";
import { curveColour, heatColour } from "../plots/palette.ts";
import { openingCharts } from "../plots/presets.ts";
import { exampleFiles } from "../workspace/examples.ts";

export const WIDTH = 240;
export const HEIGHT = 132;
const MARGIN = 14;
const MAX_POINTS = 600;
const BUDGET_MS = 1500;

/** A polyline; one point makes a disc. */
export interface Stroke {
  points: number[][];
  colour: string;
  width: number;
  square?: boolean;
}

const engine = new EngineClient();
const drawn = new Map<string, Stroke[]>();
let queue: Promise<unknown> = Promise.resolve();

/** Simulates one example at a time, and skips those that are no longer `wanted` when their turn comes. */
export function thumbnailOf(example: Example, wanted: () => boolean): Promise<Stroke[] | undefined> {
  if (drawn.has(example.id)) return Promise.resolve(drawn.get(example.id));
  const next = queue
    .then(async () => {
      if (wanted() && !drawn.has(example.id)) drawn.set(example.id, await draw(example));
      return drawn.get(example.id);
    })
    .catch(() => undefined);
  queue = next;
  return next;
}

export function releaseThumbnailEngine(): void {
  engine.terminate();
}

async function draw(example: Example): Promise<Stroke[]> {
  await engine.call("keepRuns", []);
  await engine.call("setFiles", await exampleFiles(example));
  const { info } = await engine.call("prepare", example.model, {});
  if (!info) return [];
  const byName = new Map(info.variables.map((variable) => [variable.name, variable]));
  const [chart] = openingCharts({ ...info, byName });
  const curves = chart?.curves.filter(({ name }) => quantityOf(name, byName)) ?? [];
  await engine.call("start", 0, {}, { quick: true });
  const names = curves.flatMap((curve) => [curve.x ?? chart.x ?? "time", curve.name]);
  const { columns, scene, poses, rows } = await engine.call("advance", 0, BUDGET_MS, names, true);
  if (scene && poses) return mechanism(scene, poses);

  const dimensions = byName.get(chart?.array ?? "")?.dimensions;
  if (chart?.array && dimensions) {
    const frames = await engine.call(
      "array",
      0,
      chart.array,
      [0.03, 0.1, 0.3, 1].map((part) => Math.floor(part * (rows - 1))),
    );
    if (dimensions.length === 2) return heatMap(frames[2], dimensions[1]);
    return frame(
      frames.map((row, index) =>
        curve(
          row.map((_, i) => i),
          row,
          index,
          frames.length,
        ),
      ),
      false,
    );
  }
  const strokes = curves.map((_, index) => curve(columns[2 * index], columns[2 * index + 1], index, curves.length));
  const unitOf = (index: number): string | undefined => quantityOf(curves[index].name, byName)?.unit;
  const units = new Set(curves.map((_, index) => unitOf(index)));
  return [...units].flatMap((unit) =>
    frame(
      strokes.filter((_, index) => unitOf(index) === unit),
      false,
    ),
  );
}

function curve(x: Float64Array, y: Float64Array, index: number, count: number): Stroke {
  const step = Math.ceil(y.length / MAX_POINTS);
  const rows = Array.from(y.keys()).filter((row) => row % step === 0 || x[row] === x[row - 1] || x[row] === x[row + 1]);
  return { points: rows.map((row) => [x[row], y[row]]), colour: curveColour(index, count, true), width: 1.8 };
}

/** Scales strokes into the picture; `rigid` keeps their proportions and scales their widths too. */
function frame(strokes: Stroke[], rigid: boolean): Stroke[] {
  const [x, y] = [0, 1].map((axis) => {
    const reach = (sign: number): number =>
      strokes.reduce(
        (most, { points, width }) =>
          points.reduce((m, point) => Math.max(m, sign * point[axis] + (rigid ? width / 2 : 0)), most),
        Number.NEGATIVE_INFINITY,
      );
    return {
      middle: (reach(1) - reach(-1)) / 2,
      scale: ([WIDTH, HEIGHT][axis] - 2 * MARGIN) / (reach(1) + reach(-1) || 1),
    };
  });
  if (rigid) x.scale = y.scale = Math.min(x.scale, y.scale);
  return strokes.map((stroke) => ({
    ...stroke,
    width: rigid ? Math.max(0.8, stroke.width * x.scale) : stroke.width,
    points: stroke.points.map(([px, py]) => [
      WIDTH / 2 + (px - x.middle) * x.scale,
      HEIGHT / 2 - (py - y.middle) * y.scale,
    ]),
  }));
}

function heatMap(values: Float64Array, columns: number): Stroke[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const cell = (HEIGHT - MARGIN) / Math.max(columns, values.length / columns);
  return Array.from(values, (value, index) => ({
    points: [
      [
        WIDTH / 2 + ((index % columns) + 0.5 - columns / 2) * cell,
        HEIGHT / 2 + (Math.floor(index / columns) + 0.5 - values.length / columns / 2) * cell,
      ],
    ],
    colour: `rgb(${heatColour((value - low) / (high - low)).join(" ")})`,
    width: cell + 0.4,
    square: true,
  }));
}

/** The shapes a little way into the run, as thick lines, behind them the path of the one that travels furthest. */
function mechanism({ shapes, up }: Scene, { times, values }: Poses): Stroke[] {
  const at = (row: number, shape: number): Float32Array => values.subarray((row * shapes.length + shape) * POSE.stride);
  const project = (pose: Float32Array, fraction: number): number[] => {
    const [x, y, z, w] = pose.subarray(POSE.quaternion);
    const axis = [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)];
    const point = axis.map((part, i) => pose[POSE.position + i] + part * fraction * pose[POSE.size]);
    const [across, height, near] = Math.abs(up[2]) > 0.7 ? [point[0], point[2] * up[2], -point[1] * up[2]] : point;
    const depth = 0.55 * across + 0.83 * near;
    return [0.83 * across - 0.55 * near, 0.97 * height - 0.25 * depth, depth];
  };
  const row = Math.floor(times.length * 0.09);
  const solid = [...shapes.keys()].filter(
    (shape) => !["vector", "surface"].includes(shapes[shape].type) && at(row, shape)[POSE.size] > 0,
  );
  const strokes = solid.map((shape): Stroke => {
    const pose = at(row, shape);
    const ball = shapes[shape].type === "sphere";
    const colour = Array.from(pose.subarray(POSE.color, POSE.color + 3), (part) => 50 + 205 * part);
    const points = (ball ? [0.5] : [0, 1]).map((fraction) => project(pose, fraction));
    return { points, colour: `rgb(${colour.join(" ")})`, width: pose[POSE.size + 1] };
  });
  const rows = Array.from({ length: MAX_POINTS }, (_, step) => Math.floor((step / MAX_POINTS) * times.length * 0.5));
  const length = (path: number[][]): number =>
    path.reduce((sum, [x, y], i) => sum + Math.hypot(x - (path[i - 1]?.[0] ?? x), y - (path[i - 1]?.[1] ?? y)), 0);
  const paths =
    solid.length > 20
      ? []
      : solid.map((shape) => rows.map((r) => project(at(r, shape), shapes[shape].type === "sphere" ? 0.5 : 1)));
  const trail = paths
    .sort((a, b) => length(b) - length(a))
    .slice(0, 1)
    .map((points) => ({ points, colour: "#8fa6ff90", width: 0 }));
  return frame([...trail, ...strokes.sort((a, b) => a.points[0][2] - b.points[0][2])], true);
}
