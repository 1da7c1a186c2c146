import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import { type Cell, layOut } from "./layout.ts";

export const CELL: Cell = [104, 100];
const MARGIN: Cell = [44, 34];

interface ElementProps {
  element: { kind: string; name: string };
  at: Cell;
  marked: boolean;
}

export function Element({ element, at, marked }: ElementProps): JSX.Element {
  const { kind, name } = element;
  return (
    <g transform={`translate(${at})`} class={marked ? "derivative" : undefined}>
      {marked && <circle r={15} fill="none" stroke="currentColor" stroke-dasharray="3 2.5" />}
      <text y={7} font-size={20} font-weight={650}>
        {kind.replace("J", "")}
      </text>
      <text y={marked ? 27 : 22} font-size={11.5} opacity={0.8}>
        {name}
      </text>
    </g>
  );
}

/** A part of a bond that can be pressed. */
export interface Target {
  label: string;
  pressed?: boolean;
  onPress: () => void;
}

/** For each bond, how many earlier ones join the same two elements. */
export function lanesOf(bonds: { from: string | number; to: string | number }[]): number[] {
  const pairs = bonds.map(({ from, to }) => [from, to].sort().join());
  return pairs.map((own, index) => pairs.slice(0, index).filter((pair) => pair === own).length);
}

interface BondProps {
  from: Cell;
  to: Cell;
  lane: number;
  number: number;
  stroke?: "from" | "to";
  current: boolean;
  power?: string;
  /** They share its length, from its tail on. */
  targets?: Target[];
}

export function Bond({ from, to, lane, number, stroke, current, power, targets = [] }: BondProps): JSX.Element {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  // The half arrow hangs below a level bond and to the right of an upright one.
  const flip = dx > 0 || (dx === 0 && dy < 0) ? 1 : -1;
  const point = (along: number, across: number): Cell => [
    from[0] + along * dx - flip * (across + 30 * lane) * dy,
    from[1] + along * dy + flip * (across + 30 * lane) * dx,
  ];
  // A name hangs below its symbol, so a bond keeps farther away on that side.
  const clearance = (down: number): number => (down > 0 ? 31 / Math.max(down, 0.75) : 20);
  const start = clearance(dy);
  const end = length - clearance(-dy);
  const bar = stroke === "from" ? start : end;
  const [numberX, numberY] = point((start + end) / 2, -11);
  const [powerX, powerY] = point((start + end) / 2, dx === 0 ? 10 : 17);
  return (
    <g class={current ? "bond current" : "bond"}>
      <g fill="none" stroke="currentColor" stroke-width={current ? 2.4 : 1.5} stroke-linecap="round">
        <path d={`M${point(start, 0)} L${point(end, 0)} L${point(end - 12, 7)}`} stroke-linejoin="round" />
        {stroke && <path class="stroke" d={`M${point(bar, -10)} L${point(bar, 10)}`} stroke-width={2.8} />}
      </g>
      <text x={numberX} y={numberY + 4} font-size={12}>
        {number}
      </text>
      {power && (
        <text class="power" x={powerX} y={powerY + 4} font-size={11} text-anchor={dx === 0 ? "start" : "middle"}>
          {power}
        </text>
      )}
      {targets.map(({ label, pressed, onPress }, index) => {
        const [a, b] = [index, index + 1].map((part) => start - 5 + ((end - start + 10) * part) / targets.length);
        return (
          // biome-ignore lint/a11y/useSemanticElements: a drawing can hold no button
          <path
            key={index}
            class="target"
            role="button"
            tabindex={0}
            aria-label={label}
            aria-pressed={pressed}
            d={`M${point(a, -15)} L${point(b, -15)} L${point(b, 15)} L${point(a, 15)} Z`}
            onClick={onPress}
            onKeyDown={({ key }) => key === "Enter" && onPress()}
          />
        );
      })}
    </g>
  );
}

interface Props {
  graph: BondGraph;
  /** How many causal strokes have been assigned. */
  assigned: number;
  /** Whether the last of them is the subject of the present step. */
  highlight: boolean;
  /** A label for each bond. */
  powers: (string | undefined)[];
  /** A student's strokes, which stand in place of the graph's, and the element at which they are wrong. */
  tried?: { strokes: number[]; faulty?: number; onPlace?: (bond: number, element: number) => void };
}

/** Drawn with attributes alone, so that it stands by itself when saved. */
export function BondDrawing({ graph, assigned, highlight, powers, tried }: Props): JSX.Element {
  const { elements, bonds, strokes } = graph;
  const places = useMemo(() => {
    const links = bonds.map(({ from, to }) => [from, to] as const);
    return layOut(elements.length, links).map(([x, y]): Cell => [MARGIN[0] + x * CELL[0], MARGIN[1] + y * CELL[1]]);
  }, [elements, bonds]);
  const [width, height] = [0, 1].map((axis) => Math.max(0, ...places.map((place) => place[axis])) + MARGIN[axis]);
  const done = new Set(strokes.slice(0, assigned).map(({ bond }) => bond));
  const settled = new Set(bonds.flatMap(({ from, to }, index) => (done.has(index) ? [from, to] : [])));
  const lanes = lanesOf(bonds);
  const shown = tried?.strokes ?? bonds.map(({ stroke }, index) => (done.has(index) ? stroke : -1));
  const onPlace = tried?.onPlace;
  const endOf = (bond: number, element: number): Target => ({
    label: `Stroke of bond ${bond + 1} at ${elements[element].name}`,
    pressed: shown[bond] === element,
    onPress: () => onPlace?.(bond, element),
  });
  return (
    <svg
      class="bond-graph"
      role={onPlace ? "group" : "img"}
      aria-label="Bond graph"
      viewBox={`0 0 ${width} ${height}`}
      width={1.3 * width}
      style={{ "--width": `${width}px` }}
      font-family="Inter, sans-serif"
      text-anchor="middle"
      fill="currentColor"
    >
      {bonds.map(({ from, to }, index) => (
        <Bond
          key={index}
          from={places[from]}
          to={places[to]}
          lane={lanes[index]}
          number={index + 1}
          stroke={shown[index] < 0 ? undefined : shown[index] === from ? "from" : "to"}
          current={highlight && strokes[assigned - 1]?.bond === index}
          power={powers[index]}
          targets={onPlace && [endOf(index, from), endOf(index, to)]}
        />
      ))}
      {elements.map((element, index) => (
        <Element
          key={element.name}
          element={element}
          at={places[index]}
          marked={(element.derivativeCausality && settled.has(index)) || tried?.faulty === index}
        />
      ))}
    </svg>
  );
}
