// What surrounds the model: lights, the ground with its grid, and the shadows on it.

import {
  type Box3,
  BufferGeometry,
  DirectionalLight,
  Float32BufferAttribute,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  PlaneGeometry,
  ShadowMaterial,
  Vector3,
} from "three";
import { roundStep } from "../units/numbers.ts";

const CELLS = 24;

/** A unit grid that fades towards its rim. */
function gridGeometry(): BufferGeometry {
  const positions: number[] = [];
  const colours: number[] = [];
  const add = (x: number, z: number): void => {
    positions.push(x, 0, z);
    colours.push(1, 1, 1, Math.max(0, 1 - Math.hypot(x, z) / CELLS) ** 1.6);
  };
  for (let line = -CELLS; line <= CELLS; line++) {
    for (let step = -CELLS; step < CELLS; step += 2) {
      add(line, step);
      add(line, step + 2);
      add(step, line);
      add(step + 2, line);
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 4));
}

export class Stage extends Group {
  readonly #sun = new DirectionalLight(0xffffff, 1.9);
  readonly #grid = new LineSegments(
    gridGeometry(),
    new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );
  readonly #ground = new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), new ShadowMaterial({ depthWrite: false }));

  constructor() {
    super();
    const fill = new DirectionalLight(0xffffff, 1);
    fill.position.set(0.6, 0.3, 1);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(1024, 1024);
    this.#sun.shadow.radius = 3;
    this.#ground.receiveShadow = true;
    this.add(new HemisphereLight(0xffffff, 0x8890a8, 1.3), fill, this.#sun, this.#sun.target, this.#grid, this.#ground);
  }

  setColours(grid: string, dark: boolean): void {
    this.#grid.material.color.set(grid);
    this.#ground.material.opacity = dark ? 0.4 : 0.16;
  }

  /** `bounds` has y up. */
  surround(bounds: Box3): void {
    const centre = bounds.getCenter(new Vector3());
    const size = bounds.getSize(new Vector3()).length();
    const floor = bounds.min.y - size * 0.03;
    const cell = roundStep(size / 14);
    const snap = (value: number): number => Math.round(value / cell) * cell;
    this.#grid.position.set(snap(centre.x), floor, snap(centre.z));
    this.#grid.scale.setScalar(cell);
    this.#ground.position.set(centre.x, floor, centre.z);
    this.#ground.scale.setScalar(size * 1.8);
    this.#sun.target.position.copy(centre);
    this.#sun.position.set(0.2, 1, 0.25).multiplyScalar(size).add(centre);
    const half = size * 0.55;
    Object.assign(this.#sun.shadow.camera, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      near: size * 0.2,
      far: size * 3,
    });
    this.#sun.shadow.camera.updateProjectionMatrix();
  }
}
