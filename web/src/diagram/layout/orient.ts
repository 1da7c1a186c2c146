// Turns and mirrors parts as a draughtsman would, which a layout library does not do: power and signals flow from left
// to right, and a source, or whatever hangs from a line to the ground, stands upright.
import type { Placement } from "../../../../wasm-bindings/api/editor-types.ts";
import { type Net, type Part, type Pin, SIZE, type Side, sideOf } from "./parts.ts";

/** A net, split into the pins on its left and on its right, and those that hang from it in between. */
export interface Flow {
  from: Pin[];
  hanging: Pin[];
  to: Pin[];
}

/** The least changed first. */
const POSES: Placement[] = [0, 270, 90].flatMap((rotation) =>
  [SIZE, -SIZE].flatMap((height) => [SIZE, -SIZE].map((width) => ({ x: 0, y: 0, width, height, rotation }))),
);

const isSupply = ({ className }: Part): boolean => /(Voltage|Current)$/.test(className);
const isOutput = ({ name }: Pin): boolean => name.endsWith(".out");
const isTerminal = ({ offset, net }: Pin): boolean => offset[0] !== 0 && offset[1] === 0 && !net.signal;

function pose(part: Part, entry?: Pin, facing?: Side): void {
  const terminals = part.pins.filter(isTerminal);
  const grounded = terminals.length === 2 ? terminals.find(({ net }) => net.grounded) : undefined;
  const lower = grounded ?? (isSupply(part) ? terminals[1] : undefined);
  const wishes = (placement: Placement): number => {
    const faces = (pin: Pin | undefined, side?: Side): number => Number(pin && sideOf(pin, placement) === side);
    const entered = faces(entry, facing) || 0;
    if (!lower) return placement.rotation === 0 ? entered : -1;
    const outwards = part.pins.filter(
      (pin) => pin !== entry && faces(pin, pin.net.signal && !pin.drives ? "left" : "right"),
    );
    return 100 * faces(lower, "down") + 10 * entered + outwards.length;
  };
  part.placement = { ...POSES.reduce((best, next) => (wishes(next) > wishes(best) ? next : best)) };
}

/** Where the flow begins comes first. */
function startRank(part: Part): number {
  const listens = part.pins.some(({ net, drives }) => net.signal && !drives);
  if (listens) return 3;
  if (part.pins.every(({ drives }) => drives)) return 0;
  return isSupply(part) || /World$|\.Sources\./.test(part.className) ? 1 : 2;
}

function flowOf({ pins, signal }: Net, first: Pin): Flow {
  if (signal)
    return { from: pins.filter(({ drives }) => drives), hanging: [], to: pins.filter(({ drives }) => !drives) };
  const flow: Flow = { from: [], hanging: [], to: [] };
  for (const pin of pins) {
    const side = sideOf(pin);
    const leads = side !== "left" && (pin === first) !== (sideOf(first) === "left");
    if (side === "right" || leads) flow.from.push(pin);
    else flow[side === "up" ? "hanging" : "to"].push(pin);
  }
  return flow;
}

/** Breadth first from each source. The ground, which everything returns to, is no way on. */
export function orient(parts: Part[]): Flow[] {
  const reached = new Set<Part>();
  const nets = new Map<Net, Pin>();
  for (const start of parts.toSorted((a, b) => startRank(a) - startRank(b))) {
    if (reached.has(start)) continue;
    pose(start);
    reached.add(start);
    const queue = [start];
    for (const part of queue) {
      for (const exit of part.pins) {
        const { net } = exit;
        if (net.grounded || nets.has(net) || (net.signal && !exit.drives)) continue;
        // An amplifier is entered at its inputs, though its pins have no direction.
        if (!isOutput(exit) && net.pins.some(isOutput)) continue;
        nets.set(net, exit);
        for (const entry of net.pins) {
          if (reached.has(entry.part)) continue;
          pose(entry.part, entry, sideOf(exit) === "left" && !net.signal ? "right" : "left");
          reached.add(entry.part);
          queue.push(entry.part);
        }
      }
    }
  }
  return [...nets].map(([net, first]) => flowOf(net, first));
}
