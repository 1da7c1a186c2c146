// The modes that the main run entered, and the choice of the one whose equations are shown.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Modes, RunMode } from "../../../wasm-bindings/api/explanation-types.ts";
import type { Diagnostic } from "../../../wasm-bindings/api/types.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import type { Overview } from "../engine/explained.ts";
import { versionOf } from "../simulation/result.ts";
import { isContact, model, result, simulator } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { counted } from "../units/numbers.ts";
import { SourceLink } from "../workspace/SourceLink.tsx";
import { opened, view } from "../workspace/state.ts";
import { explainMode } from "./explain.ts";
import { TimeLink } from "./items.tsx";
import { LongList } from "./lists.tsx";

export interface RunModes extends Modes {
  id: number;
  version: string;
  /** The notes on sliding and rest. */
  contacts: Diagnostic[];
  /** It has no overview if its equations could not be sorted. */
  chosen?: { mode: RunMode; overview?: Overview; error?: string };
}

/** The switches' positions, which mean the same in the next run; empty for the model as written. */
const choice = signal("");
opened.subscribe(() => {
  choice.value = "";
});
const keyOf = ({ positions }: RunMode): string => positions.map(Number).join("");

/** Undefined until a run of the compiled model has all its rows. */
export function useRunModes(): RunModes | undefined {
  const run = result.value?.finished && result.value.model === model.value ? result.value : undefined;
  const version = run && versionOf(run);
  const { value: modes } = useAnswer(
    async () => run && { ...(await simulator.call("modes", run.id)), id: run.id, version: versionOf(run) },
    [version],
  );
  const mode = modes?.modes.find((each) => keyOf(each) === choice.value);
  const { value: overview, error } = useAnswer(async () => modes && mode && explainMode(modes.id, mode), [mode]);
  const contacts = run?.diagnostics.filter(isContact) ?? [];
  return modes && { ...modes, contacts, chosen: mode && { mode, overview, error } };
}

function ModeFacts({ mode: { firstEntered, entries, states, stateCount } }: { mode: RunMode }): JSX.Element {
  const more = stateCount - states.length;
  return (
    <p class="muted">
      First entered at <TimeLink time={firstEntered} />
      {entries > 1 && `, and ${counted(entries, "time")} in all`}. It has{" "}
      {stateCount > 0 ? counted(stateCount, "state") : "no states"}
      {states.length > 0 && ": "}
      <code>{states.join(", ")}</code>
      {more > 0 && states.length > 0 && ` and ${more} more`}.
    </p>
  );
}

export function ModeChoice({ run: { modes, chosen } }: { run: RunModes }): JSX.Element {
  return (
    <div class="mode-choice">
      <label class="row">
        Mode
        <select
          class="field"
          value={chosen ? keyOf(chosen.mode) : ""}
          onChange={(event) => {
            choice.value = event.currentTarget.value;
          }}
        >
          <option value="">As written, with every branch</option>
          {modes.map((mode, index) => (
            <option key={keyOf(mode)} value={keyOf(mode)}>
              {index + 1}: {mode.description}
            </option>
          ))}
        </select>
      </label>
      {chosen && <ModeFacts mode={chosen.mode} />}
      {chosen?.error && <p role="alert">This mode cannot be shown, so the model is shown as written: {chosen.error}</p>}
    </div>
  );
}

export function ModeList({ run: { modes, modeCount, contacts } }: { run: RunModes }): JSX.Element {
  const showMode = (mode: RunMode): JSX.Element => (
    <div class="explained-group">
      <h3>
        Mode {modes.indexOf(mode) + 1} <span class="muted">while {mode.description}</span>
      </h3>
      <ModeFacts mode={mode} />
      <Button
        label={`Show the equations of mode ${modes.indexOf(mode) + 1}`}
        look="small outlined"
        onClick={() => {
          choice.value = keyOf(mode);
          view.explained.value = "flat";
        }}
      >
        Show the equations
      </Button>
    </div>
  );
  const showContact = ({ code, message, notes, range }: Diagnostic): JSX.Element => (
    <div class="explained-group">
      <h3>
        {code === "sliding" ? "Sliding" : "Rest"} <SourceLink range={range} />
      </h3>
      <p class="sentence">{message}.</p>
      {notes[0] && <p class="sentence muted">{notes[0].message}.</p>}
    </div>
  );
  return (
    <>
      {modeCount > 0 && (
        <p>
          Switches change which equations hold, so each position of theirs is sorted on its own. The run entered{" "}
          {counted(modeCount, "mode")}
          {modeCount > modes.length && `, of which these are the first ${modes.length}`}.
        </p>
      )}
      {modeCount > 0 && <LongList items={modes} show={showMode} />}
      {contacts.length > 0 && <LongList items={contacts} show={showContact} />}
    </>
  );
}
