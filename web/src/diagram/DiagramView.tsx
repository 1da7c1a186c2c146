import { computed, useSignal } from "@preact/signals";
import { ChartLine, ChevronRight, Download, Plus, Redo2, Trash2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import type { DiagramComponent, Gesture, Port } from "../../../wasm-bindings/api/editor-types.ts";
import { reveal } from "../editor/navigation.ts";
import { ask } from "../engine/assistant.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { toggleVariable } from "../plots/charts.ts";
import { quantityOf } from "../simulation/names.ts";
import { model, modelNames, sources } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { notify, notifyError } from "../ui/Notices.tsx";
import { chosenModel } from "../workspace/state.ts";
import { Canvas, keyOf } from "./Canvas.tsx";
import { change, retrace } from "./edits.ts";
import { freePlace } from "./geometry.ts";
import { Inspector } from "./Inspector.tsx";
import { Palette } from "./Palette.tsx";
import "./diagram.css";

/** A model that does not compile still has a diagram. */
const shownClass = computed(() => {
  const [chosen, names] = [chosenModel.value, modelNames.value];
  return chosen !== undefined && (names.includes(chosen) || names.length === 0) ? chosen : names.at(-1);
});

function plot(path: string[], port: Port | undefined): void {
  const variables = model.value?.byName ?? new Map();
  const name = port?.variables.find(
    (variable) => variable.startsWith(path.join(".")) && quantityOf(variable, variables),
  );
  if (name) toggleVariable(name);
  else notify("There is nothing to plot here until the model runs.");
}

function Inside({ className }: { className: string }): JSX.Element {
  const path = useSignal<string[]>([]);
  const selected = useSignal<string | undefined>();
  const adding = useSignal(false);
  const options = { component: path.value.join(".") || undefined };
  const { value: diagram, error } = useAnswer(
    () => ask("diagram", className, options),
    [options.component, sources.value],
  );

  const edit = diagram?.editable
    ? (gesture: Gesture) => change(() => ask("edit", diagram.className, gesture))
    : undefined;
  const component = diagram?.components.find(({ name }) => name === selected.value);
  const connection = diagram?.connections.find((candidate) => keyOf(candidate) === selected.value);
  const empty = diagram?.components.length === 0 && diagram.background === "";

  const open = (target: DiagramComponent): void => {
    if (target.opens) path.value = [...path.value, target.name];
    else reveal(target.range);
  };
  const remove = (): void => {
    if (component) void edit?.({ kind: "remove", name: component.name });
    if (connection) void edit?.({ kind: "disconnect", from: connection.from, to: connection.to });
  };
  const press = (event: KeyboardEvent): void => {
    if ((event.target as Element).matches("input, select")) return;
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (command && /^[yz]$/i.test(event.key)) void retrace(event.shiftKey || event.key === "y" ? "redo" : "undo");
    else return;
    event.preventDefault();
    // What had the focus may be about to go.
    (event.currentTarget as HTMLElement).focus();
  };
  const save = (): Promise<void> =>
    ask("diagramSvg", className, options).then(
      (svg) => download(`${className}.svg`, new Blob([svg], { type: "image/svg+xml" })),
      notifyError,
    );

  const palette = diagram && edit && (adding.value || empty);
  const wired = diagram?.components.flatMap(({ ports }) => ports).find(({ name }) => name === connection?.from);
  return (
    <section class="tab-panel schematic" aria-label="Schematic" tabIndex={-1} onKeyDown={press}>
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
        {edit && (
          <>
            <Button
              label="Add components"
              icon={Plus}
              look="small"
              aria-pressed={!!palette}
              onClick={() => {
                adding.value = !adding.value || selected.value !== undefined;
                selected.value = undefined;
              }}
            >
              Add
            </Button>
            <Button label="Undo" icon={Undo2} look="icon small" onClick={() => retrace("undo")} />
            <Button label="Redo" icon={Redo2} look="icon small" onClick={() => retrace("redo")} />
          </>
        )}
        <Button label="Save as SVG" icon={Download} look="icon small" disabled={!diagram || empty} onClick={save} />
      </nav>
      {error && <p class="empty">{error}</p>}
      {empty && (
        <p class="muted hint">
          {edit ? "This model has no components. Drag one here from below." : "This model has no components."}
        </p>
      )}
      {diagram && (
        <Canvas
          key={options.component}
          diagram={diagram}
          selected={selected}
          edit={
            edit &&
            ((gesture) => {
              adding.value ||= empty;
              return edit(gesture);
            })
          }
          onOpen={open}
          onPlot={(port) => plot(path.value, port)}
        />
      )}
      {diagram && (
        <div class="drawer">
          {component ? (
            <Inspector
              key={component.name}
              model={className}
              path={path.value}
              component={component}
              edit={component.inherited ? undefined : edit}
              onOpen={() => open(component)}
              onRenamed={(name) => {
                selected.value = name;
              }}
            />
          ) : connection ? (
            <div class="row">
              <span class="grow clipped">{keyOf(connection)}</span>
              <Button label="Plot" icon={ChartLine} look="small" onClick={() => plot(path.value, wired)} />
              {edit && !connection.inherited && (
                <Button label="Delete" icon={Trash2} look="icon small" onClick={remove} />
              )}
            </div>
          ) : palette ? (
            <Palette
              onAdd={(name) => {
                adding.value = true;
                void edit({ kind: "add", className: name, at: freePlace(diagram) });
              }}
            />
          ) : (
            <p class="empty">
              Click a component for its parameters, or a port to plot it.
              {edit && " Drag from one port to another to connect them."}
            </p>
          )}
        </div>
      )}
    </section>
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
