import { type BufferGeometry, DoubleSide, Mesh, MeshStandardMaterial, PlaneGeometry, Vector3 } from "three";
import { type Motion, Pose } from "./motion.ts";

/** A parametric surface, whose grid of points the model computes. */
export class Surface extends Mesh<BufferGeometry, MeshStandardMaterial> {
  readonly shape: number;

  constructor(shape: number, [rows, columns]: number[]) {
    super(
      new PlaneGeometry(1, 1, columns - 1, rows - 1),
      new MeshStandardMaterial({ side: DoubleSide, roughness: 0.55 }),
    );
    this.shape = shape;
    this.castShadow = true;
    this.frustumCulled = this.visible = false;
  }

  setPoints([x, y, z]: Float64Array[]): void {
    const points = this.geometry.getAttribute("position");
    for (let i = 0; i < points.count; i++) points.setXYZ(i, x[i], y[i], z[i]);
    points.needsUpdate = true;
    this.geometry.computeVertexNormals();
    this.geometry.computeBoundingSphere();
    this.visible = true;
  }

  show(motion: Motion, time: number): void {
    const pose = motion.at(this.shape, time, new Pose());
    this.position.copy(pose.position);
    this.quaternion.copy(pose.rotation);
    this.material.color.copy(pose.colour);
  }

  /** Widens the motion's bounds by the present points, carried along the surface's path. */
  measure(motion: Motion): void {
    const points = this.geometry.getAttribute("position");
    const pose = new Pose();
    const rows = motion.poses.times.length;
    for (let row = 0; row < rows; row += Math.ceil(rows / 20)) {
      motion.atRow(this.shape, row, pose);
      for (let i = 0; i < points.count; i += Math.ceil(points.count / 100) | 1) {
        motion.include(new Vector3().fromBufferAttribute(points, i).applyQuaternion(pose.rotation).add(pose.position));
      }
    }
  }
}
