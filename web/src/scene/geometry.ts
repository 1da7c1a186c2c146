// MultiBody's shapes as meshes. Length runs along x, width along y and height along z.
import {
  BoxGeometry,
  type BufferGeometry,
  Curve,
  CylinderGeometry,
  ExtrudeGeometry,
  Path,
  Shape,
  SphereGeometry,
  TubeGeometry,
  Vector2,
  Vector3,
} from "three";

export interface Dimensions {
  length: number;
  width: number;
  height: number;
  extra: number;
}

/** Shapes with one `key` share a mesh, which fills x from 0 to 1 and y and z from −½ to ½ and is scaled to size. */
export interface Form {
  key: string;
  build: () => BufferGeometry;
  /** Whether the mesh's z scales with the width, the height meaning something else. */
  round?: boolean;
}

const SEGMENTS = 32;

/** Two digits keep the number of distinct meshes small while a shape's proportions change. */
const coarse = (ratio: number): number => (Number.isFinite(ratio) ? Number(ratio.toPrecision(2)) : 0);
const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Undefined for any other type, such as a file. */
export function formOf(type: string, { length, width, height, extra }: Dimensions): Form | undefined {
  switch (type) {
    case "box":
      return { key: type, build: () => new BoxGeometry().translate(0.5, 0, 0) };
    case "sphere":
      return { key: type, build: () => new SphereGeometry(0.5, SEGMENTS, SEGMENTS / 2).translate(0.5, 0, 0) };
    case "cylinder":
      return { key: type, build: () => frustum(1) };
    case "cone":
      return sized(type, frustum, coarse(extra));
    case "pipe":
    case "pipecylinder":
      return sized("pipe", pipe, clamp(coarse(extra), 0, 0.99));
    case "beam":
      return sized(type, beam, clamp(coarse(width / length), 0.001, 100));
    case "gearwheel":
      return sized(type, gear, clamp(Math.round(extra), -200, 200) || 20);
    case "spring": {
      const turns = clamp(coarse(extra), 1, 100);
      const form = sized(type, spring, turns, coarse(height / width), coarse(Math.abs(length / width)) || 0.01);
      return { ...form, round: true };
    }
    default:
      return undefined;
  }
}

/** Any other type names a file. */
export function isBuiltInForm(type: string): boolean {
  return type === "vector" || type === "surface" || !!formOf(type, { length: 1, width: 1, height: 1, extra: 0 });
}

function sized(type: string, build: (...ratios: number[]) => BufferGeometry, ...ratios: number[]): Form {
  return { key: [type, ...ratios].join(), build: () => build(...ratios) };
}

function frustum(tip: number): BufferGeometry {
  return new CylinderGeometry(tip / 2, 0.5, 1, SEGMENTS).rotateZ(-Math.PI / 2).translate(0.5, 0, 0);
}

function extrude(outline: Shape): BufferGeometry {
  return new ExtrudeGeometry(outline, { depth: 1, bevelEnabled: false, curveSegments: SEGMENTS });
}

function pipe(bore: number): BufferGeometry {
  const outline = new Shape().absarc(0, 0, 0.5, 0, 2 * Math.PI);
  if (bore > 0) outline.holes.push(new Path().absarc(0, 0, bore / 2, 0, 2 * Math.PI));
  return extrude(outline).rotateY(Math.PI / 2);
}

/** A link with round ends, which reach past its two pivots. */
function beam(widthPerLength: number): BufferGeometry {
  const outline = new Shape()
    .absellipse(0, 0, widthPerLength / 2, 0.5, Math.PI / 2, 1.5 * Math.PI)
    .absellipse(1, 0, widthPerLength / 2, 0.5, -Math.PI / 2, Math.PI / 2);
  return extrude(outline).translate(0, 0, -0.5);
}

/** A negative number of teeth makes a ring gear. */
function gear(teeth: number): BufferGeometry {
  const count = Math.max(3, Math.abs(teeth));
  const depth = Math.min(0.1, 1 / count);
  const flank = Array.from({ length: 4 * count }, (_, corner) => {
    const angle = ((Math.floor(corner / 4) + [0, 0.2, 0.5, 0.7][corner % 4]) / count) * 2 * Math.PI;
    const radius = corner % 4 === 1 || corner % 4 === 2 ? 0.5 + depth : 0.5 - depth;
    return new Vector2(radius * Math.cos(angle), radius * Math.sin(angle));
  });
  const outline = teeth > 0 ? new Shape(flank) : new Shape().absarc(0, 0, 0.55 + 2 * depth, 0, 2 * Math.PI);
  if (teeth < 0) outline.holes.push(new Path(flank));
  return extrude(outline).rotateY(Math.PI / 2);
}

/** The width is the coil's radius and the height the wire's diameter; both ratios here are to the width. */
function spring(turns: number, wire: number, length: number): BufferGeometry {
  class Helix extends Curve<Vector3> {
    // biome-ignore lint/complexity/noUselessConstructor: Curve's is protected
    constructor() {
      super();
    }
    override getPoint(t: number, point = new Vector3()): Vector3 {
      return point.set(t * length, Math.cos(2 * Math.PI * turns * t), Math.sin(2 * Math.PI * turns * t));
    }
  }
  return new TubeGeometry(new Helix(), Math.ceil(turns * 20), wire / 2, 8).scale(1 / length, 1, 1);
}
