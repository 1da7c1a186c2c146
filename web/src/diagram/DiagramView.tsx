import { useSignal } from "@preact/signals";
import { ChevronRight, Download, Gauge, Pin, Plus, Redo2, Trash2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { DiagramComponent, DiagramConnection, Gesture, Port } from "../../../wasm-bindings/api/editor-types.ts";
import { ask } from "../assistant/ask.ts";
import { type Answer, useAnswer } from "../assistant/useAnswer.ts";
import { addCurves, plotted } from "../plots/charts.ts";
import { chosenClass } from "../simulation/state.ts";
import { neededLibraries } from "../storage/libraries.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { notify, notifyError } from "../ui/Notices.tsx";
import { redo, redoable, undo, undoable } from "../workspace/history.ts";
import { reveal } from "../workspace/navigation.ts";
import { isWithin, selection, withoutDer } from "../workspace/selection.ts";
import { overrides, sources, view } from "../workspace/state.ts";
import { BondEditor, canDrawBonds } from "./BondEditor.tsx";
import { BondView } from "./BondView.tsx";
import { Canvas, isOwn, keyOf } from "./Canvas.tsx";
import { change, retrace } from "./edits.ts";
import { freePlace } from "./geometry.ts";
import { Inspector } from "./Inspector.tsx";
import { type Drawing, draw, relabel } from "./layout/drawing.ts";
import { useLiving } from "./living.ts";
import { Palette } from "./Palette.tsx";
import { switchOf } from "./switches.ts";
import { Readings, resultsOf, ValueLabels } from "./values.tsx";
import "./diagram.css";

const RELABEL_MS = 120;

/** Plots a port's potential or signal, and says whether it has one. */
function plot(port: Port | undefined): boolean {
  const [names] = resultsOf(port);
  if (!names) return false;
  const missing = names.filter((name) => !plotted.value.has(name));
  if (missing.length > 0) addCurves(missing.map((name) => ({ name })));
  selection.value = names[0].replace(/\[[\d,]+\]$/, "");
  return true;
}

function useDrawing(className: string, inside: string): Answer<Drawing> {
  // Laying out is too slow to follow a slider, so only the labels do, a few times a second.
  const laidOut = useMemo(() => draw(className, inside || undefined), [inside, sources.value, neededLibraries.value]);
  const [values, setValues] = useState(overrides.peek());
  useEffect(() => {
    const timer = values !== overrides.value ? setTimeout(() => setValues(overrides.peek()), RELABEL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [values, values === overrides.value]);
  return useAnswer(async () => relabel(className, await laidOut, values), [laidOut, values]);
}

/** Wherever the focus is, since an edit may take away what had it. Only unfinished typing keeps the keys to itself. */
function useUndoKeys(): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const { target, key } = event;
      const isOwnField = target instanceof HTMLInputElement && target.closest(".drawer") !== null;
      const typing =
        target instanceof HTMLInputElement &&
        /text|search/.test(target.type) &&
        (!isOwnField || target.value !== target.defaultValue);
      if (!(event.ctrlKey || event.metaKey) || !/^[yz]$/i.test(key) || typing || document.querySelector("dialog[open]"))
        return;
      event.preventDefault();
      // The text's own history keeps quick gestures apart. Anything else, such as a slider, is the workspace's.
      const forwards = event.shiftKey || key === "y";
      const subject = (forwards ? redoable : undoable).value.at(-1)?.subject ?? "files";
      if (subject === "files") void retrace(forwards ? "redo" : "undo");
      else (forwards ? redo : undo)();
    };
    addEventListener("keydown", press, true);
    return () => removeEventListener("keydown", press, true);
  }, []);
}

function Inside({ className }: { className: string }): JSX.Element {
  const path = useSignal<string[]>([]);
  /** A connection or a port, which stays selected for as long as the page's selection is what it was then. */
  const picked = useSignal<{ key: string; selection: string | undefined } | undefined>();
  const adding = useSignal(false);
  const inside = path.value.join(".");
  const prefix = inside && `${inside}.`;
  const { value: drawing, error } = useDrawing(className, inside);
  const diagram = drawing?.diagram;
  const living = useLiving(className, drawing);
  useUndoKeys();

  const edit =
    diagram?.editable && (!diagram.bondGraph || canDrawBonds(diagram))
      ? (gesture: Gesture) => change(() => ask("edit", diagram.className, gesture))
      : undefined;
  const pickedKey = picked.value?.selection === selection.value ? picked.value?.key : undefined;
  const ports = diagram?.components.flatMap((each) => each.ports) ?? [];
  const portNamed = (name: string | undefined): Port | undefined => ports.find((each) => each.name === name);
  const connection = diagram?.connections.find((candidate) => keyOf(candidate) === pickedKey);
  const probed = portNamed(connection?.ports[0] ?? pickedKey);
  const component =
    probed || connection
      ? undefined
      : diagram?.components.find(({ name }) => isWithin(withoutDer(selection.value ?? ""), prefix + name));
  const removable = connection ? !connection.inherited && !connection.repeated : component && isOwn(component);
  const unplaced = diagram?.components.filter((each) => !each.placed && isOwn(each)) ?? [];
  const empty = diagram?.components.length === 0 && diagram.background === "" && !diagram.bondGraph;

  const pick = (key: string): void => {
    picked.value = { key, selection: selection.value };
  };
  const select = (key: string | undefined): void => {
    const isComponent = diagram?.components.some(({ name }) => name === key);
    picked.value = undefined;
    selection.value = isComponent ? prefix + key : undefined;
    if (key !== undefined && !isComponent) pick(key);
  };
  const follow = (name: string): void => {
    selection.value = prefix + name;
  };
  const probePort = (port: Port): void => {
    const flip = switchOf(prefix + port.name);
    if (flip) flip();
    else if (plot(port)) pick(port.name);
    else notify("There is nothing to plot here until the model runs.");
  };
  const probeWire = (wire: DiagramConnection): void => {
    plot(portNamed(wire.ports[0]));
    pick(keyOf(wire));
  };
  const keepLayout = (): void => {
    void edit?.({ kind: "place", placements: Object.fromEntries(unplaced.map((each) => [each.name, each.placement])) });
  };
  const open = (target: DiagramComponent): void => {
    if (target.opens) path.value = [...path.value, target.name];
    else reveal(target.range);
  };
  const remove = (): void => {
    if (!removable) return;
    if (component) void edit?.({ kind: "remove", name: component.name });
    if (connection) void edit?.({ kind: "disconnect", from: connection.from, to: connection.to });
  };
  const press = (event: KeyboardEvent): void => {
    if ((event.target as Element).matches("input, select") || !["Delete", "Backspace"].includes(event.key)) return;
    remove();
    event.preventDefault();
    // What had the focus may be about to go.
    (event.currentTarget as HTMLElement).focus();
  };
  const save = (): Promise<void> =>
    ask("diagramSvg", className, drawing?.options).then(
      (svg) => download(`${className}.svg`, new Blob([svg], { type: "image/svg+xml" })),
      notifyError,
    );

  const palette = diagram && edit && (adding.value || empty);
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
            {!diagram?.bondGraph && (
              <Button
                label="Add components"
                icon={Plus}
                look="small"
                aria-pressed={!!palette}
                onClick={() => {
                  adding.value = !adding.value || !!(component ?? connection ?? probed);
                  select(undefined);
                }}
              >
                Add
              </Button>
            )}
            <Button label="Undo" icon={Undo2} look="icon small" onClick={() => retrace("undo")} />
            <Button label="Redo" icon={Redo2} look="icon small" onClick={() => retrace("redo")} />
            {unplaced.length > 1 && !diagram?.bondGraph && (
              <Button label="Write this layout into the code" icon={Pin} look="icon small" onClick={keepLayout} />
            )}
          </>
        )}
        {!diagram?.bondGraph && (
          <>
            <Toggle label="Show values" icon={Gauge} look="icon small" on={view.diagramValues} />
            <Button label="Save as SVG" icon={Download} look="icon small" disabled={!diagram || empty} onClick={save} />
          </>
        )}
      </nav>
      {error && <p class="empty">{error}</p>}
      {empty && (
        <p class="muted hint">
          {edit ? "This model has no components. Drag one here from below." : "This model has no components."}
          {edit && (
            <Button
              label="Draw a bond graph instead"
              look="small outlined"
              onClick={() => edit({ kind: "makeBondGraph" })}
            />
          )}
        </p>
      )}
      {diagram?.bondGraph && !edit && <BondView component={inside} />}
      {diagram?.bondGraph && edit && (
        <BondEditor
          key={drawing?.options.component}
          model={className}
          path={path.value}
          diagram={diagram}
          selected={component}
          onSelect={select}
          onRenamed={follow}
          edit={edit}
        />
      )}
      {diagram && !diagram.bondGraph && (
        <Canvas
          key={drawing.options.component}
          diagram={diagram}
          living={living}
          selected={component?.name ?? pickedKey}
          onSelect={select}
          edit={
            edit &&
            ((gesture) => {
              adding.value ||= empty;
              return edit(gesture);
            })
          }
          onOpen={open}
          switchOf={({ name }) => switchOf(prefix + name)}
          onPlot={probePort}
          onWire={probeWire}
        >
          {(middle) => view.diagramValues.value && <ValueLabels diagram={diagram} prefix={prefix} middle={middle} />}
        </Canvas>
      )}
      {diagram && !diagram.bondGraph && (
        <div class="drawer">
          {component ? (
            <Inspector
              key={component.name}
              model={className}
              path={path.value}
              component={component}
              edit={isOwn(component) ? edit : undefined}
              onOpen={() => open(component)}
              onRenamed={follow}
            />
          ) : connection || probed ? (
            <>
              <div class="row">
                <span class="grow clipped">{pickedKey}</span>
                {edit && removable && <Button label="Delete" icon={Trash2} look="icon small" onClick={remove} />}
              </div>
              <div class="scroll">
                <Readings names={resultsOf(probed).flat()} prefix={prefix} />
              </div>
            </>
          ) : palette ? (
            <Palette
              onAdd={(name) => {
                adding.value = true;
                void edit({ kind: "add", className: name, at: freePlace(diagram) });
              }}
            />
          ) : (
            <p class="empty">
              Click a component for its parameters, or a port or wire to plot it.
              {edit && " Drag from one port to another to connect them."}
            </p>
          )}
        </div>
      )}
    </section>
  );
}

export function DiagramView(): JSX.Element {
  const className = chosenClass.value;
  return className ? (
    <Inside key={className} className={className} />
  ) : (
    <p class="empty">There is no model to draw yet.</p>
  );
}
