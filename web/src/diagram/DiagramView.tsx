import { computed, useSignal } from "@preact/signals";
import { ChevronRight, Download, Scan } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Box, Diagram, DiagramComponent } from "../../../wasm-bindings/api/editor-types.ts";
import { reveal } from "../editor/navigation.ts";
import { ask } from "../engine/assistant.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { model, modelNames, sources } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { notifyError } from "../ui/Notices.tsx";
import { chosenModel } from "../workspace/state.ts";
import { cleanSvg } from "./svg.ts";
import "./diagram.css";

/** A model that does not compile still has a diagram. */
const shownClass = computed(() => model.value?.name ?? chosenModel.value ?? modelNames.value.at(-1));

/** Keeps a diagram of two parts from filling the pane with them. */
const LEAST_SPAN = 120;

function viewBoxOf({ left, bottom, right, top }: Box): number[] {
  const [width, height] = [right - left, top - bottom].map((span) => Math.max(LEAST_SPAN, span * 1.08));
  return [(left + right - width) / 2, -(top + bottom + height) / 2, width, height];
}

interface CanvasProps {
  diagram: Diagram;
  selected?: string;
  onSelect: (component: DiagramComponent) => void;
  onOpen: (component: DiagramComponent) => void;
}

function Canvas({ diagram, selected, onSelect, onOpen }: CanvasProps): JSX.Element {
  const element = useRef<SVGSVGElement>(null);
  const moved = useSignal<number[] | undefined>();
  const [x, y, width, height] = moved.value ?? viewBoxOf(diagram.box);
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(element.current?.getScreenCTM()?.inverse());
    const factor = 1.0015 ** event.deltaY;
    moved.value = [at.x + (x - at.x) * factor, at.y + (y - at.y) * factor, width * factor, height * factor];
  };
  const pan = (event: PointerEvent): void => {
    const scale = element.current?.getScreenCTM()?.a;
    if (event.buttons === 1 && scale)
      moved.value = [x - event.movementX / scale, y - event.movementY / scale, width, height];
  };
  const drawing = [diagram.background, ...[...diagram.components, ...diagram.connections].map(({ svg }) => svg)].join(
    "",
  );
  const picture = useRef<SVGGElement>(null);
  useEffect(() => picture.current?.replaceChildren(...cleanSvg(`<svg>${drawing}</svg>`).childNodes), [drawing]);
  return (
    <div class="diagram">
      <svg
        ref={element}
        viewBox={`${x} ${y} ${width} ${height}`}
        aria-label={`Diagram of ${diagram.className}`}
        onWheel={zoom}
        onPointerMove={pan}
      >
        <g ref={picture} />
        {diagram.components.map((component) => {
          const { left, bottom, right, top } = component.box;
          return (
            // biome-ignore lint/a11y/useSemanticElements: SVG has no button
            <rect
              key={component.name}
              class={component.name === selected ? "part selected" : "part"}
              role="button"
              tabindex={0}
              aria-label={`${component.name}, ${component.className}`}
              x={left - 1}
              y={-top - 1}
              width={right - left + 2}
              height={top - bottom + 2}
              rx={1.5}
              onFocus={() => onSelect(component)}
              onDblClick={() => onOpen(component)}
              onKeyDown={(event) => event.key === "Enter" && onOpen(component)}
            />
          );
        })}
      </svg>
      {moved.value && (
        <Button
          label="Show the whole diagram"
          icon={Scan}
          look="icon"
          onClick={() => {
            moved.value = undefined;
          }}
        />
      )}
    </div>
  );
}

function Inside({ className }: { className: string }): JSX.Element {
  const path = useSignal<string[]>([]);
  const selected = useSignal<string | undefined>();
  const options = { component: path.value.join(".") || undefined };
  const { value: diagram, error } = useAnswer(
    () => ask("diagram", className, options),
    [options.component, sources.value],
  );
  const chosen = diagram?.components.find(({ name }) => name === selected.value);
  const open = (component: DiagramComponent): void => {
    if (component.opens) path.value = [...path.value, component.name];
    else reveal(component.range);
  };
  const save = (): Promise<void> =>
    ask("diagramSvg", className, options).then(
      (svg) => download(`${className}.svg`, new Blob([svg], { type: "image/svg+xml" })),
      notifyError,
    );
  const empty = diagram?.components.length === 0 && diagram.background === "";
  return (
    <>
      <nav class="bar file-tabs" aria-label="Path into the model">
        {[className, ...path.value].map((name, depth) => (
          <span key={depth} class="row">
            {depth > 0 && <ChevronRight aria-hidden="true" />}
            <button
              type="button"
              class="file clipped"
              aria-current={depth === path.value.length}
              onClick={() => {
                path.value = path.value.slice(0, depth);
              }}
            >
              {name}
            </button>
          </span>
        ))}
        <span class="grow" />
        <Button label="Save as SVG" icon={Download} look="icon small" disabled={!diagram || empty} onClick={save} />
      </nav>
      {error && <p class="empty">{error}</p>}
      {empty && (
        <p class="empty">This model is written as equations. Components and their connections would show here.</p>
      )}
      {diagram && !empty && (
        <Canvas
          key={options.component}
          diagram={diagram}
          selected={selected.value}
          onSelect={({ name }) => {
            selected.value = name;
          }}
          onOpen={open}
        />
      )}
      {chosen && (
        <div class="row diagram-selection">
          <p class="grow">
            <strong>{chosen.name}</strong> {chosen.description}
            <span class="muted clipped">{chosen.className}</span>
          </p>
          {chosen.opens && <Button label="Look inside" look="outlined small" onClick={() => open(chosen)} />}
          <Button label="Show in the code" look="outlined small" onClick={() => reveal(chosen.range)} />
        </div>
      )}
    </>
  );
}

export function DiagramView(): JSX.Element {
  const className = shownClass.value;
  return className ? (
    <Inside key={className} className={className} />
  ) : (
    <p class="empty">There is no model to draw yet.</p>
  );
}
