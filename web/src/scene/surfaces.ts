import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from "three";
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

  /** A surface with a colour map has a fourth array: red, green and blue at each point, from 0 to 255. */
  setPoints([x, y, z, map]: Float64Array[]): void {
    if (map) this.#paint(map);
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
    const { material } = this;
    if (!material.vertexColors) material.color.copy(pose.colour);
    material.wireframe = motion.scene.shapes[this.shape]?.wireframe ?? false;
    material.opacity = 1 - pose.extra;
    if (material.transparent === pose.extra > 0) return;
    material.transparent = pose.extra > 0;
    material.depthWrite = this.castShadow = !material.transparent;
    material.needsUpdate = true;
  }

  #paint(map: Float64Array): void {
    if (!this.material.vertexColors) {
      this.geometry.setAttribute("color", new BufferAttribute(new Float32Array(map.length), 3));
      this.material.setValues({ color: 0xffffff, vertexColors: true });
      this.material.needsUpdate = true;
    }
    const [colours, colour] = [this.geometry.getAttribute("color"), new Color()];
    for (let i = 0; i < map.length; i += 3) {
      colour.setRGB(map[i] / 255, map[i + 1] / 255, map[i + 2] / 255, SRGBColorSpace).toArray(colours.array, i);
    }
    colours.needsUpdate = true;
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
