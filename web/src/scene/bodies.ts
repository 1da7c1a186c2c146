// Every shape of one form is an instance of one mesh, so a crowd costs a few draw calls.
import {
  type BufferGeometry,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  type Intersection,
  Matrix4,
  MeshStandardMaterial,
} from "three";
import { type Form, formOf } from "./geometry.ts";
import { type Motion, Pose } from "./motion.ts";

/** The largest arrow of each quantity is this fraction of the scene's size. */
const ARROW_SHARE = 0.25;
/** Meshes that are not in use are freed once there are more than this. */
const MAX_IDLE_FORMS = 48;

interface Batch {
  mesh: InstancedMesh;
  /** The shape behind each instance. */
  shapes: number[];
}

export class Bodies extends Group {
  readonly #material = new MeshStandardMaterial({ roughness: 0.42, metalness: 0.08 });
  readonly #batches = new Map<string, Batch>();
  readonly #pose = new Pose();
  readonly #matrix = new Matrix4();

  show(motion: Motion, time: number, size: number, selected: ReadonlySet<number>): void {
    for (const batch of this.#batches.values()) batch.shapes.length = 0;
    const pose = this.#pose;
    for (const [shape, { type, quantity }] of motion.scene.shapes.entries()) {
      motion.at(shape, time, pose);
      const scale = quantity === "RelativePosition" ? 1 : (ARROW_SHARE * size) / (motion.peaks.get(quantity) || 1);
      if (selected.has(shape)) pose.colour.setRGB(1, 0.62, 0.05);
      if (type === "vector") this.#addArrow(shape, pose, pose.size.x * scale, size / 90);
      else this.#add(shape, type, pose);
    }
    for (const [key, { mesh, shapes }] of this.#batches) {
      mesh.count = shapes.length;
      mesh.visible = shapes.length > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      mesh.boundingSphere = null;
      if (!mesh.visible && this.#batches.size > MAX_IDLE_FORMS) this.#free(key);
    }
  }

  shapeAt(hit: Intersection): number | undefined {
    return [...this.#batches.values()].find(({ mesh }) => mesh === hit.object)?.shapes[hit.instanceId ?? 0];
  }

  free(): void {
    for (const key of this.#batches.keys()) this.#free(key);
    this.#material.dispose();
  }

  #addArrow(shape: number, pose: Pose, length: number, thickness: number): void {
    const head = Math.min(length, 4 * thickness);
    pose.size.x = length;
    // `extra` says that it is the head which lies at the position.
    if (pose.extra) pose.along(-1, pose.position);
    pose.extra = 0;
    pose.size.set(length - head, thickness, thickness);
    this.#add(shape, "cylinder", pose);
    pose.along(1, pose.position);
    pose.size.set(head, 0.65 * head, 0.65 * head);
    this.#add(shape, "cone", pose);
  }

  #add(shape: number, type: string, pose: Pose): void {
    const { size } = pose;
    if (size.x === 0 || size.y === 0 || !Number.isFinite(size.length() + pose.position.length())) return;
    const form = formOf(type, { length: size.x, width: size.y, height: size.z, extra: pose.extra });
    if (!form) return;
    const { mesh, shapes } = this.#roomIn(form);
    if (form.round) size.z = size.y;
    // Instances cannot be mirrored, so a negative length is turned round.
    if (size.x < 0) pose.along(1, pose.position);
    size.set(Math.abs(size.x), Math.abs(size.y), Math.abs(size.z) || 1e-9);
    mesh.setMatrixAt(shapes.length, this.#matrix.compose(pose.position, pose.rotation, size));
    mesh.setColorAt(shapes.length, pose.colour);
    shapes.push(shape);
  }

  #roomIn(form: Form): Batch {
    const old = this.#batches.get(form.key);
    if (old && old.shapes.length < old.mesh.instanceMatrix.count) return old;
    const shapes = old?.shapes ?? [];
    const mesh = this.#createMesh(old?.mesh.geometry ?? form.build(), Math.max(8, 2 * shapes.length));
    if (old) {
      mesh.instanceMatrix.array.set(old.mesh.instanceMatrix.array);
      mesh.instanceColor?.array.set(old.mesh.instanceColor?.array ?? []);
      old.mesh.removeFromParent().dispose();
    }
    const batch = { mesh, shapes };
    this.#batches.set(form.key, batch);
    return batch;
  }

  #createMesh(geometry: BufferGeometry, capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, this.#material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.setColorAt(0, this.#pose.colour);
    mesh.castShadow = true;
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }

  #free(key: string): void {
    const mesh = this.#batches.get(key)?.mesh;
    mesh?.geometry.dispose();
    mesh?.removeFromParent().dispose();
    this.#batches.delete(key);
  }
}
