// Builds a task's checks from the lecturer's solution.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MEASURES } from "../../../wasm-bindings/api/curve-types.ts";
import { isBlank, parseCheck } from "../../../wasm-bindings/teaching/checks.ts";
import { linesOf } from "../../../wasm-bindings/teaching/lesson.ts";
import { fillIn } from "../../../wasm-bindings/teaching/marking.ts";
import type { Task } from "../../../wasm-bindings/teaching/tasks.ts";
import { reasonOf } from "../../../wasm-bindings/teaching/trial.ts";
import { plotted } from "../plots/charts.ts";
import { Button } from "../ui/Button.tsx";
import { notify } from "../ui/Notices.tsx";
import { files, setText } from "../workspace/state.ts";
import { checkTrials } from "./trials.ts";
import { shownLesson } from "./writing.ts";

const BOUNDED = ["overshoot", "rise time", "settling time"];

/** By label, the check of a variable `x` at a time `t`. */
const KINDS = new Map<string, (x: string, t: string) => string>([
  ["whole curve", (x) => `${x} follows ? within 2%`],
  ["value at a time", (x, t) => `${x} at ${t} = ? within 1%`],
  ...MEASURES.map(
    (name) => [name, (x: string) => `${name} of ${x} ${BOUNDED.includes(name) ? "< ?" : "= ? within 1%"}`] as const,
  ),
  ["conservation", (x) => `${x} is conserved within 0.1%`],
]);

async function rewrite(change: (text: string) => string): Promise<void> {
  const lesson = shownLesson.peek();
  if (!lesson) return;
  try {
    const text = await fillIn(
      change(lesson.text),
      files.peek(),
      checkTrials.simulator(() => true),
    );
    if (shownLesson.peek() === lesson) setText(lesson.path, text);
    else notify("The lesson changed while the solution ran. Try again.");
  } catch (error) {
    notify(reasonOf(error), { alert: true });
  }
}

/** `end` is the line of the task's closing fence. */
export function CheckBuilder({ task, end }: { task: Task; end: number }): JSX.Element {
  const [kind, setKind] = useState("whole curve");
  const add = (form: HTMLFormElement): void => {
    const data = new FormData(form);
    const [subject, time, parameters] = ["subject", "time", "with"].map((name) => String(data.get(name) ?? "").trim());
    const check = `${KINDS.get(kind)?.(subject, time)}${parameters && ` with ${parameters}`}`;
    void rewrite((text) => {
      parseCheck(check, false, end);
      const line = `${data.has("hidden") ? "hidden" : "check"}: ${check}`;
      return linesOf(text)
        .toSpliced(end, 0, line)
        .join(text.includes("\r\n") ? "\r\n" : "\n");
    });
  };
  return (
    <form
      class="row wrap builder unprinted"
      onSubmit={(event) => {
        event.preventDefault();
        add(event.currentTarget);
      }}
    >
      <select
        class="field"
        aria-label="Kind of check"
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value)}
      >
        {[...KINDS.keys()].map((label) => (
          <option key={label}>{label}</option>
        ))}
      </select>
      of
      <input
        class="field"
        name="subject"
        aria-label="Variable to check"
        required
        defaultValue={[...plotted.value][0]}
      />
      {kind === "value at a time" && (
        <input class="field" name="time" aria-label="Time to check" placeholder="at, in s" required />
      )}
      with
      <input class="field" name="with" aria-label="Other parameters" placeholder="k = 2, m = 1" />
      <label class="row">
        <input type="checkbox" name="hidden" /> Hidden
      </label>
      <Button label="Add from my solution" look="outlined small" type="submit" />
      {task.checks.some((check) => isBlank(check) && check.kind !== "answer") && (
        <Button label="Fill in each ?" look="outlined small" onClick={() => rewrite((text) => text)} />
      )}
    </form>
  );
}
