// Pulling a body of a live run, with the mouse, a finger or the keyboard.
import { effect } from "@preact/signals";
import { CatmullRomCurve3, Group, Mesh, MeshStandardMaterial, SphereGeometry, TubeGeometry, Vector3 } from "three";
import type { Vector } from "../../../wasm-bindings/api/live-types.ts";
import type { LiveSession } from "../simulation/live.ts";
import type { Viewer } from "./viewer.ts";

/** How far from a body a press may land and still take it, in pixels. */
const REACH = { mouse: 5, touch: 22 };
const KEY_STEP = 12;
const KEY_MOVES: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const COILS = 9;

/** A coil from the held point to the hand. */
class Spring extends Group {
  readonly #material = new MeshStandardMaterial({ color: 0xf03e8c, roughness: 0.4 });
  readonly #coil = new Mesh(undefined, this.#material);
  readonly #knob = new Mesh(new SphereGeometry(), this.#material);

  constructor() {
    super();
    this.add(this.#coil, this.#knob);
  }

  /** `size` is that of the scene. The wire is made anew, since stretching would flatten it. */
  span(from: Vector, to: Vector, size: number): void {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const [length, radius] = [along.length(), size / 110];
    const points = Array.from({ length: 8 * COILS + 1 }, (_, index) => {
      const angle = (index * Math.PI) / 4;
      const out = radius * Math.min(1, index / 6, (8 * COILS - index) / 6);
      return new Vector3(out * Math.cos(angle), out * Math.sin(angle), (length * index) / (8 * COILS));
    });
    this.#coil.geometry.dispose();
    this.#coil.geometry = new TubeGeometry(new CatmullRomCurve3(points), 12 * COILS, radius / 4, 5);
    this.#knob.position.z = length;
    this.#knob.scale.setScalar(radius);
    this.position.fromArray(from);
    if (length > 0) this.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), along.normalize());
  }

  free(): void {
    for (const part of [this.#coil.geometry, this.#knob.geometry, this.#material]) part.dispose();
    this.removeFromParent();
  }
}

interface Hold {
  shape: number;
  /** Where it was taken. The hand moves in the plane through there that faces the camera. */
  point: Vector3;
  /** From where the pointer is to where the hand is, in pixels. With the keyboard, the hand's place. */
  offset: [number, number];
  pointer?: number;
}

/** Lasts until the function that it gives is called. */
export function enableGrabbing(viewer: Viewer, canvas: HTMLCanvasElement, live: LiveSession): () => void {
  const spring = new Spring();
  viewer.attach(spring);
  let hold: Hold | undefined;

  /** To about a thousandth of the scene, which keeps a recording short. */
  const rounded = (point: Vector3): Vector => {
    const step = 10 ** Math.floor(Math.log10(viewer.size() / 1000));
    return point.toArray().map((value) => Number((Math.round(value / step) * step).toPrecision(12))) as Vector;
  };
  const placeOf = ({ clientX, clientY }: PointerEvent): [number, number] => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const bodyNear = (event: PointerEvent): Hold | undefined => {
    const [x, y] = placeOf(event);
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    // Outwards from the pointer, in a spiral.
    for (let turn = 0; turn <= 24; turn++) {
      const distance = reach * Math.sqrt(turn / 24);
      const offset: Hold["offset"] = [distance * Math.cos(2.4 * turn), distance * Math.sin(2.4 * turn)];
      const hit = viewer.hit(x + offset[0], y + offset[1]);
      if (hit && live.grabbable.peek().includes(hit.shape)) return { ...hit, offset, pointer: event.pointerId };
    }
    return undefined;
  };
  const take = (next: Hold | undefined): void => {
    if (hold) live.release();
    hold = next;
    viewer.steady = hold !== undefined;
    if (hold) live.grab(hold.shape, rounded(hold.point));
  };
  const moveTo = ([x, y]: [number, number]): void => {
    if (hold) live.drag(rounded(viewer.pointAt(x + hold.offset[0], y + hold.offset[1], hold.point)));
  };

  const press = (event: PointerEvent): void => {
    if (event.target !== canvas || event.button !== 0) return;
    const body = hold?.pointer === undefined ? bodyNear(event) : undefined;
    // The camera stays where it is, also under a second finger.
    if (body || hold?.pointer !== undefined) event.stopPropagation();
    if (!body) return;
    canvas.setPointerCapture(event.pointerId);
    take(body);
  };
  const move = (event: PointerEvent): void => {
    if (hold?.pointer === event.pointerId) moveTo(placeOf(event));
    else if (event.buttons === 0) {
      const shape = viewer.hit(...placeOf(event))?.shape;
      canvas.classList.toggle("over-body", shape !== undefined && live.grabbable.peek().includes(shape));
    }
  };
  const type = (event: KeyboardEvent): void => {
    if (event.target !== canvas || hold?.pointer !== undefined) return;
    if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) {
      // The last shapes are mostly the ends of a mechanism.
      const shapes = live.grabbable.peek().toReversed();
      const shape = shapes[(shapes.indexOf(hold?.shape ?? -1) + 1) % shapes.length];
      const point = shape === undefined ? undefined : viewer.middleOf(shape);
      take(point && { shape, point, offset: viewer.placeOf(point) });
    } else if (hold && event.key === "Escape") take(undefined);
    else if (hold && Object.hasOwn(KEY_MOVES, event.key)) {
      for (const axis of [0, 1]) hold.offset[axis] += KEY_STEP * KEY_MOVES[event.key][axis];
      moveTo([0, 0]);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const listening = new AbortController();
  const { signal } = listening;
  // On the way down to the canvas, before the camera's controls hear of it.
  canvas.parentElement?.addEventListener("pointerdown", press, { capture: true, signal });
  canvas.parentElement?.addEventListener("keydown", type, { capture: true, signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => hold?.pointer === pointerId && take(undefined), {
    signal,
  });
  canvas.addEventListener("blur", () => hold?.pointer === undefined && take(undefined), { signal });
  const stopDrawing = effect(() => {
    const ends = live.spring.value;
    spring.visible = ends !== undefined;
    if (ends) spring.span(ends.point, ends.target, viewer.size());
    viewer.invalidate();
  });
  return () => {
    listening.abort();
    take(undefined);
    stopDrawing();
    spring.free();
    canvas.classList.remove("over-body");
    viewer.invalidate();
  };
}
