// Reads shapes' poses at any time, and measures the whole motion.
import { Box3, Color, Quaternion, SRGBColorSpace, Vector3 } from "three";
import { POSE, type Scene } from "../../../wasm-bindings/api/types.ts";
import type { Poses } from "../engine/host.ts";
import { fractionAt, rowAt } from "../simulation/result.ts";
import { isBuiltInForm } from "./geometry.ts";

/** Rows looked at to measure the motion. */
const SURVEYED_ROWS = 120;
const MOST_TRACERS = 200;

const offset = new Vector3();

export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  /** Length, width and height. */
  readonly size = new Vector3();
  readonly colour = new Color();
  extra = 0;

  /** The point on the shape's axis at a fraction of its length. */
  along(fraction: number, target: Vector3): Vector3 {
    return target.addVectors(this.position, offset.set(this.size.x * fraction, 0, 0).applyQuaternion(this.rotation));
  }
}

const later = new Pose();

export class Motion {
  readonly scene: Scene;
  readonly poses: Poses;
  /** Around every shape at every time, in the model's world frame. */
  readonly bounds = new Box3();
  /** Points that outline the motion, for framing it. */
  readonly outline: Vector3[] = [];
  /** The points of a live run's last row. */
  readonly latest: Vector3[] = [];
  /** The vectors' greatest magnitude, by quantity. */
  readonly peaks = new Map<string, number>();
  /** Shapes whose path is worth a trail, and where on their length. */
  readonly tracers: { shape: number; at: number }[];

  /** It is that of a live run, so it is not known how far it will reach. */
  readonly growing: boolean;

  /** That of a live run adds its last row to the `earlier` motion, since it is made anew for each frame. */
  constructor(scene: Scene, poses: Poses, earlier?: Motion) {
    this.scene = scene;
    this.poses = poses;
    this.growing = earlier !== undefined;
    this.tracers = this.#survey(earlier ? poses.times.length - 1 : 0);
    if (!earlier) return;
    this.latest = this.outline;
    for (const [quantity, peak] of earlier.peaks)
      this.peaks.set(quantity, Math.max(peak, this.peaks.get(quantity) ?? 0));
    const { min, max } = this.bounds.union(earlier.bounds);
    const corner = (index: number): Vector3 =>
      new Vector3((index & 1 ? max : min).x, (index & 2 ? max : min).y, (index & 4 ? max : min).z);
    this.outline = this.bounds.equals(earlier.bounds)
      ? earlier.outline
      : Array.from({ length: 8 }, (_, index) => corner(index));
    const balls = scene.shapes.flatMap(({ type }, shape) => (type === "sphere" ? [{ shape, at: 0.5 }] : []));
    const alike = earlier.tracers.length > 0 && earlier.scene.shapes.length === scene.shapes.length;
    this.tracers = alike ? earlier.tracers : balls.slice(0, MOST_TRACERS);
  }

  /** Measures the rows from `first` on, and gives the tracers. */
  #survey(first: number): Motion["tracers"] {
    const { scene, poses } = this;
    const pose = new Pose();
    const rows = poses.times.length;
    // Fewer rows for a crowd, and in an odd step, so as not to sample a period's one phase.
    const step = Math.ceil(rows / Math.max(24, Math.min(SURVEYED_ROWS, 12_000 / scene.shapes.length))) | 1;
    const moving: { shape: number; at: number; reach: number }[] = [];
    for (const [shape, { type, quantity }] of scene.shapes.entries()) {
      const at = type === "sphere" ? 0.5 : 1;
      // A file's own points give its size.
      const isSolid = isBuiltInForm(type);
      const path = new Box3();
      const point = new Vector3();
      for (let row = first; row < rows; row += step) {
        this.atRow(shape, row, pose);
        if (!Number.isFinite(pose.position.length() + pose.size.length())) continue;
        if (type === "vector") this.peaks.set(quantity, Math.max(this.peaks.get(quantity) ?? 0, pose.size.x));
        else if (type !== "surface" && pose.size.x !== 0 && pose.size.y !== 0) {
          if (isSolid) this.#include(pose);
          path.expandByPoint(pose.along(at, point));
        }
      }
      moving.push({ shape, at, reach: path.getSize(point).length() });
    }
    const far = Math.max(...moving.map(({ reach }) => reach));
    const travelling = moving.filter(({ reach }) => reach > Math.max(far / 3, 1e-9));
    const balls = travelling.filter(({ at }) => at === 0.5);
    return balls.length > 0
      ? balls.slice(0, MOST_TRACERS)
      : travelling.toSorted((a, b) => b.reach - a.reach).slice(0, 1);
  }

  atRow(shape: number, row: number, pose: Pose): Pose {
    const { values } = this.poses;
    const base = (row * this.scene.shapes.length + shape) * POSE.stride;
    const colour = base + POSE.color;
    pose.position.fromArray(values, base + POSE.position);
    pose.rotation.fromArray(values, base + POSE.quaternion);
    pose.size.fromArray(values, base + POSE.size);
    pose.colour.setRGB(values[colour], values[colour + 1], values[colour + 2], SRGBColorSpace);
    pose.extra = values[base + POSE.extra];
    return pose;
  }

  at(shape: number, time: number, pose: Pose): Pose {
    const row = rowAt(this.poses.times, time);
    const fraction = fractionAt(this.poses.times, row, time);
    this.atRow(shape, row, pose);
    if (fraction === 0) return pose;
    this.atRow(shape, row + 1, later);
    // The centre is what moves smoothly: a sphere's origin lies on its rim.
    pose.along(0.5, pose.position).lerp(later.along(0.5, later.position), fraction);
    pose.rotation.slerp(later.rotation, fraction);
    pose.size.lerp(later.size, fraction);
    pose.along(-0.5, pose.position);
    return pose;
  }

  include(point: Vector3): void {
    this.outline.push(point);
    this.bounds.expandByPoint(point);
  }

  #include(pose: Pose): void {
    const { x, y, z } = pose.size;
    for (const corner of [
      [0, 1, 0],
      [0, -1, 0],
      [0, 0, 1],
      [0, 0, -1],
      [1, 1, 0],
      [1, -1, 0],
      [1, 0, 1],
      [1, 0, -1],
    ]) {
      this.include(
        new Vector3(corner[0] * x, (corner[1] * y) / 2, (corner[2] * z) / 2)
          .applyQuaternion(pose.rotation)
          .add(pose.position),
      );
    }
  }
}
