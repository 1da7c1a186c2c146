import type { Box, Diagram, Point, Port } from "../../../wasm-bindings/api/editor-types.ts";

/** Ports of the usual 20-unit icons then line up. */
export const GRID = 10;
/** Keeps a diagram of two parts from filling the pane with them. */
const LEAST_SPAN = 160;

export const snap = (value: number): number => Math.round(value / GRID) * GRID;

export function viewBoxOf({ left, bottom, right, top }: Box = { left: 0, bottom: 0, right: 0, top: 0 }): number[] {
  const [width, height] = [right - left, top - bottom].map((span, axis) =>
    Math.max(LEAST_SPAN / (1 + axis / 2), span * 1.08),
  );
  return [(left + right - width) / 2, -(top + bottom + height) / 2, width, height];
}

/** The attributes of an SVG rectangle around a box, whose y points up. */
export function rectangle(
  { left, bottom, right, top }: Box,
  margin: number,
): Record<"x" | "y" | "width" | "height", number> {
  return { x: left - margin, y: -top - margin, width: right - left + 2 * margin, height: top - bottom + 2 * margin };
}

export function fitTogether(a: Port, b: Port): boolean {
  const alike = a.signature === b.signature || a.signature === "" || b.signature === "";
  return a.name !== b.name && alike && !(a.drives && b.drives);
}

/** The place nearest to the middle that has room for one more icon. */
export function freePlace({ components }: Diagram): Point {
  const reach = 2 + Math.ceil(Math.sqrt(components.length));
  const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => (index - reach) * 4 * GRID);
  const isFree = ([x, y]: Point): boolean =>
    components.every(
      ({ box }) =>
        x < box.left - 2 * GRID || x > box.right + 2 * GRID || y < box.bottom - 2 * GRID || y > box.top + 2 * GRID,
    );
  const places = steps
    .flatMap((y) => steps.map((x): Point => [x, y]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  return places.find(isFree) ?? [0, 0];
}
