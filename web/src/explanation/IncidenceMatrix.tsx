import { ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../assistant/useAnswer.ts";
import type { Overview } from "../engine/explained.ts";
import { Button } from "../ui/Button.tsx";
import { Slider } from "../ui/Slider.tsx";
import { counted } from "../units/numbers.ts";
import { excerpt } from "./explain.ts";
import { Equation, Names } from "./items.tsx";

/** Entries are drawn at least this part of the side, so that those of a large matrix stay visible. */
const SMALLEST_ENTRY = 1 / 220;
/** Up to this many rows in view are labelled, and zooming stops there. */
const LABELLED_ROWS = 24;

function positionsIn(order: number[]): number[] {
  const positions = new Array<number>(order.length);
  for (const [position, index] of order.entries()) positions[index] = position;
  return positions;
}

const square = (x: number, y: number, side: number): string => `M${x} ${y}h${side}v${side}h${-side}z`;

interface MatrixProps {
  title: string;
  overview: Overview;
  rowOrder: number[];
  columnOrder: number[];
  /** Where each algebraic loop begins, and its size. */
  loops?: number[][];
  /** How many rows are shown, and one of them to put in the middle. */
  span: number;
  middle: number;
  chosen: number;
  choose: (row: number) => void;
}

function Matrix(props: MatrixProps): JSX.Element {
  const { title, overview, rowOrder, columnOrder, loops, span, middle, chosen, choose } = props;
  const { rows } = overview.incidence;
  const [x, y] = useMemo(() => [positionsIn(columnOrder), positionsIn(rowOrder)], [rowOrder, columnOrder]);
  const [left, top] = [x, y].map((at) => Math.max(0, Math.min(rows.length - span, at[middle] - (span >> 1))));
  const side = Math.max(0.84, Math.round(span * SMALLEST_ENTRY));
  const entries = useMemo(() => {
    const shown = rowOrder.slice(top, top + span);
    const cell = (row: number, column: number): string => square(x[column], y[row], side);
    return (
      <svg viewBox={`${left - 0.08} ${top - 0.08} ${span} ${span}`} role="img" aria-label={title}>
        <path class="loops" d={loops?.map(([at, size]) => square(at - 0.08, at - 0.08, size)).join("")} />
        <path class="entries" d={shown.flatMap((row) => rows[row].map((column) => cell(row, column))).join("")} />
        <path class="matched" d={shown.map((row) => (rows[row].includes(row) ? cell(row, row) : "")).join("")} />
      </svg>
    );
  }, [rows, x, y, left, top, span]);
  const point = (event: PointerEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    choose(rowOrder[top + Math.floor(((event.clientY - box.top) / box.height) * span)] ?? chosen);
  };
  const percent = (count: number): string => `${(100 * count) / span}%`;
  return (
    <figure class={span <= LABELLED_ROWS ? "labelled" : undefined} style={`--span: ${span}`}>
      <figcaption class="muted">{title}</figcaption>
      {span <= LABELLED_ROWS && (
        <>
          <ul class="column-labels" aria-label="Unknowns">
            {columnOrder.slice(left, left + span).map((column) => (
              <li key={column} class="clipped" title={overview.unknowns[column]}>
                {overview.unknowns[column]}
              </li>
            ))}
          </ul>
          <ul class="row-labels" aria-label="Equations">
            {rowOrder.slice(top, top + span).map((row) => (
              <li key={row} class={`clipped ${overview.rows[row].kind}`} onPointerEnter={() => choose(row)}>
                {overview.rows[row].text}
              </li>
            ))}
          </ul>
        </>
      )}
      <div class="matrix" onPointerMove={point} onPointerDown={point}>
        {entries}
        <i style={{ top: percent(y[chosen] - top), height: percent(1), width: "100%" }} />
        <i style={{ left: percent(x[chosen] - left), width: percent(1), height: "100%" }} />
      </div>
    </figure>
  );
}

/** Accounts for the difference between the rows and the equations that the model was said to have. */
function tally({ rows, counts }: Overview): string {
  const count = (wanted: string): number => rows.filter(({ kind }) => kind === wanted).length;
  const [derived, chosen, ticks] = ["derivative", "choice", "generated"].map(count);
  const parts = [
    `${(rows.length - derived - chosen - ticks).toLocaleString("en")} from the model`,
    derived > 0 && `${derived.toLocaleString("en")} made by differentiating`,
    chosen > 0 && `${counted(chosen, "choice")} of a state`,
    ticks > 0 && `${ticks} for clocks`,
  ];
  const removed =
    counts.aliases > 0 ? ` Those of ${counted(counts.aliases, "removed variable")} are under Aliases.` : "";
  return `${counted(rows.length, "row")}: ${parts.filter(Boolean).join(", ")}.${removed}`;
}

export function IncidenceMatrix({ overview }: { overview: Overview }): JSX.Element {
  const { rows, writtenRows, writtenColumns } = overview.incidence;
  const [pointed, choose] = useState(0);
  const [zoom, setZoom] = useState({ level: 0, middle: 0 });
  const last = rows.length - 1;
  const chosen = Math.min(pointed, last);
  const { value: equation } = useAnswer(() => excerpt(overview, "rows", "", chosen, 1), [chosen, overview]);
  const { inOrder, loops } = useMemo(() => {
    let end = 0;
    const starts = overview.blocks.map(({ size }) => {
      end += size;
      return [end - size, size];
    });
    return { inOrder: rows.map((_, row) => row), loops: starts.filter(([, size]) => size > 1) };
  }, [overview]);
  if (rows.length === 0) return <p class="muted">No equations are left to sort.</p>;

  const span = Math.ceil(rows.length / 2 ** zoom.level);
  const shared = { overview, span, middle: Math.min(zoom.middle, last), chosen, choose };
  const magnify = (by: number) => (): void => setZoom({ level: zoom.level + by, middle: chosen });
  const [first, size] = loops.find(([at, length]) => chosen >= at && chosen < at + length) ?? [chosen, 1];
  const needs = rows[chosen].filter((column) => column < first).map((column) => overview.unknowns[column]);
  return (
    <>
      <p>{tally(overview)}</p>
      <ul class="row wrap matrix-key" aria-label="Key">
        <li class="matched">the unknown that the equation gives</li>
        <li class="entries">another that it holds</li>
        {loops.length > 0 && <li class="loops">solved together</li>}
      </ul>
      <div class={span <= LABELLED_ROWS ? "incidence labelled" : "incidence"}>
        <Matrix title="As written" rowOrder={writtenRows} columnOrder={writtenColumns} {...shared} />
        <Matrix title="Block lower triangular" rowOrder={inOrder} columnOrder={inOrder} loops={loops} {...shared} />
      </div>
      <div class="row">
        <Slider
          aria-label="Equation of the sequence"
          min={1}
          max={rows.length}
          value={chosen + 1}
          onSlide={(row) => {
            choose(row - 1);
            setZoom({ ...zoom, middle: row - 1 });
          }}
        />
        <Button label="Zoom in" icon={ZoomIn} look="icon small" disabled={span <= LABELLED_ROWS} onClick={magnify(1)} />
        <Button label="Zoom out" icon={ZoomOut} look="icon small" disabled={zoom.level === 0} onClick={magnify(-1)} />
      </div>
      <div class="explained-group">
        <p>
          Row {chosen + 1} of {rows.length} {size > 1 ? "is in the loop that gives" : "gives"}{" "}
          <Names names={overview.unknowns.slice(first, first + size)} />
          {needs.length > 0 && (
            <>
              , and needs <Names names={needs} />
            </>
          )}
          .
        </p>
        {equation?.items[0] && <Equation equation={equation.items[0]} />}
      </div>
    </>
  );
}
