// The shapes that come from files. Those of one file share its geometry.
import { Box3, DoubleSide, Group, type Intersection, Mesh, MeshStandardMaterial, Texture, Vector3 } from "three";
import { type Motion, Pose } from "./motion.ts";
import type { Piece } from "./part-files.ts";

/** Rows looked at to measure the motion. */
const SURVEYED_ROWS = 40;
const UNSCALED = new Vector3(1, 1, 1);

class Part extends Group {
  readonly shape: number;
  readonly plain = new MeshStandardMaterial({ roughness: 0.42, metalness: 0.08, side: DoubleSide });
  readonly #meshes: [Mesh, Piece][];
  readonly #box = new Box3();

  constructor(shape: number, pieces: Piece[]) {
    super();
    this.shape = shape;
    this.#meshes = pieces.map((piece) => [new Mesh(piece.geometry, this.plain), piece]);
    for (const [mesh] of this.#meshes) {
      mesh.castShadow = true;
      this.#box.expandByObject(mesh);
      this.add(mesh);
    }
  }

  show(pose: Pose, selected: boolean): void {
    this.#place(pose);
    if (selected) this.plain.color.setRGB(1, 0.62, 0.05);
    else this.plain.color.copy(pose.colour);
    for (const [mesh, { material }] of this.#meshes) mesh.material = (!selected && material) || this.plain;
  }

  corners(pose: Pose): Vector3[] {
    this.#place(pose);
    const { min, max } = this.#box;
    return [0, 1, 2, 3, 4, 5, 6, 7]
      .map((k) => new Vector3((k & 1 ? max : min).x, (k & 2 ? max : min).y, (k & 4 ? max : min).z))
      .map((corner) => corner.applyMatrix4(this.matrix))
      .filter((corner) => Number.isFinite(corner.length()));
  }

  /** With `extra`, the length, width and height are factors. */
  #place({ position, rotation, size, extra }: Pose): void {
    this.position.copy(position);
    this.quaternion.copy(rotation);
    this.scale.copy(extra ? size : UNSCALED);
    this.updateMatrix();
  }
}

export class Parts extends Group {
  readonly #pose = new Pose();
  #files: ReadonlyMap<string, Piece[]> = new Map();
  #parts: Part[] = [];
  /** Those of the shapes, as text, so that a rerun keeps the meshes. */
  #types: string | undefined;

  /** By `shapeType`. It frees the files that it had. */
  setFiles(files: ReadonlyMap<string, Piece[]>): void {
    for (const { geometry, material = [] } of [...this.#files.values()].flat()) {
      geometry.dispose();
      for (const each of [material].flat()) {
        for (const map of Object.values(each)) if (map instanceof Texture) map.dispose();
        each.dispose();
      }
    }
    this.#files = files;
    this.#types = undefined;
  }

  /** Takes the motion's shapes, and widens its bounds by them. */
  follow(motion: Motion): void {
    const types = JSON.stringify(motion.scene.shapes.map(({ type }) => type));
    if (types !== this.#types) {
      for (const part of this.#parts) part.removeFromParent().plain.dispose();
      this.#types = types;
      this.#parts = motion.scene.shapes.flatMap(({ type }, shape) => {
        const pieces = this.#files.get(type);
        return pieces ? new Part(shape, pieces) : [];
      });
      for (const part of this.#parts) this.add(part);
    }
    const rows = motion.poses.times.length;
    for (const part of this.#parts) {
      for (let row = 0; row < rows; row += Math.ceil(rows / SURVEYED_ROWS) | 1) {
        for (const corner of part.corners(motion.atRow(part.shape, row, this.#pose))) motion.include(corner);
      }
    }
  }

  show(motion: Motion, time: number, selected: ReadonlySet<number>): void {
    for (const part of this.#parts) part.show(motion.at(part.shape, time, this.#pose), selected.has(part.shape));
  }

  shapeAt({ object }: Intersection): number | undefined {
    return object.parent instanceof Part ? object.parent.shape : undefined;
  }
}
