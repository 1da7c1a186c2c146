// Places the components that the text does not. ELK finds the layers and their order; the engine then routes the lines.
import type { ELK, ElkExtendedEdge, ElkNode } from "elkjs/lib/elk-api";
import type { Box, Diagram, Placement } from "../../../../wasm-bindings/api/editor-types.ts";
import { GRID, snap } from "../geometry.ts";
import { type Flow, orient } from "./orient.ts";
import { offsetOf, type Part, type Pin, partsOf, SIZE, sideOf } from "./parts.ts";

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "RIGHT",
  "elk.aspectRatio": "2.6",
  "elk.spacing.nodeNode": "20",
  "elk.spacing.componentComponent": "20",
  "elk.spacing.edgeNode": "10",
  "elk.spacing.edgeEdge": "5",
  "elk.layered.spacing.nodeNodeBetweenLayers": "20",
  "elk.layered.spacing.edgeNodeBetweenLayers": "10",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "5",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
};

/** A drawing that is wider than this, and flat, is continued in another row. */
const WIDEST_ROW = 300;
/** A long drawing gets longer rows, until all of them together are at most this much wider than high. */
const WIDEST_SHAPE = 1.5;
/** In nets that would have to run from one row to the next. */
const DEAREST_CUT = 6;

/** A line meets a pin on the top or the bottom from a little way off. */
function lineHeight(pin: Pin): number {
  const side = sideOf(pin);
  // The source of a signal from above needs a row of its own.
  if (side === "up" && pin.net.signal && !pin.drives) return 2 * SIZE;
  return side === "up" ? SIZE : side === "down" ? -SIZE : offsetOf(pin)[1];
}

/** How far a part and the lines that meet it reach above its centre, or below. */
const reach = (pins: Pin[], sign: number): number => Math.max(SIZE / 2, ...pins.map((pin) => sign * lineHeight(pin)));
const flowing = ({ pins }: Part): Pin[] => pins.filter(({ net }) => !net.grounded);

function nodeOf(part: Part): ElkNode {
  const pins = flowing(part);
  const above = reach(pins, 1);
  const ports = pins.flatMap((pin) =>
    ["WEST", "EAST"].map((side, index) => ({
      id: `${side} ${pin.name}`,
      x: index * SIZE,
      y: above - lineHeight(pin),
      layoutOptions: { "elk.port.side": side },
    })),
  );
  const height = above + reach(pins, -1);
  return { id: part.name, width: SIZE, height, ports, layoutOptions: { "elk.portConstraints": "FIXED_POS" } };
}

/** Without those that close a loop: feedback goes round the rest, and should not bend it. */
function edgesOf(flows: Flow[]): ElkExtendedEdge[] {
  const edges: ElkExtendedEdge[] = [];
  const successors = new Map<Part, Part[]>();
  const add = (from: Pin, to: Pin): void => {
    const after = new Set([to.part]);
    for (const part of after) for (const next of successors.get(part) ?? []) after.add(next);
    if (after.has(from.part)) return;
    successors.set(from.part, [...(successors.get(from.part) ?? []), to.part]);
    edges.push({ id: `edge ${edges.length}`, sources: [`EAST ${from.name}`], targets: [`WEST ${to.name}`] });
  };
  for (const { from, hanging, to } of flows) {
    const stages = [from, ...hanging.map((pin) => [pin]), to].filter((pins) => pins.length > 0);
    for (let k = 1; k < stages.length; k++) {
      for (const target of stages[k]) add(stages[k - 1][0], target);
      for (const source of stages[k - 1].slice(1)) add(source, stages[k][0]);
    }
  }
  return edges;
}

function extentOf(parts: Part[], axis: "x" | "y"): [low: number, high: number] {
  const values = parts.map(({ placement }) => placement[axis]);
  return [Math.min(...values), Math.max(...values)];
}

function shift(parts: Part[], dx: number, dy: number): void {
  for (const { placement } of parts) Object.assign(placement, { x: placement.x + dx, y: placement.y + dy });
}

/** Under the first of the parts that return to it, and lower than all that lie between them. */
function placeGround(ground: Part, others: Part[]): void {
  const returning = ground.pins[0].net.pins.map(({ part }) => part).filter((part) => others.includes(part));
  if (returning.length === 0) return;
  const [left, right] = extentOf(returning, "x");
  const between = others.filter(({ placement: { x } }) => x >= left && x <= right);
  Object.assign(ground.placement, { x: left, y: extentOf(between, "y")[0] - SIZE - GRID });
}

/** Cuts a long drawing near the middle, where few nets cross and no circuit is parted. */
function rowsOf(parts: Part[], widest?: number): Part[][] {
  const [[left, right], [bottom, top]] = [extentOf(parts, "x"), extentOf(parts, "y")];
  const height = top - bottom + 2 * SIZE;
  const limit = widest ?? Math.max(WIDEST_ROW, Math.sqrt(WIDEST_SHAPE * (right - left) * height));
  if (right - left <= Math.max(limit, 2.6 * height)) return [parts];
  const nets = [...new Set(parts.flatMap(({ pins }) => pins.map(({ net }) => net)))];
  const spans = nets.map(({ pins, grounded }) => {
    const members = pins.map(({ part }) => part).filter((part) => parts.includes(part));
    return [...extentOf(members, "x"), grounded ? 3 : 1];
  });
  const offCentre = (x: number): number => Math.abs((x - left) / (right - left) - 0.5);
  const cost = (x: number): number =>
    spans.reduce((sum, [low, high, weight]) => sum + (low < x && high >= x ? weight : 0), 0) + 8 * offCentre(x);
  const [cut] = parts
    .map(({ placement }) => placement.x)
    .filter((x) => offCentre(x) < 0.35)
    .sort((a, b) => cost(a) - cost(b));
  if (cut === undefined || cost(cut) > DEAREST_CUT) return [parts];
  const [first, second] = [true, false].map((before) => parts.filter(({ placement }) => placement.x < cut === before));
  return [...rowsOf(first, limit), ...rowsOf(second, limit)];
}

/** Every second row runs back from right to left, as the return path of a control loop does. */
function stack(rows: Part[][]): void {
  for (let k = 1; k < rows.length; k++) {
    const end = k % 2;
    for (const { placement } of end ? rows[k] : []) {
      const { x, width, rotation } = placement;
      Object.assign(placement, { x: -x, width: -width, rotation: (360 - rotation) % 360 });
    }
    const dx = extentOf(rows[k - 1], "x")[end] - extentOf(rows[k], "x")[end];
    shift(rows[k], dx, extentOf(rows[k - 1], "y")[0] - extentOf(rows[k], "y")[1] - 2 * SIZE);
  }
}

/** Moves down, if need be, until it is clear of the boxes. */
function settle(placement: Placement, taken: Box[]): void {
  const around = ({ x, y }: Placement): Box => ({
    left: x - SIZE / 2,
    right: x + SIZE / 2,
    bottom: y - SIZE / 2,
    top: y + SIZE / 2,
  });
  const meets = (a: Box, b: Box): boolean =>
    a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
  for (let box = taken.find((each) => meets(each, around(placement))); box; ) {
    placement.y = snap(box.bottom) - SIZE - GRID;
    box = taken.find((each) => meets(each, around(placement)));
  }
  taken.push(around(placement));
}

export async function arrange(diagram: Diagram, elk: ELK): Promise<Record<string, Placement>> {
  const parts = partsOf(diagram);
  const flows = orient(parts);
  const grounds = parts.filter(({ ground, pins }) => ground && pins.length > 0);
  const others = parts.filter((part) => !grounds.includes(part));
  const graph = { id: "", layoutOptions: OPTIONS, children: others.map(nodeOf), edges: edgesOf(flows) };
  const { children = [] } = await elk.layout(graph);
  // Lines that ELK made straight stay so when their parts snap to the grid.
  const [x0 = 0, y0 = 0] = [children[0]?.x, children[0]?.y];
  for (const [index, { x = 0, y = 0 }] of children.entries()) {
    const part = others[index];
    Object.assign(part.placement, { x: snap(x - x0), y: snap(y0 - y - reach(flowing(part), 1)) });
  }
  for (const ground of grounds) placeGround(ground, others);
  stack(rowsOf(parts));
  const [[left, right], [bottom, top]] = [extentOf(parts, "x"), extentOf(parts, "y")];
  shift(parts, -snap((left + right) / 2), -snap((bottom + top) / 2));

  const placed = diagram.components.filter((component) => component.placed);
  const free = parts.filter((part) => !placed.some(({ name }) => name === part.name));
  const taken = placed.map(({ box }) => box);
  for (const { placement } of free) settle(placement, taken);
  return Object.fromEntries(free.map(({ name, placement }) => [name, placement]));
}
