import type { JSX } from "preact";
import { widen } from "../engine/range.ts";
import { HEAT_GRADIENT, heatColour } from "../plots/palette.ts";
import { convert } from "../plots/traces.ts";
import { Graph, type Spot } from "../ui/Graph.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Select } from "../ui/Select.tsx";
import { toDisplay, typeset } from "../units/display.ts";
import { formatIn } from "../units/measures.ts";
import { changeStudy } from "../workspace/state.ts";
import { MAX_MAP_POINTS } from "../workspace/studies.ts";
import { Answer } from "./Answer.tsx";
import { BoundFields, Line, MeasurementFields, optionsOf, wholeNumber } from "./fields.tsx";
import type { Answered } from "./inquiry.ts";
import { askedInTab, mapping } from "./questions.ts";
import { inquiry, keep } from "./searching.ts";
import { nameOfMeasurement, presentValue, shownUnit, sliderEnds, tunables, unitOfMeasurement } from "./subjects.ts";

function HeatMap({ question, answer }: Answered<"map">): JSX.Element {
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const { name } = question[axis];
    const unit = shownUnit(name);
    const places = convert(answer[axis], unit);
    const half = (places[1] - places[0]) / 2;
    return {
      name,
      unit,
      places,
      half,
      values: answer[axis],
      slider: toDisplay(presentValue(name), unit),
      cellAt: (place: number): number => Math.round((place - places[0]) / (2 * half)),
      axis: {
        label: typeset(unit.name) ? `${name} (${typeset(unit.name)})` : name,
        values: [places[0] - half, places[places.length - 1] + half],
        tight: true,
      },
    };
  });
  const unit = unitOfMeasurement(question.measurement);
  const name = nameOfMeasurement(question.measurement);
  const [low, high] = widen(answer.values);
  const cellOf = (spot: Spot): { found: { name: string; value: number }[]; text: string } | undefined => {
    const cell = [x.cellAt(spot.x), y.cellAt(spot.y)];
    const found = [x, y].map(({ name, values }, axis) => ({ name, value: values[cell[axis]] }));
    if (found.some(({ value }) => value === undefined)) return undefined;
    const where = found.map(({ name, value }) => `${name} = ${formatIn(value, shownUnit(name))}`).join(", ");
    return { found, text: `${formatIn(answer.values[cell[1] * x.places.length + cell[0]], unit)} at ${where}` };
  };
  const nearest = cellOf({ x: x.slider, y: y.slider });
  return (
    <figure>
      <div class="row map">
        <div class="grow">
          <Graph title={`Map of the ${name}`} height={220} x={x.axis} y={y.axis} readout={(spot) => cellOf(spot)?.text}>
            {(pen, pointed) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the sliders do the same by keyboard
              <g
                shape-rendering="crispEdges"
                onClick={() => {
                  const cell = pointed && cellOf(pointed);
                  if (cell) keep(cell.found);
                }}
              >
                {Array.from(answer.values, (value, cell) => {
                  const [across, up] = [x.places[cell % x.places.length], y.places[Math.floor(cell / x.places.length)]];
                  const [left, top] = [pen.x(across - x.half), pen.y(up + y.half)];
                  return (
                    <rect
                      key={cell}
                      x={left}
                      y={top}
                      width={pen.x(across + x.half) - left}
                      height={pen.y(up - y.half) - top}
                      fill={
                        Number.isNaN(value)
                          ? "transparent"
                          : `rgb(${heatColour((value - low) / (high - low)).join(" ")})`
                      }
                    />
                  );
                })}
                <circle class="here" cx={pen.x(x.slider)} cy={pen.y(y.slider)} r={5} shape-rendering="auto" />
              </g>
            )}
          </Graph>
        </div>
        {low <= high && (
          <div class="heat-scale" style={{ borderImage: `${HEAT_GRADIENT} 1` }}>
            <span>{formatIn(high, unit, 3)}</span>
            <span>{formatIn(low, unit, 3)}</span>
          </div>
        )}
      </div>
      <figcaption class="muted">
        {nearest && `Nearest to the sliders, the ${name} is ${nearest.text}. `}
        Click the map to move them.{answer.values.some(Number.isNaN) && " A blank cell has no value."}
      </figcaption>
    </figure>
  );
}

function AxisLine({ axis, title }: { axis: "x" | "y"; title: string }): JSX.Element {
  const { x, y, [axis]: varied } = mapping.value;
  const other = axis === "x" ? y : x;
  const names = [varied, ...tunables.value].map(({ name }) => name).filter((name) => name !== other.name);
  return (
    <Line title={title}>
      <Select
        label={`Parameter ${title.toLowerCase()}`}
        value={varied.name}
        options={optionsOf(names)}
        onChoose={(name) => changeStudy("map", { x, y, [axis]: { name } })}
      />
      <BoundFields
        varied={varied}
        usual={sliderEnds(varied.name)}
        onChange={(changed) => changeStudy("map", { x, y, [axis]: changed })}
      />
    </Line>
  );
}

export function MapStudy(): JSX.Element {
  const { count, measurement } = mapping.value;
  const found = inquiry.answered("map");
  if (!askedInTab.value) return <p class="muted">A map needs a model with two parameters and a curve.</p>;
  return (
    <>
      <Line title="Measure">
        <MeasurementFields
          of="the map"
          value={measurement}
          onChange={(measurement) => changeStudy("map", { measurement })}
        />
      </Line>
      <AxisLine axis="x" title="Across" />
      <AxisLine axis="y" title="Up" />
      <Line title="Points">
        <NumberField
          label="Points each way"
          value={count}
          check={wholeNumber(2, MAX_MAP_POINTS)}
          onCommit={(count) => changeStudy("map", { count })}
        />
        <span class="muted">each way</span>
      </Line>
      <Answer inquiry={inquiry}>{found && <HeatMap {...found} />}</Answer>
    </>
  );
}
