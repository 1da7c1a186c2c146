import { computed, type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type {
  Diagram,
  DiagramComponent,
  DiagramConnection,
  Gesture,
  Point,
  Port,
} from "../../../wasm-bindings/api/editor-types.ts";
import { usePinch, ZoomButtons } from "../ui/zoom.tsx";
import { FlowBar } from "./FlowBar.tsx";
import { Flows, Potentials } from "./FlowLines.tsx";
import { fitTogether, GRID, rectangle, snap, viewBoxOf } from "./geometry.ts";
import { prepareLabels } from "./labels.ts";
import type { Living } from "./living.ts";
import { Picture } from "./Picture.tsx";

/** The type under which a dragged class's name travels. */
export const CLASS_TYPE = "application/x-modelica-class";

export const keyOf = ({ from, to }: DiagramConnection): string => `${from} to ${to}`;

/** Whether the text has a declaration of its own for it, to place, rename or remove. */
export const isOwn = ({ inherited, array }: DiagramComponent): boolean => !inherited && array === undefined;

interface Props {
  diagram: Diagram;
  living: Living;
  /** A component's name, or a connection's key. */
  selected: string | undefined;
  onSelect: (key: string | undefined) => void;
  /** Absent where the diagram cannot be changed. */
  edit?: (gesture: Gesture) => Promise<boolean>;
  onOpen: (component: DiagramComponent) => void;
  /** Gives what a click on the component does in place of selecting it, if it is a switch that can be thrown. */
  switchOf: (component: DiagramComponent) => (() => void) | undefined;
  onPlot: (port: Port) => void;
  onWire: (connection: DiagramConnection) => void;
  /** Drawn over the diagram, in its coordinates. It is told roughly where the middle of the view is. */
  children: (middle: ReadonlySignal<Point>) => ComponentChildren;
}

interface Drag {
  from: Point;
  component?: DiagramComponent;
  port?: Port;
}

/** What lies over the diagram follows the view in steps of this size. */
const COARSE = 100;

const middleOf = ([x, y, width, height]: number[]): Point => [x + width / 2, -y - height / 2];

/** A line that follows the pointer, which is all that has to be drawn anew as that moves. */
function NewWire({ from: [x, y], to }: { from: Point; to: ReadonlySignal<Point> }): JSX.Element {
  return <line class="new-wire" x1={x} y1={-y} x2={to.value[0]} y2={-to.value[1]} />;
}

/** Something in the drawing to click, or to reach with Tab. */
function Target({
  label,
  shape,
  kind,
  ...handlers
}: { label: string; kind: string; shape: JSX.Element } & Pick<
  JSX.IntrinsicElements["g"],
  "onFocus" | "onClick" | "onMouseDown" | "onPointerDown" | "onDblClick" | "onKeyDown"
>): JSX.Element {
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g class={kind} role="button" tabindex={0} aria-label={label} {...handlers}>
      <title>{label}</title>
      {shape}
    </g>
  );
}

/** A move of the pointer changes attributes through signals, and must not render the thousands of elements anew. */
export function Canvas(props: Props): JSX.Element {
  const { diagram, living, selected, onSelect, edit, onOpen, switchOf, onPlot, onWire, children } = props;
  const element = useRef<SVGSVGElement>(null);
  const moved = useSignal<number[] | undefined>();
  const drag = useSignal<Drag | undefined>();
  const pointer = useSignal<Point>([0, 0]);
  /** It stays where it was let go, until the diagram has it there. */
  const dropped = useSignal<{ component: DiagramComponent; transform: string } | undefined>();
  /** The port that a connection by keyboard starts from. */
  const armed = useSignal<Port | undefined>();
  const ports = diagram.components.flatMap((component) => component.ports);

  const size = useSignal([1, 1]);
  const isMoved = useComputed(() => moved.value !== undefined).value;
  const { viewBox, attribute, style, middle } = useMemo(() => {
    const whole = viewBoxOf(diagram.components.length > 0 || diagram.background ? diagram.box : undefined);
    const viewBox = computed(() => moved.value ?? whole);
    const pixels = computed(() => Math.min(size.value[0] / viewBox.value[2], size.value[1] / viewBox.value[3]));
    const [x, y] = [0, 1].map((axis) => computed(() => COARSE * Math.round(middleOf(viewBox.value)[axis] / COARSE)));
    return {
      viewBox,
      attribute: computed(() => viewBox.value.join(" ")),
      style: computed(() => `--pixels: ${pixels.value}`),
      middle: computed((): Point => [x.value, y.value]),
    };
  }, [diagram]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size.value = [contentRect.width, contentRect.height];
    });
    if (element.current?.parentElement) observer.observe(element.current.parentElement);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const all = (selector: string): Element[] => [...(element.current?.querySelectorAll(selector) ?? [])];
    prepareLabels(
      diagram.components.map(({ name }) => name),
      all(".icons > g"),
      all(".part > rect"),
    );
  }, [diagram]);

  const pointOf = (event: Pick<MouseEvent, "clientX" | "clientY">): Point => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      element.current?.getScreenCTM()?.inverse(),
    );
    return [point.x, -point.y];
  };
  // The view holds still while the user works in it.
  const perform = async (gesture: Gesture): Promise<boolean | undefined> => {
    moved.value = viewBox.value;
    return await edit?.(gesture);
  };
  const place = (component: DiagramComponent, [dx, dy]: Point): Promise<boolean | undefined> => {
    const { name, placement } = component;
    return perform({
      kind: "place",
      placements: { [name]: { ...placement, x: placement.x + dx, y: placement.y + dy } },
    });
  };
  const shift = useComputed((): Point => {
    const [from, to] = [drag.value?.from ?? pointer.value, pointer.value];
    return [snap(to[0] - from[0]), snap(to[1] - from[1])];
  });
  const transform = useComputed(() => `translate(${shift.value[0]} ${-shift.value[1]})`);
  const putDown = async (component: DiagramComponent): Promise<void> => {
    dropped.value = { component, transform: transform.value };
    if (!(await place(component, shift.value))) dropped.value = undefined;
  };
  const grab = (event: PointerEvent, what: Partial<Drag>): void => {
    if (event.button !== 0 || !event.isPrimary || drag.value) return;
    pointer.value = pointOf(event);
    drag.value = { from: pointer.value, ...what };
  };
  const follow = (event: PointerEvent): void => {
    if (pinch.handle(event)) drag.value = undefined;
    const held = drag.value;
    if (!held || event.buttons !== 1) return;
    const [to, [x, y, width, height]] = [pointOf(event), viewBox.value];
    if (held.component || held.port) pointer.value = to;
    else moved.value = [x + held.from[0] - to[0], y - held.from[1] + to[1], width, height];
  };
  const release = (event: PointerEvent): void => {
    const held = pinch.handle(event) ? undefined : drag.value;
    if (held?.component && shift.value.some(Boolean)) void putDown(held.component);
    drag.value = undefined;
    if (!held?.port) return;
    const [start, [x, y]] = [held.port, pointer.value];
    const distance = (port: Port): number => Math.hypot(port.at[0] - x, port.at[1] - y);
    const [nearest] = ports.toSorted((a, b) => distance(a) - distance(b));
    if (distance(nearest) > GRID) return;
    if (nearest.name === start.name) onPlot(start);
    // The engine says why, if they do not fit.
    else if (edit) void perform({ kind: "connect", from: start.name, to: nearest.name });
  };
  const pressPort = (port: Port): void => {
    const start = armed.value;
    armed.value = start || !edit ? undefined : port;
    if (!edit || start?.name === port.name) onPlot(port);
    else if (start) void perform({ kind: "connect", from: start.name, to: port.name });
  };
  const pressComponent = (event: KeyboardEvent, component: DiagramComponent): void => {
    const steps: Record<string, Point> = {
      ArrowLeft: [-GRID, 0],
      ArrowRight: [GRID, 0],
      ArrowUp: [0, GRID],
      ArrowDown: [0, -GRID],
    };
    const flip = switchOf(component);
    if (event.key === "Enter" && flip) flip();
    else if (event.key === "Enter") onOpen(component);
    else if (steps[event.key] && edit && isOwn(component)) void place(component, steps[event.key]);
  };
  /** Magnifies the view, and puts what was at `from` where `to` is now. */
  const zoom = (from: Point, to: Point, factor: number): void => {
    const [left, top, across, down] = viewBox.value;
    moved.value = [from[0] + (left - to[0]) / factor, (top + to[1]) / factor - from[1], across / factor, down / factor];
  };
  const pinch = usePinch((from, to, factor) => zoom(pointOf(from), pointOf(to), factor));
  const drop = (event: DragEvent): void => {
    const className = event.dataTransfer?.getData(CLASS_TYPE);
    const [px, py] = pointOf(event);
    event.preventDefault();
    if (className) void perform({ kind: "add", className, at: [snap(px), snap(py)] });
  };
  const select = (key: string) => (): void => onSelect(key);

  const held = drag.value;
  const source = (edit && held?.port) || armed.value;
  const transformOf = (component: DiagramComponent): ReadonlySignal<string> | string | undefined => {
    if (held?.component?.name === component.name) return transform;
    return dropped.value?.component === component ? dropped.value.transform : undefined;
  };
  const classes = (kind: string, key: string): string => (selected === key ? `${kind} selected` : kind);
  return (
    <div class="diagram">
      <svg
        ref={element}
        viewBox={attribute}
        aria-label={`Diagram of ${diagram.className}`}
        style={style}
        onWheel={(event) => {
          event.preventDefault();
          zoom(pointOf(event), pointOf(event), 1.0015 ** -event.deltaY);
        }}
        onPointerDown={(event) => {
          if (pinch.handle(event)) return;
          if (!(event.target as Element).closest("[role=button]")) {
            armed.value = undefined;
            onSelect(undefined);
          }
          grab(event, {});
        }}
        onPointerMove={follow}
        onPointerUp={release}
        onPointerLeave={() => {
          drag.value = undefined;
        }}
        onDragOver={(event) => edit && event.dataTransfer?.types.includes(CLASS_TYPE) && event.preventDefault()}
        onDrop={drop}
      >
        <Picture svg={diagram.background} name="" changes={living.pictures} />
        <Potentials living={living} />
        <g class="icons">
          {diagram.components.map((each) => (
            <Picture
              key={each.name}
              svg={each.svg}
              name={each.name}
              changes={living.pictures}
              transform={transformOf(each)}
            />
          ))}
        </g>
        <Picture svg={diagram.connections.map(({ svg }) => svg).join("")} />
        <Flows living={living} />
        {diagram.components.map((component) => (
          <Target
            key={component.name}
            kind={classes(switchOf(component) ? "part switch" : "part", component.name)}
            label={`${component.name}, ${component.className}`}
            shape={<rect {...rectangle(component.box, 1)} rx={1.5} transform={transformOf(component)} />}
            onFocus={select(component.name)}
            onClick={switchOf(component) ?? select(component.name)}
            // Focus would select it, and the inspector would move the drawing under the finger.
            onMouseDown={(event) => switchOf(component) && event.preventDefault()}
            onPointerDown={(event) => edit && isOwn(component) && !switchOf(component) && grab(event, { component })}
            onDblClick={() => switchOf(component) || onOpen(component)}
            onKeyDown={(event) => pressComponent(event, component)}
          />
        ))}
        {diagram.connections.map((connection, index) => (
          <Target
            key={index}
            kind={classes("wire", keyOf(connection))}
            label={`Connection ${keyOf(connection)}`}
            shape={<polyline points={connection.points.map(([px, py]) => `${px},${-py}`).join(" ")} />}
            onFocus={select(keyOf(connection))}
            onClick={() => onWire(connection)}
            onKeyDown={(event) => event.key === "Enter" && onWire(connection)}
          />
        ))}
        {ports.map((port) => (
          <Target
            key={port.name}
            kind={source && fitTogether(source, port) ? "port fitting" : "port"}
            label={`Port ${port.name}`}
            shape={<circle cx={port.at[0]} cy={-port.at[1]} r={2.8} />}
            onPointerDown={(event) => grab(event, { port })}
            onKeyDown={(event) => event.key === "Enter" && pressPort(port)}
          />
        ))}
        {children(middle)}
        {edit && held?.port && <NewWire from={held.port.at} to={pointer} />}
      </svg>
      <FlowBar living={living} />
      <ZoomButtons
        of="diagram"
        onZoom={(factor) => zoom(middleOf(viewBox.value), middleOf(viewBox.value), factor)}
        onReset={
          isMoved
            ? () => {
                moved.value = undefined;
              }
            : undefined
        }
      />
    </div>
  );
}
