// A diagram as its layout sees it: parts, their pins, and the nets that join those.
import type { Diagram, Placement, Point } from "../../../../wasm-bindings/api/editor-types.ts";

/** Of a part that is placed automatically. */
export const SIZE = 20;

export interface Pin {
  name: string;
  part: Part;
  net: Net;
  /** From the part's centre, before it is turned. */
  offset: Point;
  drives: boolean;
}

export interface Net {
  pins: Pin[];
  signal: boolean;
  grounded: boolean;
}

export interface Part {
  name: string;
  className: string;
  /** Only those that are connected. */
  pins: Pin[];
  ground: boolean;
  placement: Placement;
}

function turned([x, y]: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

const rounded = ([x, y]: Point): Point => [Math.round(x), Math.round(y)];

/** From the part's centre, as it is turned and mirrored. */
export function offsetOf({ offset: [x, y], part }: Pin, { width, height, rotation } = part.placement): Point {
  return rounded(turned([(x * width) / SIZE, (y * height) / SIZE], rotation));
}

export type Side = "left" | "right" | "up" | "down" | "middle";

export function sideOf(pin: Pin, placement = pin.part.placement): Side {
  const [x, y] = offsetOf(pin, placement);
  if (x === 0 && y === 0) return "middle";
  if (Math.abs(x) >= Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "down" : "up";
}

/**
 * Parts that the text places are included if they are connected, and as if it did not. So moving one leaves the layout
 * of the others as it was.
 */
export function partsOf({ components, connections }: Diagram): Part[] {
  const connected = new Set(connections.flatMap(({ ports }) => ports));
  const pins = new Map<string, Pin>();
  const parts = components.flatMap(({ name, className, ports, placed, placement: { x, y, ...frame } }) => {
    const placement = { x: 0, y: 0, width: SIZE, height: SIZE, rotation: 0 };
    const ground = ports.length === 1 && /(Ground|Reference)$/.test(className);
    const part: Part = { name, className, pins: [], ground, placement };
    for (const { name, at, drives } of ports.filter((port) => connected.has(port.name))) {
      const [dx, dy] = turned([at[0] - x, at[1] - y], -frame.rotation);
      const offset = rounded([(dx * SIZE) / (frame.width || SIZE), (dy * SIZE) / (frame.height || SIZE)]);
      const pin: Pin = { name, part, offset, drives, net: { pins: [], signal: drives, grounded: ground } };
      pin.net.pins.push(pin);
      part.pins.push(pin);
      pins.set(name, pin);
    }
    return placed && part.pins.length === 0 ? [] : [part];
  });
  for (const { ports } of connections) {
    const [kept, merged] = ports.map((name) => pins.get(name)?.net);
    if (!kept || !merged || kept === merged) continue;
    for (const pin of merged.pins) pin.net = kept;
    kept.pins.push(...merged.pins);
    kept.signal ||= merged.signal;
    kept.grounded ||= merged.grounded;
  }
  return parts;
}
