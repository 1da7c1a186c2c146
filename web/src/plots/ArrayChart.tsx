// A vector as a profile, or a matrix as a heat map, at the time shown.
import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { elementCount } from "../engine/names.ts";
import { type Range, widen } from "../engine/range.ts";
import { fetchRange, followArrays } from "../simulation/arrays.ts";
import { versionOf } from "../simulation/result.ts";
import { model, result } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { appearance, dark } from "../ui/preferences.ts";
import { type DisplayUnit, toDisplay, typeset, unitOf, withUnit } from "../units/display.ts";
import { ChartCanvas } from "./canvas.ts";
import { removeChart } from "./charts.ts";
import { curveColour, HEAT_GRADIENT, paintHeat } from "./palette.ts";

/** The colour scale spans this many rows spread over the run, so that it stays put during playback. */
const SAMPLED_ROWS = 12;
/** A huge array gets fewer, down to the first and the last. */
const SAMPLED_VALUES = 2e6;

const finishedRun = computed(() => (result.value?.finished ? versionOf(result.value) : undefined));

interface Frame {
  name: string;
  values: Float64Array;
  range: Range;
  unit: DisplayUnit;
}

function Profile({ values, range, unit, name }: Frame): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<ChartCanvas | undefined>(undefined);
  const look = appearance.value;
  useEffect(() => () => canvas.current?.dispose(), []);
  useEffect(() => {
    if (!element.current) return;
    canvas.current ??= new ChartCanvas(element.current, {});
    const [low, high] = range.map((value) => toDisplay(value, unit));
    const line = { x: values.map((_, index) => index + 1), y: values.map((value) => toDisplay(value, unit)) };
    canvas.current.draw(
      {
        lines: [{ ...line, role: "main", side: "left", colour: curveColour(0, 1, dark.value) }],
        xLabel: "index",
        labels: { left: typeset(unit.name), right: "" },
        ordered: true,
        x: [1, values.length],
        y: [low - (high - low) * 0.06, high + (high - low) * 0.06],
      },
      look,
    );
  });
  return <div ref={element} class="chart-canvas" role="img" aria-label={`Profile of ${name}`} />;
}

function HeatMap({ values, range: [low, high], unit, name, columns }: Frame & { columns: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const rows = Math.floor(values.length / columns);
  const pointed = useSignal<[row: number, column: number] | undefined>();
  const point = (event: PointerEvent): void => {
    const { clientWidth, clientHeight } = event.currentTarget as HTMLElement;
    const cell = (fraction: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(fraction * count)));
    pointed.value = [cell(event.offsetY / clientHeight, rows), cell(event.offsetX / clientWidth, columns)];
  };
  useEffect(() => {
    const image = new ImageData(columns, rows);
    paintHeat(image, values, low, high);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [values, low, high, columns]);
  const write = (value: number): string => withUnit(toDisplay(value, unit), unit);
  const [coldest, hottest] = [low, high].map(write);
  const cell = pointed.value;
  // Cells are square, unless that would leave only a sliver.
  const shape = Math.min(3, Math.max(1 / 3, columns / rows));
  return (
    <div
      class="heat-map"
      style={`--shape: ${shape}`}
      role="img"
      aria-label={`Heat map of ${name}, from ${coldest} to ${hottest}`}
    >
      <canvas
        ref={canvas}
        width={columns}
        height={rows}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={(event) => {
          if (event.pointerType === "mouse") pointed.value = undefined;
        }}
      />
      <div class="heat-scale" style={{ borderImage: `${HEAT_GRADIENT} 1` }}>
        <span>{hottest}</span>
        {cell && cell[0] < rows && cell[1] < columns && (
          <span class="heat-readout">
            [{cell[0] + 1}, {cell[1] + 1}]<strong>{write(values[cell[0] * columns + cell[1]])}</strong>
          </span>
        )}
        <span>{coldest}</span>
      </div>
    </div>
  );
}

export function ArrayChart({ index, name }: { index: number; name: string }): JSX.Element {
  const values = useSignal<Float64Array | undefined>();
  const sampled = useSignal<Range | undefined>();
  const variable = model.value?.byName.get(name);

  useEffect(
    () =>
      followArrays([name], ([array]) => {
        values.value = array;
      }),
    [name],
  );
  useSignalEffect(() => {
    const last = finishedRun.value === undefined ? -1 : (result.peek()?.time.length ?? 0) - 1;
    if (last < 0) return;
    const size = elementCount(model.peek()?.byName.get(name)?.dimensions ?? []);
    const count = Math.max(2, Math.min(SAMPLED_ROWS, Math.floor(SAMPLED_VALUES / size)));
    const rows = Array.from({ length: count }, (_, step) => Math.round((step * last) / (count - 1)));
    void fetchRange(name, [...new Set(rows)]).then((range) => {
      sampled.value = range;
    });
  });

  const unit = unitOf(variable ?? { unit: "" });
  const frame = values.value?.length
    ? { name, unit, values: values.value, range: widen(values.value, sampled.value) }
    : undefined;
  const columns = variable?.dimensions[1];
  return (
    <>
      <figcaption>
        <h2>{name}</h2>
        <span class="muted grow clipped">{variable ? variable.description : "The model has no such array."}</span>
        <Button label={`Remove the view of ${name}`} icon={X} look="icon small" onClick={() => removeChart(index)} />
      </figcaption>
      {frame &&
        variable &&
        (columns && frame.values.length >= columns ? <HeatMap {...frame} columns={columns} /> : <Profile {...frame} />)}
    </>
  );
}
