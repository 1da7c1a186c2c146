// The 3D view's renderer and camera. It draws only when something has changed.
import {
  Box3,
  CanvasTexture,
  Group,
  type Object3D,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Camera } from "../workspace/view.ts";
import { Bodies } from "./bodies.ts";
import { type Motion, Pose } from "./motion.ts";
import type { Piece } from "./part-files.ts";
import { Parts } from "./parts.ts";
import { Stage } from "./stage.ts";
import { Surface } from "./surfaces.ts";
import { Trails } from "./trails.ts";

const UP = new Vector3(0, 1, 0);
/** From the front, a little to the right and above: planar mechanisms lie in the x–y plane. */
const VIEWPOINT = new Vector3(0.55, 0.3, 1).normalize();
const FILL = 0.88;
/** The share of the view that a live run may reach before the camera backs away. */
const REACH = 0.96;

export class Viewer {
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(30);
  readonly #controls: OrbitControls;
  readonly #scene = new Scene();
  /** The model's world frame, turned so that its up is the screen's. */
  readonly #world = new Group();
  readonly #stage = new Stage();
  readonly #bodies = new Bodies();
  readonly #parts = new Parts();
  readonly #trails = new Trails();
  readonly #observer: ResizeObserver;
  #surfaces: Surface[] = [];
  #motion: Motion | undefined;
  #framed = new Box3();
  #chosenCamera: Camera | undefined;
  #time = 0;
  #selected: ReadonlySet<number> = new Set();
  #frame = 0;
  /** While a body is held, the camera must not move under the hand. */
  steady = false;

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement, onCamera: (camera: Camera) => void) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#world.add(this.#bodies, this.#parts, this.#trails);
    this.#scene.add(this.#world, this.#stage);

    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.listenToKeyEvents(canvas);
    let [steering, moved] = [false, false];
    const tell = (): void => {
      const round = (point: Vector3) =>
        point.toArray().map((value) => Number(value.toPrecision(5))) as Camera["target"];
      if (moved) onCamera({ position: round(this.#camera.position), target: round(this.#controls.target) });
      steering = moved = false;
    };
    const steer = (): void => {
      steering = true;
    };
    this.#controls.addEventListener("start", steer);
    this.#controls.addEventListener("end", tell);
    canvas.addEventListener("keydown", steer, true);
    canvas.addEventListener("keyup", tell);
    this.#controls.addEventListener("change", () => {
      moved ||= steering;
      this.invalidate();
    });

    this.#observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = canvas;
      if (width === 0 || height === 0) return;
      this.#renderer.setPixelRatio(Math.min(2, devicePixelRatio));
      this.#renderer.setSize(width, height, false);
      this.#camera.aspect = width / height;
      this.setCamera(this.#chosenCamera);
      this.#render();
    });
    this.#observer.observe(canvas);
  }

  setColours(style: CSSStyleDeclaration, dark: boolean): void {
    const sky = Object.assign(document.createElement("canvas"), { width: 1, height: 64 }).getContext("2d");
    if (!sky) return;
    const gradient = sky.createLinearGradient(0, 0, 0, 64);
    gradient.addColorStop(0, style.getPropertyValue("--sky-top"));
    gradient.addColorStop(1, style.getPropertyValue("--sky-bottom"));
    sky.fillStyle = gradient;
    sky.fillRect(0, 0, 1, 64);
    if (this.#scene.background instanceof CanvasTexture) this.#scene.background.dispose();
    this.#scene.background = Object.assign(new CanvasTexture(sky.canvas), { colorSpace: SRGBColorSpace });
    this.#trails.sky.set(style.getPropertyValue("--sky-top"));
    this.#stage.setColours(style.getPropertyValue("--edge"), dark);
    this.invalidate();
  }

  setMotion(motion: Motion): void {
    this.#motion = motion;
    this.#world.quaternion.setFromUnitVectors(new Vector3(...motion.scene.up), UP);
    this.#world.updateMatrixWorld();
    for (const surface of this.#surfaces) if (surface.visible) surface.measure(motion);
    this.#parts.follow(motion);
    this.#reframe();
  }

  /** The meshes of the shapes that come from files, by `shapeType`. */
  setParts(files: ReadonlyMap<string, Piece[]>): void {
    this.#parts.setFiles(files);
    if (this.#motion) this.setMotion(this.#motion);
  }

  /** Replaces the surfaces, each given as its shape and the size of its grid. */
  setSurfaces(grids: [shape: number, dimensions: number[]][]): void {
    for (const surface of this.#surfaces) {
      surface.removeFromParent().geometry.dispose();
      surface.material.dispose();
    }
    this.#surfaces = grids.map(([shape, dimensions]) => new Surface(shape, dimensions));
    for (const surface of this.#surfaces) this.#world.add(surface);
  }

  setSurfacePoints(index: number, coordinates: Float64Array[]): void {
    const surface = this.#surfaces[index];
    const first = !surface.visible;
    surface.setPoints(coordinates);
    if (first && this.#motion) {
      surface.measure(this.#motion);
      this.#reframe();
    }
    this.invalidate();
  }

  show(time: number, trails: boolean, selected: ReadonlySet<number>): void {
    this.#time = time;
    this.#trails.visible = trails;
    this.#selected = selected;
    this.invalidate();
  }

  /** Undefined frames the whole motion. */
  setCamera(camera: Camera | undefined): void {
    this.#chosenCamera = camera;
    if (camera) {
      this.#camera.position.fromArray(camera.position);
      this.#controls.target.fromArray(camera.target);
    } else this.#fit();
    this.#controls.update();
    this.invalidate();
  }

  /** The shape under a point of the canvas, in CSS pixels, and where it is met in the model's world frame. */
  hit(x: number, y: number): { shape: number; point: Vector3 } | undefined {
    const [hit] = this.#casterAt(x, y).intersectObjects(
      [...this.#bodies.children, this.#parts, ...this.#surfaces].filter(({ visible }) => visible),
    );
    const shape =
      hit?.object instanceof Surface
        ? hit.object.shape
        : hit && (this.#parts.shapeAt(hit) ?? this.#bodies.shapeAt(hit));
    return shape === undefined ? undefined : { shape, point: this.#world.worldToLocal(hit.point) };
  }

  /** What lies under a point of the canvas, as far from the camera as `beside`. */
  pointAt(x: number, y: number, beside: Vector3): Vector3 {
    const point = this.#world.localToWorld(beside.clone());
    const plane = new Plane().setFromNormalAndCoplanarPoint(this.#camera.getWorldDirection(new Vector3()), point);
    return this.#world.worldToLocal(this.#casterAt(x, y).ray.intersectPlane(plane, point) ?? point);
  }

  /** Where on the canvas a point of the model's world is seen. */
  placeOf(point: Vector3): [x: number, y: number] {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    const { x, y } = this.#world.localToWorld(point.clone()).project(this.#camera);
    return [((x + 1) * clientWidth) / 2, ((1 - y) * clientHeight) / 2];
  }

  middleOf(shape: number): Vector3 | undefined {
    return this.#motion?.at(shape, this.#time, new Pose()).along(0.5, new Vector3());
  }

  /** Draws something in the model's world frame. */
  attach(object: Object3D): void {
    this.#world.add(object);
  }

  /** Across all that is framed. */
  size(): number {
    return this.#framed.getSize(new Vector3()).length();
  }

  invalidate(): void {
    this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    this.#motion = undefined;
    this.#observer.disconnect();
    this.#controls.dispose();
    this.#bodies.free();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  /** A small change of the motion leaves the camera alone, so that a slider's effect can be seen. */
  #reframe(): void {
    const bounds = this.#motion?.bounds.clone().applyMatrix4(this.#world.matrixWorld);
    this.invalidate();
    if (!bounds || this.steady) return;
    if (bounds.isEmpty()) bounds.expandByPoint(new Vector3()).expandByScalar(0.5);
    const size = this.size();
    const fits = this.#framed
      .clone()
      .expandByScalar(size * (this.#motion?.growing ? 0.08 : 0.02))
      .containsBox(bounds);
    const escaping = this.#escaping();
    this.#motion?.outline.push(...escaping);
    if (!fits || escaping.length > 0 || bounds.getSize(new Vector3()).length() < 0.7 * size) {
      this.#framed = bounds;
      this.#stage.surround(bounds);
      if (!this.#chosenCamera) this.setCamera(undefined);
    }
  }

  /** The points of a live run that are about to leave the picture, unless the user has placed the camera. */
  #escaping(): Vector3[] {
    if (this.#chosenCamera || !this.#motion) return [];
    this.#camera.updateMatrixWorld();
    const seen = new Vector3();
    return this.#motion.latest.filter((point) => {
      const { x, y } = this.#world.localToWorld(seen.copy(point)).project(this.#camera);
      return Math.max(Math.abs(x), Math.abs(y)) > REACH;
    });
  }

  #casterAt(x: number, y: number): Raycaster {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.#camera);
    return caster;
  }

  #fit(): void {
    if (!this.#motion || this.#framed.isEmpty()) return;
    const centre = this.#framed.getCenter(this.#controls.target);
    const right = new Vector3().crossVectors(UP, VIEWPOINT).normalize();
    const up = new Vector3().crossVectors(VIEWPOINT, right);
    const slope = Math.tan((this.#camera.fov * Math.PI) / 360) * FILL;
    const points = this.#motion.outline.map((point) =>
      point.clone().applyQuaternion(this.#world.quaternion).sub(centre),
    );
    const spreads = [
      [right, slope * this.#camera.aspect],
      [up, slope],
    ] as const;
    let distance = points.length > 0 ? 0 : 2 * this.size();
    // Along each axis of the screen, the two sides of the view close in until they touch the outline.
    for (const [axis, spread] of points.length > 0 ? spreads : []) {
      const [high, low] = [1, -1].map((side) =>
        points.reduce(
          (most, point) => Math.max(most, side * point.dot(axis) + spread * point.dot(VIEWPOINT)),
          Number.NEGATIVE_INFINITY,
        ),
      );
      distance = Math.max(distance, (high + low) / (2 * spread));
      centre.addScaledVector(axis, (high - low) / 2);
    }
    this.#camera.position.copy(centre).addScaledVector(VIEWPOINT, distance);
  }

  #render(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const motion = this.#motion;
    if (!motion) return;
    const size = this.size();
    this.#bodies.show(motion, this.#time, size, this.#selected);
    this.#parts.show(motion, this.#time, this.#selected);
    if (this.#trails.visible) this.#trails.show(motion, this.#time);
    for (const surface of this.#surfaces) surface.show(motion, this.#time);
    const distance = this.#controls.getDistance();
    this.#camera.near = distance / 100;
    this.#camera.far = distance + 10 * size;
    this.#camera.updateProjectionMatrix();
    this.#renderer.render(this.#scene, this.#camera);
  }
}
