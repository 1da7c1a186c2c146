// The results at the time cursor, on the diagram and under it.

import { computed, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Diagram, DiagramConnection, Point, Port } from "../../../wasm-bindings/api/editor-types.ts";
import { elementNames, quantityOf } from "../engine/names.ts";
import { plotted, toggleVariable } from "../plots/charts.ts";
import { cursorTime } from "../simulation/clock.ts";
import { valueAt } from "../simulation/result.ts";
import { model, outdated, result } from "../simulation/state.ts";
import { useWatch } from "../simulation/watching.ts";
import { groupBy } from "../ui/groups.ts";
import { formatQuantity } from "../units/display.ts";
import { withoutNoise } from "../units/numbers.ts";
import { partsOf } from "./layout/parts.ts";

/** Those nearest to the middle of the view. Each needs its whole curve. */
const MOST_LABELS = 100;
/** A value is set at an ordinary size and scaled. It may grow until it is a little longer than its wire. */
const SCALE = 0.25;
const LETTER_WIDTH = 2.4;
const OVERHANG = 6;
const MOST_READINGS = 16;
/** What is this small beside the rest of its curve is rounding. */
const NOISE = 1e-10;

/** The results that a port's variables are, with the first three elements of an array. */
export function resultsOf(port: Port | undefined): string[][] {
  const found = (port?.variables ?? []).flatMap((name) => model.value?.byName.get(name) ?? []);
  return found.map(({ name, dimensions }) => elementNames(name, dimensions, 3));
}

const scalarsByOwner = computed(() => {
  const scalars = (model.value?.variables ?? []).filter(
    ({ kind, dimensions, type, protected: hidden }) =>
      !["parameter", "constant"].includes(kind) && dimensions.length === 0 && !hidden && type !== "String",
  );
  return groupBy(scalars, ({ name }) => name.slice(0, name.lastIndexOf(".") + 1));
});

/** A component's own scalar variables, its states first. */
export function variablesOf(component: string): string[] {
  const own = scalarsByOwner.value.get(`${component}.`) ?? [];
  return own.toSorted((a, b) => Number(b.kind === "state") - Number(a.kind === "state")).map(({ name }) => name);
}

function reading(name: string, digits: number): string {
  const run = outdated.value ? undefined : result.value;
  const column = run?.columns.get(name);
  const about = run && quantityOf(name, run.model.byName);
  const exact = run && column ? valueAt(run.time, column, cursorTime.value) : Number.NaN;
  if (!about || !column || Number.isNaN(exact)) return "";
  if (run?.model.byName.get(name)?.type === "Boolean") return String(exact > 0.5);
  return formatQuantity(withoutNoise(exact, column, NOISE), about, digits).replace(/^-/, "−");
}

/** The middle of the longest level segment, and its length. */
function roomOn({ points }: DiagramConnection): { at: Point; length: number } {
  const segments = points.slice(1).map(([x, y], k) => {
    const [px, py] = points[k];
    return { at: [(x + px) / 2, (y + py) / 2] as Point, length: Math.abs(x - px) + Math.abs(y - py) / 100 };
  });
  return segments.reduce((best, next) => (next.length > best.length ? next : best));
}

/** Each net's potential or signal. A 3D frame has no one number, so its joints show their position instead. */
function labelsOf(diagram: Diagram, prefix: string): { name: string; at: Point; room: number }[] {
  const ports = new Map(diagram.components.flatMap((each) => each.ports.map((port) => [port.name, port])));
  const nets = new Map(partsOf(diagram).flatMap(({ pins }) => pins.map(({ name, net }) => [name, net])));
  const byNet = groupBy(diagram.connections, (connection) => nets.get(connection.ports[0]));
  const scalarOf = (port: Port | undefined): string | undefined => {
    const [first] = resultsOf(port);
    return first?.length === 1 ? first[0] : undefined;
  };
  const onWires = [...byNet].flatMap(([net, wires]) => {
    const name = net?.grounded ? undefined : wires[0].ports.map((end) => scalarOf(ports.get(end))).find(Boolean);
    const { at, length } = wires.map(roomOn).reduce((best, next) => (next.length > best.length ? next : best));
    return name ? [{ name, at: [at[0], at[1] + 1.6] as Point, room: length }] : [];
  });
  const onParts = diagram.components.flatMap(({ name: own, box, ports }) => {
    const [name] = ports.some(scalarOf) ? [] : variablesOf(prefix + own);
    const isState = model.value?.byName.get(name)?.kind === "state";
    return isState
      ? [{ name, at: [(box.left + box.right) / 2, box.bottom - 6] as Point, room: box.right - box.left }]
      : [];
  });
  return [...onWires, ...onParts];
}

interface LabelProps {
  diagram: Diagram;
  prefix: string;
  middle: ReadonlySignal<Point>;
}

export function ValueLabels({ diagram, prefix, middle }: LabelProps): JSX.Element {
  const all = useMemo(() => labelsOf(diagram, prefix), [diagram, prefix, model.value]);
  const labels = useMemo(() => {
    const distance = ({ at }: { at: Point }): number => Math.hypot(at[0] - middle.value[0], at[1] - middle.value[1]);
    return all.length > MOST_LABELS ? all.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_LABELS) : all;
  }, [all, middle.value]);
  useWatch(
    "diagram",
    labels.map(({ name }) => name),
  );
  return (
    <g class="values">
      {labels.map(({ name, at: [x, y], room }) => {
        const text = reading(name, 3);
        const style = { "--scale": SCALE, "--growth": (room + OVERHANG) / (LETTER_WIDTH * (text.length || 1)) };
        return (
          <text
            key={name}
            data-name={name}
            data-label="value"
            transform={`translate(${x} ${-y}) scale(${SCALE})`}
            style={style}
          >
            {text}
          </text>
        );
      })}
    </g>
  );
}

/** Each shows its value, and plots it when pressed. `prefix` is left out of the names. */
export function Readings({ names, prefix }: { names: string[]; prefix: string }): JSX.Element {
  const shown = names.slice(0, MOST_READINGS);
  useWatch("readings", shown);
  return (
    <div class="readings">
      {shown.map((name) => (
        <button
          key={name}
          type="button"
          aria-label={`Plot ${name}`}
          title={model.value?.byName.get(name)?.description}
          aria-pressed={plotted.value.has(name)}
          onClick={() => toggleVariable(name)}
        >
          <span class="clipped">{name.slice(prefix.length)}</span>
          <b>{reading(name, 4)}</b>
        </button>
      ))}
    </div>
  );
}
