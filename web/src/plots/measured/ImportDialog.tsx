import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { widen } from "../../engine/range.ts";
import { Button } from "../../ui/Button.tsx";
import { closeDialog, Dialog } from "../../ui/Dialog.tsx";
import { counted, formatNumber } from "../../units/numbers.ts";
import type { Curve } from "../../workspace/view.ts";
import {
  type Answer,
  type Choice,
  certainUnit,
  isOpen,
  type Lookup,
  propose,
  timesOf,
  toCurves,
  unitChoices,
} from "./reading.ts";
import { type Column, type DecimalMark, numbersOf, type Table } from "./table.ts";
import "./import.css";

const PREVIEWED_ROWS = 3;

export interface ImportProps {
  file: string;
  table: Table;
  lookup: Lookup;
  /** The variables that the charts show. */
  plotted: string[];
  onPlot: (curves: Curve[]) => void;
}

interface SelectProps {
  label: string;
  question: string;
  value: string | undefined;
  choices: Choice[];
  onChoose: (id: string) => void;
}

function Select({ label, question, value, choices, onChoose }: SelectProps): JSX.Element {
  return (
    <select
      class={value === undefined ? "field unanswered" : "field"}
      aria-label={label}
      value={choices.findIndex(({ id }) => id === value)}
      onChange={({ currentTarget }) => onChoose(choices[Number(currentTarget.value)].id)}
    >
      {value === undefined && (
        <option value={-1} disabled>
          {question}
        </option>
      )}
      {choices.map((choice, index) => (
        <option key={choice.id} value={index}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

function usesOf(column: Column, twins: string[]): Choice[] {
  const ofNumbers = [
    ...twins.map((twin) => ({ id: `beside ${twin}`, label: `Compare with ${twin}` })),
    { id: "alone", label: "Plot by itself" },
  ];
  return [
    { id: "time", label: "Time" },
    ...(column.kind === "numbers" ? ofNumbers : []),
    { id: "unused", label: "Leave out" },
  ];
}

/** What the column comes to as it is read now, or why it cannot be read. */
function verdictOn(table: Table, column: Column, answer: Answer, decimal?: DecimalMark): string | Error {
  if (answer.use === "unused" || isOpen(answer) || !decimal) return "";
  try {
    const isTime = answer.use === "time";
    const values = isTime ? timesOf(table, column, answer.unit ?? "", decimal) : numbersOf(table, column, decimal);
    const [low, high] = widen(values).map((value) => formatNumber(value, 6));
    const gaps = values.filter(Number.isNaN).length;
    const rest = gaps > 0 ? `, leaving out ${counted(gaps, "row")} with no ${isTime ? "time" : "value"}` : "";
    return `Read as ${low} to ${high}${isTime ? " s" : ""}${rest}`;
  } catch (error) {
    return error as Error;
  }
}

/** Shows how each column of a file is read, and plots nothing until every question is answered. */
export function ImportDialog({ file, table, lookup, plotted, onPlot }: ImportProps): JSX.Element {
  const proposed = useMemo(() => propose(table, lookup), [table]);
  const [answers, setAnswers] = useState(proposed);
  const [decimal, setDecimal] = useState(table.decimal);
  const verdicts = table.columns.map((column, index) => verdictOn(table, column, answers[index], decimal));
  const has = (...uses: Answer["use"][]): boolean => answers.some(({ use }) => uses.includes(use));
  const questions = answers.filter(isOpen).length + Number(!decimal);
  const obstacle =
    (questions > 0 && `The file leaves ${counted(questions, "question")} open.`) ||
    (!has("time") && "Choose a column as the time.") ||
    (!has("beside", "alone") && "Choose a column to plot.") ||
    (verdicts.some((verdict) => verdict instanceof Error) && "Mend the file, or leave that column out.");

  const row = (column: Column, index: number): JSX.Element => {
    const [answer, verdict] = [answers[index], verdicts[index]];
    const change = (next: Answer): void => setAnswers(answers.with(index, next));
    const chooseUse = (id: string): void => {
      const next: Answer = id.startsWith("beside ")
        ? { use: "beside", twin: id.slice(7) }
        : { use: id as Answer["use"] };
      change({ ...next, unit: certainUnit(column, next, lookup) });
    };
    const cells = column.cells.slice(0, PREVIEWED_ROWS).map((cell) => cell || "–");
    return (
      <li key={column.heading}>
        <div>
          <b>{column.heading}</b>
          <p class="muted clipped">{[...cells, ...(column.cells.length > cells.length ? ["…"] : [])].join("  |  ")}</p>
        </div>
        {column.kind === "text" ? (
          <p class="muted">Text, left out</p>
        ) : (
          <Select
            label={`Use of ${column.name}`}
            question="What is it?"
            value={answer.use === "beside" ? `beside ${answer.twin}` : answer.use}
            choices={usesOf(column, [...new Set([proposed[index].twin ?? [], plotted].flat())])}
            onChoose={chooseUse}
          />
        )}
        {answer.use && answer.use !== "unused" && (
          <Select
            label={`Unit of ${column.name}`}
            question={column.kind === "clock" ? "Which form?" : "Which unit?"}
            value={answer.unit}
            choices={unitChoices(column, answer, lookup)}
            onChoose={(unit) => change({ ...answer, unit })}
          />
        )}
        {verdict instanceof Error ? (
          <p class="verdict" role="alert">
            {verdict.message}
          </p>
        ) : (
          <p class="verdict muted">{verdict}</p>
        )}
      </li>
    );
  };

  const numberAs = (mark: DecimalMark): Choice => ({
    id: mark,
    label: table.doubt?.includes(mark)
      ? `${Number(table.doubt.replace("−", "-").replace(",", "."))} (with decimals)`
      : `${table.doubt?.replace(/[.,]/, "")} (thousands)`,
  });
  return (
    <Dialog title="Measured data">
      <p class="muted">
        {file} has {counted(table.lines.length, "row")}.
      </p>
      {table.doubt && (
        <div class="row">
          <span class="grow">The number {table.doubt} means</span>
          <Select
            label="Decimal mark"
            question="Which?"
            value={decimal}
            choices={[numberAs(","), numberAs(".")]}
            onChoose={(mark) => setDecimal(mark as DecimalMark)}
          />
        </div>
      )}
      <ul class="import-columns" aria-label="Columns">
        {table.columns.map(row)}
      </ul>
      <div class="row">
        <p class="grow muted" aria-live="polite">
          {obstacle}
        </p>
        <Button label="Cancel" look="outlined" onClick={closeDialog} />
        <Button
          label="Plot"
          look="primary"
          disabled={!!obstacle}
          onClick={() => {
            onPlot(toCurves(table, answers, decimal ?? ".", file));
            closeDialog();
          }}
        />
      </div>
    </Dialog>
  );
}
