import { Color, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { rowAt } from "../simulation/result.ts";
import { presenting } from "../ui/preferences.ts";
import { type Motion, Pose } from "./motion.ts";

/** Segments in all the trails together; a lone tracer gets the longest. */
const MAX_SEGMENTS = 6000;
const LONGEST = 600;

/** The paths that the moving bodies have just taken, fading with age. */
export class Trails extends LineSegments2 {
  /** What they fade into: thick lines have no transparency of their own at each point. */
  readonly sky = new Color();
  readonly #positions = new Float32Array(MAX_SEGMENTS * 6);
  readonly #colours = new Float32Array(MAX_SEGMENTS * 6);

  constructor() {
    super(new LineSegmentsGeometry(), new LineMaterial({ vertexColors: true, depthWrite: false }));
    this.geometry.setPositions(this.#positions).setColors(this.#colours);
    this.frustumCulled = false;
    this.renderOrder = -1;
  }

  show(motion: Motion, time: number): void {
    const length = Math.floor(Math.max(25, LONGEST / motion.tracers.length ** 1.3));
    const last = rowAt(motion.poses.times, time);
    const [pose, point, colour] = [new Pose(), new Vector3(), new Color()];
    let vertex = 0;
    const add = (at: number, age: number): void => {
      pose.along(at, point).toArray(this.#positions, 3 * vertex);
      colour.lerpColors(pose.colour, this.sky, age / length).toArray(this.#colours, 3 * vertex++);
    };
    // The oldest first, so that a trail crosses over its past.
    for (const { shape, at } of motion.tracers) {
      for (let age = Math.min(length - 1, last); age >= 0; age--) {
        motion.atRow(shape, last - age, pose);
        add(at, age + 1);
        if (age === 0) motion.at(shape, time, pose);
        else motion.atRow(shape, last - age + 1, pose);
        add(at, age);
      }
    }
    this.material.linewidth = presenting.peek() ? 4 : 2;
    this.geometry.instanceCount = vertex / 2;
    for (const name of ["instanceStart", "instanceColorStart"]) this.geometry.getAttribute(name).needsUpdate = true;
  }
}
