// Where the elements of a bond graph stand, in cells of its grid.

import type { Diagram, DiagramComponent, Placement } from "../../../wasm-bindings/api/editor-types.ts";
import { type Cell, layOut } from "../derivation/layout.ts";

/** A cell's side in the coordinates of a `Placement`, whose y runs upwards. */
const PITCH = 40;

export type Places = Map<string, Cell>;

export const placementAt = ([x, y]: Cell): Placement => ({
  x: x * PITCH,
  y: -y * PITCH,
  width: 20,
  height: 20,
  rotation: 0,
});

export function occupant(places: Places, [x, y]: Cell): string | undefined {
  return [...places].find(([, cell]) => Math.abs(cell[0] - x) < 0.6 && Math.abs(cell[1] - y) < 0.6)?.[0];
}

/** The nearest to `wanted`. */
export function freeCell(places: Places, wanted: Cell): Cell {
  const [x, y] = wanted.map(Math.round);
  for (let reach = 0; ; reach++) {
    const ring = [1, 0, -1].flatMap((dx) => [0, -1, 1].map((dy): Cell => [x + reach * dx, y + reach * dy]));
    const distance = (cell: Cell): number => Math.hypot(cell[0] - x, cell[1] - y);
    const free = ring.sort((a, b) => distance(a) - distance(b)).find((cell) => occupant(places, cell) === undefined);
    if (free) return free;
  }
}

/** Those that the text does not place are laid out once and then `remembered`, so that an edit moves no other. */
export function placesOf(elements: DiagramComponent[], bonds: Diagram["bonds"], remembered: Places): Places {
  const places: Places = new Map();
  for (const { name, placed, placement } of elements)
    if (placed) places.set(name, [placement.x / PITCH, -placement.y / PITCH]);
  const names = elements.map(({ name }) => name);
  const cells = layOut(
    names.length,
    bonds.map(({ from, to }) => [names.indexOf(from), names.indexOf(to)]),
  );
  const loose = names.filter((name) => !places.has(name));
  loose.sort((a, b) => Number(remembered.has(b)) - Number(remembered.has(a)));
  for (const name of loose) {
    const cell = freeCell(places, remembered.get(name) ?? cells[names.indexOf(name)]);
    places.set(name, cell);
    remembered.set(name, cell);
  }
  return places;
}
