import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from "three";
import { rowAt } from "../simulation/result.ts";
import { type Motion, Pose } from "./motion.ts";

/** Segments in all the trails together; a lone tracer gets the longest. */
const MAX_SEGMENTS = 6000;
const LONGEST = 600;

/** The paths that the moving bodies have just taken, fading with age. */
export class Trails extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #positions = new BufferAttribute(new Float32Array(MAX_SEGMENTS * 6), 3);
  readonly #colours = new BufferAttribute(new Float32Array(MAX_SEGMENTS * 8), 4);

  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }));
    this.geometry.setAttribute("position", this.#positions).setAttribute("color", this.#colours);
    this.frustumCulled = false;
  }

  show(motion: Motion, time: number): void {
    const length = Math.floor(Math.max(25, LONGEST / motion.tracers.length ** 1.3));
    const last = rowAt(motion.poses.times, time);
    const [pose, point] = [new Pose(), new Vector3()];
    let vertex = 0;
    const add = (at: number, age: number): void => {
      pose.along(at, point);
      this.#positions.setXYZ(vertex, point.x, point.y, point.z);
      this.#colours.setXYZW(vertex++, pose.colour.r, pose.colour.g, pose.colour.b, 1 - age / length);
    };
    for (const { shape, at } of motion.tracers) {
      motion.at(shape, time, pose);
      for (let age = 0; age < length && age <= last; age++) {
        add(at, age);
        motion.atRow(shape, last - age, pose);
        add(at, age + 1);
      }
    }
    this.geometry.setDrawRange(0, vertex);
    this.#positions.needsUpdate = this.#colours.needsUpdate = true;
  }
}
