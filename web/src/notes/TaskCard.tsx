import { CircleCheck, CircleDashed, CircleX } from "lucide-preact";
import type { JSX } from "preact";
import { faultOfAnswer, type Verdict } from "../../../wasm-bindings/teaching/judge.ts";
import type { Block } from "../../../wasm-bindings/teaching/lesson.ts";
import { verdictsOf } from "../../../wasm-bindings/teaching/marking.ts";
import {
  ANSWERS,
  answersFile,
  answersIn,
  answersText,
  parseTask,
  type Task,
} from "../../../wasm-bindings/teaching/tasks.ts";
import { widen } from "../engine/range.ts";
import { Graph, type Pen } from "../ui/Graph.tsx";
import { counted } from "../units/numbers.ts";
import { files, overrides, setText } from "../workspace/state.ts";
import { CheckBuilder } from "./CheckBuilder.tsx";
import { Prose } from "./Prose.tsx";
import type { Setup } from "./setups.ts";
import { checkTrials, settledSources, useWork } from "./trials.ts";
import { writing } from "./writing.ts";

/** The student's curve, and the band that it should keep to. */
function Miss({ verdict: { check, curve, band = [], leaves } }: { verdict: Verdict }): JSX.Element | null {
  if (!curve || check.kind === "answer") return null;
  const outline = (pen: Pen): string => {
    const gates = [...band, ...band.toReversed()];
    const sides = gates.map(({ low, high }, index) => (index < band.length ? low : high));
    return `${pen.path(
      gates.map(({ time }) => time),
      sides,
    )}Z`;
  };
  const [from, to] = widen(curve.time);
  return (
    <div class="miss">
      <Graph
        title={`Your ${check.subject}${band.length > 0 ? ", and the band that it should keep to" : ""}`}
        x={{ label: "time (s)", values: [from, to] }}
        y={{ label: check.subject, values: [...widen(curve.values), ...band.flatMap(({ low, high }) => [low, high])] }}
        height={110}
      >
        {(pen) => (
          <>
            {band.length > 0 && <path class={band.length > 1 ? "band" : "band gate"} d={outline(pen)} />}
            <path class="curve" d={pen.path([...curve.time], [...curve.values])} />
            {leaves !== undefined && band.length > 1 && <path class="mark thin" d={`M${pen.x(leaves)} 0V110`} />}
          </>
        )}
      </Graph>
    </div>
  );
}

function keepAnswer(title: string, typed: string): void {
  const text = answersText(answersIn(files.value).set(title, typed));
  const file = answersFile(files.value);
  if (file) setText(file.path, text);
  else files.value = [...files.value, { path: ANSWERS, text }];
}

function useVerdicts(task: Task, written: string, typed: string): { value?: Verdict[]; stale: boolean } {
  const judge = async (wanted: () => boolean): Promise<Verdict[]> => {
    const own = [...settledSources.peek(), { path: ANSWERS, text: answersText(new Map([[task.title, typed]])) }];
    const verdicts = [];
    for await (const verdict of verdictsOf(task, own, own, checkTrials.simulator(wanted))) verdicts.push(verdict);
    if (!wanted()) throw new Error("The task has changed.");
    return verdicts;
  };
  return useWork(judge, [written, typed], task.faults.length === 0);
}

export function TaskCard({ block, setup }: { block: Block; setup: Setup }): JSX.Element {
  const task = parseTask(block);
  const { title, points, checks, hints, ask, faults, withheld } = task;
  const typed = answersIn(files.value).get(title) ?? "";
  const { value, stale } = useVerdicts(task, block.lines.join("\n"), typed);
  const verdicts = faults.length === 0 && value?.length === checks.length ? value : [];
  const met = verdicts.length > 0 && verdicts.every(({ miss }) => !miss);
  const drawn = verdicts.find(({ curve }) => curve);
  const state = stale ? "checking" : met ? "met" : "open";
  return (
    <section class="task" aria-label={title} data-state={state}>
      <header class="row">
        <b class="grow">{title}</b>
        <span class="muted">{counted(points, "point")}</span>
      </header>
      {ask && (
        <label class="row wrap">
          {ask}
          <input
            class="field"
            defaultValue={typed}
            onChange={(event) => keepAnswer(title, event.currentTarget.value)}
          />
        </label>
      )}
      {typed && !checks.some(({ kind }) => kind === "answer") && <p class="why">{faultOfAnswer(typed)}</p>}
      <ul>
        {checks.map(({ kind, text, hidden }, index) => {
          const { miss } = verdicts[index] ?? {};
          const waits = !verdicts[index] || (kind === "answer" && typed === "");
          const [Icon, word] = waits ? [CircleDashed, "Open"] : miss ? [CircleX, "Missed"] : [CircleCheck, "Met"];
          const repeats = miss === verdicts[index - 1]?.miss;
          return (
            <li key={index} data-verdict={word}>
              <Icon role="img" aria-label={word} />
              <div class="grow">
                {kind === "answer" && !writing.value ? "Your answer" : <code>{text}</code>}
                {hidden && <span class="muted"> hidden from students</span>}
                {miss && !waits && !repeats && <p class="why">{miss}</p>}
                {drawn && drawn === verdicts[index] && <Miss verdict={drawn} />}
              </div>
            </li>
          );
        })}
      </ul>
      {withheld > 0 && <p class="muted">Marking adds {counted(withheld, "hidden check")}.</p>}
      {task.model && Object.keys(overrides.value).length > 0 && (
        <p class="muted">Checks read the text. A slider counts once you press Write into the code.</p>
      )}
      {faults.map((fault) => (
        <p key={fault} class="fault">
          {fault}
        </p>
      ))}
      {hints.map((hint, index) => (
        <details key={index} class="unprinted">
          <summary>{hints.length > 1 ? `Hint ${index + 1}` : "Hint"}</summary>
          <Prose text={hint} setup={setup} />
        </details>
      ))}
      {writing.value && <CheckBuilder task={task} end={block.line + block.lines.length - 1} />}
    </section>
  );
}
