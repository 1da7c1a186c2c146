import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { handoutOf } from "../../../wasm-bindings/teaching/handout.ts";
import { markModels } from "../../../wasm-bindings/teaching/marking.ts";
import { type Task, tasksOf } from "../../../wasm-bindings/teaching/tasks.ts";
import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { ShareDialog } from "../sharing/ShareDialog.tsx";
import { sharedWorkspace } from "../sharing/shared.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog, showDialog } from "../ui/Dialog.tsx";
import { counted } from "../units/numbers.ts";
import { Parcel } from "./Parcel.tsx";
import { checkTrials, useWork } from "./trials.ts";
import "./notes.css";

interface Prepared {
  whole: Workspace;
  handout: Workspace;
  tasks: Task[];
  /** The titles of the tasks that the students' copy already solves. */
  solved: string[];
  /** Why the lecturer's own models lose points. */
  unsolved: string[];
}

async function prepare(wanted: () => boolean): Promise<Prepared> {
  const whole = sharedWorkspace();
  const [handout, tasks] = [handoutOf(whole), tasksOf(whole.files)];
  const simulate = checkTrials.simulator(wanted);
  const assignment = { tasks, files: whole.files };
  const { solved } = await markModels(assignment, handout.files, simulate);
  const { reasons } = await markModels(assignment, whole.files, simulate);
  return { whole, handout, tasks, solved, unsolved: reasons };
}

function Contents({ whole, handout, tasks }: Prepared): JSX.Element {
  const checks = tasks.flatMap((task) => task.checks);
  const shown = checks.filter(({ hidden }) => !hidden);
  const left = whole.files.filter(({ path }) => !handout.files.some((file) => file.path === path));
  return (
    <>
      <p>
        It holds {counted(shown.length, "check")} whose numbers students can read
        {shown.some(({ kind }) => kind === "answer") && ", the answer to a typed question among them"}. It leaves out{" "}
        {counted(checks.length - shown.length, "hidden check")}, all that is marked as the solution,
        {left.map(({ path }) => ` ${path},`)} and your sliders and pinned runs. These are its files, as students get
        them:
      </p>
      <div class="handout-files">
        {handout.files.map(({ path, text }) => (
          <details key={path}>
            <summary>{path}</summary>
            <pre>{text || "Not text"}</pre>
          </details>
        ))}
      </div>
    </>
  );
}

export function Handout(): JSX.Element {
  const { value, error } = useWork(prepare, []);
  const [insists, setInsists] = useState(false);
  const leaks = value && value.solved.length > 0 && !insists;
  return (
    <Dialog title="The students' copy">
      {error && <p class="fault">{error}</p>}
      {!value && !error && <p class="muted">Checking your solution and the students' start…</p>}
      {leaks && (
        <>
          <p class="fault">
            This copy already solves {value.solved.join(", ")}, so it may hold your solution. Put the lines{" "}
            <code>{"// begin solution"}</code> and <code>{"// end solution"}</code> around what students are to write.
          </p>
          <div>
            <Button label="Give it out as it is" look="outlined" onClick={() => setInsists(true)} />
          </div>
        </>
      )}
      {value && !leaks && <Parcel workspace={value.handout} />}
      {value && value.unsolved.length > 0 && (
        <details>
          <summary class="fault">Your own models miss {counted(value.unsolved.length, "task")}</summary>
          {value.unsolved.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </details>
      )}
      {value && <Contents {...value} />}
      <div>
        <Button label="Share everything, with the solution…" look="small" onClick={() => showDialog(<ShareDialog />)} />
      </div>
    </Dialog>
  );
}
