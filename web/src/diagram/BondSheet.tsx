import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import type { Diagram, DiagramComponent } from "../../../wasm-bindings/api/editor-types.ts";
import { Bond, CELL, Element, lanesOf } from "../derivation/BondDrawing.tsx";
import type { Cell } from "../derivation/layout.ts";
import { freeCell, occupant, type Places } from "./bondPlaces.ts";
import { CLASS_TYPE } from "./Canvas.tsx";

const ARROWS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In cells, so that a small graph has room to grow. */
const SMALLEST: Cell = [4, 3];

export const kindOf = ({ className }: DiagramComponent): string | undefined =>
  /^Orrery\.BondGraph\.(\w\w?)$/.exec(className)?.[1];

interface Props {
  elements: DiagramComponent[];
  bonds: Diagram["bonds"];
  places: Places;
  /** The compiled graph, if it is the one that is drawn. */
  graph?: BondGraph;
  powers: (string | undefined)[];
  /** An element's name, or a bond's position. */
  selected?: string | number;
  onSelect: (key: string | number | undefined) => void;
  onAdd: (className: string, at: Cell) => void;
  onMove: (name: string, to: Cell) => void;
  onBond: (from: string, to: string) => void;
}

const inPixels = ([x, y]: Cell): Cell => [x * CELL[0], y * CELL[1]];

/** An element that is dragged onto another is bonded to it, and one that is dragged to a free cell moves there. */
export function BondSheet({ elements, bonds, places, graph, powers, selected, ...actions }: Props): JSX.Element {
  const sheet = useRef<SVGSVGElement>(null);
  const drag = useSignal<{ name: string; over: Cell } | undefined>();
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const values = places.size > 0 ? [...places.values()].map((cell) => cell[axis]) : [0];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(SMALLEST[axis], high - low + 1.6);
    return [((low + high - size) / 2) * CELL[axis], size * CELL[axis]];
  });
  const cellAt = ({ clientX, clientY }: MouseEvent): Cell => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(sheet.current?.getScreenCTM()?.inverse());
    return [x / CELL[0], y / CELL[1]];
  };
  const at = (name: string): Cell => inPixels(places.get(name) ?? [0, 0]);
  const dragged = drag.value;
  const target = dragged && occupant(places, dragged.over);
  const drop = (event: PointerEvent): void => {
    const name = drag.value?.name;
    drag.value = undefined;
    if (name === undefined) return;
    const other = occupant(places, cellAt(event));
    if (other === name) actions.onSelect(name);
    else if (other !== undefined) actions.onBond(name, other);
    else actions.onMove(name, freeCell(places, cellAt(event)));
  };
  const press = (event: KeyboardEvent, name: string): void => {
    const [arrow, cell] = [ARROWS[event.key], places.get(name)];
    if (!arrow || !cell) return;
    event.preventDefault();
    let to = cell;
    while (occupant(places, to) !== undefined) to = [to[0] + arrow[0], to[1] + arrow[1]];
    actions.onMove(name, to);
  };
  const lanes = lanesOf(bonds);
  return (
    <div class="bond-board">
      {/* biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset */}
      <svg
        ref={sheet}
        role="group"
        aria-label="Bond graph"
        viewBox={`${left} ${top} ${width} ${height}`}
        style={{ "--width": `${width}px`, "--height": `${height}px` }}
        text-anchor="middle"
        fill="currentColor"
        onPointerDown={(event) => event.target === sheet.current && actions.onSelect(undefined)}
        onPointerMove={(event) => {
          if (drag.value) drag.value = { ...drag.value, over: cellAt(event) };
        }}
        onPointerUp={drop}
        onPointerCancel={() => {
          drag.value = undefined;
        }}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          const className = event.dataTransfer?.getData(CLASS_TYPE);
          if (!className) return;
          event.preventDefault();
          actions.onAdd(className, freeCell(places, cellAt(event)));
        }}
      >
        {bonds.map(({ from, to }, index) => (
          <Bond
            key={index}
            from={at(from)}
            to={at(to)}
            lane={lanes[index]}
            number={index + 1}
            stroke={graph && (graph.bonds[index].stroke === graph.bonds[index].from ? "from" : "to")}
            current={selected === index}
            power={powers[index]}
            targets={[{ label: `Bond ${index + 1}, ${from} to ${to}`, onPress: () => actions.onSelect(index) }]}
          />
        ))}
        {dragged && target === undefined && (
          <circle class="landing" transform={`translate(${inPixels(freeCell(places, dragged.over))})`} r={22} />
        )}
        {dragged && target !== dragged.name && (
          <path class="landing" d={`M${at(dragged.name)} L${target ? at(target) : inPixels(dragged.over)}`} />
        )}
        {elements.map((element) => {
          const { name } = element;
          const kind = kindOf(element) ?? "";
          const marked = graph?.elements.some((each) => each.name === name && each.derivativeCausality) ?? false;
          return (
            <g key={name}>
              <Element element={{ kind, name }} at={at(name)} marked={marked} />
              {/* biome-ignore lint/a11y/useSemanticElements: a drawing can hold no button */}
              <circle
                class={name === selected || name === target ? "target selected" : "target"}
                role="button"
                tabindex={0}
                aria-label={`${name}, ${kind}`}
                transform={`translate(${at(name)})`}
                cy={5}
                r={25}
                onPointerDown={(event) => {
                  if (event.button !== 0) return;
                  event.currentTarget.setPointerCapture(event.pointerId);
                  drag.value = { name, over: cellAt(event) };
                }}
                // Safari scrolls from a shape in spite of its `touch-action`, and so may Chromium.
                onTouchMove={(event) => event.preventDefault()}
                onKeyDown={(event) => (event.key === "Enter" ? actions.onSelect(name) : press(event, name))}
              />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
