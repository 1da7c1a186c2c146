import { useSignal } from "@preact/signals";
import { ArrowLeftRight, Pin, Trash2, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import type { Diagram, DiagramComponent, Gesture } from "../../../wasm-bindings/api/editor-types.ts";
import { usePowerLabels } from "../derivation/GraphFigure.tsx";
import type { Cell } from "../derivation/layout.ts";
import { useDerivations } from "../derivation/useDerivations.ts";
import { diagnostics } from "../simulation/state.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { reveal } from "../workspace/navigation.ts";
import { view } from "../workspace/state.ts";
import { BondSheet, kindOf } from "./BondSheet.tsx";
import { freeCell, type Places, placementAt, placesOf } from "./bondPlaces.ts";
import { CLASS_TYPE, isOwn } from "./Canvas.tsx";
import { Inspector } from "./Inspector.tsx";
import "./bonds.css";

/** Each kind's title, and the variable that its law is usually given for. */
const KINDS: Record<string, [title: string, law?: string]> = {
  Se: ["source of effort", "e"],
  Sf: ["source of flow", "f"],
  R: ["resistor", "R"],
  C: ["capacitor", "C"],
  I: ["inertia", "I"],
  TF: ["transformer", "n"],
  GY: ["gyrator", "r"],
  J0: ["0-junction"],
  J1: ["1-junction"],
};

/** Not if a bond names an element by a computed subscript, or one that is switched off or misspelt. */
export function canDrawBonds({ components, bonds }: Diagram): boolean {
  const names = new Set(components.filter(kindOf).map(({ name }) => name));
  return bonds.every(({ from, to }) => from !== to && names.has(from) && names.has(to));
}

function isSameGraph(graph: BondGraph, elements: DiagramComponent[], bonds: Diagram["bonds"]): boolean {
  const compiled = [
    graph.elements.map(({ name, kind }) => [name, kind]),
    graph.bonds.map(({ from, to }) => [graph.elements[from].name, graph.elements[to].name]),
  ];
  const written = [elements.map((each) => [each.name, kindOf(each)]), bonds.map(({ from, to }) => [from, to])];
  return JSON.stringify(compiled) === JSON.stringify(written);
}

interface Props {
  model: string;
  path: string[];
  diagram: Diagram;
  selected?: DiagramComponent;
  onSelect: (name: string | undefined) => void;
  onRenamed: (name: string) => void;
  edit: (gesture: Gesture) => Promise<boolean>;
}

/** Draws the graph from its text, so that it can be changed while it does not compile. */
export function BondEditor({ model, path, diagram, selected, onSelect, onRenamed, edit }: Props): JSX.Element {
  const { bonds } = diagram;
  const remembered = useRef<Places>(new Map()).current;
  const elements = diagram.components.filter(kindOf);
  const places = useMemo(() => placesOf(elements, bonds, remembered), [diagram]);
  const compiled = useDerivations().value?.find(({ component }) => component === path.join("."))?.graph;
  const graph = compiled && isSameGraph(compiled, elements, bonds) ? compiled : undefined;
  const powers = usePowerLabels(graph);
  const picked = useSignal<number | undefined>();
  const element = selected && kindOf(selected) ? selected : undefined;
  const bond = !element && picked.value !== undefined && picked.value < bonds.length ? picked.value : undefined;
  const unplaced = elements.filter((each) => !each.placed && isOwn(each));
  const fault = diagnostics.value.find(({ severity }) => severity === "error");

  const add = (className: string, cell: Cell): void => {
    const { x, y } = placementAt(cell);
    void edit({ kind: "add", className, at: [x, y] });
  };
  const place = (cells: [string, Cell][]): void => {
    void edit({ kind: "place", placements: Object.fromEntries(cells.map(([name, at]) => [name, placementAt(at)])) });
  };
  const removeBond = (): void => {
    if (bond !== undefined) void edit({ kind: "removeBond", bond });
    picked.value = undefined;
  };
  const besideLast = (): Cell => freeCell(places, places.get((element ?? elements.at(-1))?.name ?? "") ?? [0, 0]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it takes the key from the bond that has the focus
    <div class="bond-editor" onKeyDown={({ key }) => ["Delete", "Backspace"].includes(key) && removeBond()}>
      <div class="row wrap bond-tools">
        {Object.entries(KINDS).map(([kind, [title]]) => (
          <Button
            key={kind}
            label={`Add ${title}`}
            title={`Add ${title}`}
            look="small outlined"
            draggable
            onDragStart={(event) => event.dataTransfer?.setData(CLASS_TYPE, `Orrery.BondGraph.${kind}`)}
            onClick={() => add(`Orrery.BondGraph.${kind}`, besideLast())}
          >
            {kind.replace("J", "")}
          </Button>
        ))}
        <span class="grow" />
        {unplaced.length > 1 && (
          <Button
            label="Write this layout into the code"
            icon={Pin}
            look="icon small"
            onClick={() => place([...places].filter(([name]) => unplaced.some((each) => each.name === name)))}
          />
        )}
        <Toggle label="Power" icon={Zap} look="icon small" on={view.bondPower} />
      </div>
      <BondSheet
        elements={elements}
        bonds={bonds}
        places={places}
        graph={graph}
        powers={powers}
        selected={element?.name ?? bond}
        onSelect={(key) => {
          picked.value = typeof key === "number" ? key : undefined;
          onSelect(typeof key === "string" ? key : undefined);
        }}
        onAdd={add}
        onMove={(name, cell) => place([[name, cell]])}
        onBond={(from, to) => edit({ kind: "bond", from, to })}
      />
      <div class="drawer">
        {element ? (
          <Inspector
            key={element.name}
            model={model}
            path={path}
            component={element}
            edit={isOwn(element) ? edit : undefined}
            onOpen={() => reveal(element.range)}
            onRenamed={(name) => {
              const cell = places.get(element.name);
              if (cell) remembered.set(name, cell);
              onRenamed(name);
            }}
            bonded={{
              law: KINDS[kindOf(element) ?? ""]?.[1],
              control: (
                <select
                  class="field"
                  aria-label="Bond to"
                  value=""
                  onChange={({ currentTarget }) => {
                    void edit({ kind: "bond", from: element.name, to: currentTarget.value });
                    currentTarget.value = "";
                  }}
                >
                  <option value="">Bond to…</option>
                  {elements.map(({ name }) => name !== element.name && <option key={name}>{name}</option>)}
                </select>
              ),
            }}
          />
        ) : bond !== undefined ? (
          <div class="row">
            <span class="grow clipped">
              Bond {bond + 1}: {bonds[bond].from} → {bonds[bond].to}
            </span>
            <Button label="Turn" icon={ArrowLeftRight} look="small" onClick={() => edit({ kind: "turnBond", bond })} />
            <Button label="Delete" icon={Trash2} look="icon small" onClick={removeBond} />
          </div>
        ) : (
          <div class="scroll bond-hint">
            <p class="muted">
              Add elements from above. Drag one onto another to bond them, or to a free place to move it. Click an
              element for its law, or a bond to turn it.
            </p>
            {fault && elements.length > 0 && <p>Still to do: {fault.message}.</p>}
          </div>
        )}
      </div>
    </div>
  );
}
