import { FileSpreadsheet, Play, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Varied } from "../../../wasm-bindings/api/study-types.ts";
import { startedBy } from "../engine/names.ts";
import { pickFiles } from "../opening/files.ts";
import { reviewTable, tableFaults, tableFiles } from "../plots/overlay.ts";
import { Button } from "../ui/Button.tsx";
import { Disclosure } from "../ui/Disclosure.tsx";
import { groupBy } from "../ui/groups.ts";
import { counted } from "../units/numbers.ts";
import { changeStudy, view } from "../workspace/state.ts";
import { Answer } from "./Answer.tsx";
import { drives, experiments, isIgnored, type MeasuredSignal, measuredSignals } from "./experiments.ts";
import { FitReport } from "./FitReport.tsx";
import { Adder, QuantityField, Unit } from "./fields.tsx";
import { askedInTab, fitted } from "./questions.ts";
import { inquiry } from "./searching.ts";
import { declarationOf, exists, isStart, presentValue, shownUnit, states, tunables } from "./subjects.ts";
import { VaryList } from "./VaryList.tsx";

/** Libraries write "no limit" as a huge bound. */
const HUGE = 1e30;

function declaredBounds(name: string): Omit<Varied, "name"> {
  const { min, max } = declarationOf((isStart(name) && startedBy(name)) || name) ?? {};
  const [low, high] = [min, max].map((bound) => (Math.abs(bound ?? HUGE) < HUGE ? bound : undefined));
  return { low, high };
}

/** The parameters that were different in one experiment. */
function Conditions({ file }: { file: string }): JSX.Element {
  const all = view.studies.value?.fit?.conditions ?? [];
  const own = all.filter((each) => each.file === file && exists(each.name));
  const change = (conditions: typeof all): void => changeStudy("fit", { conditions });
  const taken = [...own, ...fitted.value].map(({ name }) => name);
  const names = [...tunables.value.map(({ name }) => name), ...states.value.map(({ name }) => `${name}.start`)];
  const add = (name: string): void =>
    change([...all, { file, name, value: isStart(name) ? shownUnit(name).offset : presentValue(name) }]);
  return (
    <>
      {own.map((condition) => (
        <div key={condition.name} class="row">
          with <b>{condition.name}</b> =
          <QuantityField
            label={`${condition.name} in ${file}`}
            value={condition.value}
            unit={shownUnit(condition.name)}
            onCommit={(value) =>
              value !== undefined && change(all.map((each) => (each === condition ? { ...each, value } : each)))
            }
          />
          <Unit unit={shownUnit(condition.name)} />
          <Button
            label={`Remove ${condition.name} from ${file}`}
            icon={X}
            look="icon small"
            onClick={() => change(all.filter((each) => each !== condition))}
          />
        </div>
      ))}
      <Adder label={`What differed in ${file}`} names={names.filter((name) => !taken.includes(name))} onAdd={add} />
    </>
  );
}

function SignalTick({ signal }: { signal: MeasuredSignal }): JSX.Element {
  const { file, variable, values } = signal;
  const others =
    view.studies.value?.fit?.ignored?.filter((each) => each.file !== file || each.variable !== variable) ?? [];
  return (
    <label class="row">
      <input
        type="checkbox"
        aria-label={`Use ${variable} of ${file}`}
        checked={!isIgnored(signal)}
        onChange={() => changeStudy("fit", { ignored: isIgnored(signal) ? others : [...others, { file, variable }] })}
      />
      <b>{variable}</b>
      <span class="muted clipped">
        {drives(variable) ? "drives the model" : counted(values.filter(Number.isFinite).length, "point")}, from {file}
      </span>
    </label>
  );
}

function Data(): JSX.Element {
  const byFile = groupBy(measuredSignals.value, ({ file }) => file);
  const hasConditions = (view.studies.value?.fit?.conditions?.length ?? 0) > 0;
  return (
    <fieldset class="stack tight">
      <legend>Measured data</legend>
      {byFile.size === 0 && (
        <p class="muted">Overlay a CSV file, and say which variable each column is compared with.</p>
      )}
      {[...byFile].map(([file, signals]) => (
        <div key={file} class="ticks">
          {signals.map((signal, index) => (
            <SignalTick key={index} signal={signal} />
          ))}
          {tableFaults.value.has(file) && <p class="caution">{tableFaults.value.get(file)}</p>}
          {(byFile.size > 1 || hasConditions) && (
            <Disclosure title={`Parameters of ${file}`} open={hasConditions}>
              <Conditions file={file} />
            </Disclosure>
          )}
        </div>
      ))}
      <div class="row wrap">
        <Button
          label={byFile.size > 0 ? "Add an experiment…" : "Choose a CSV file…"}
          icon={FileSpreadsheet}
          look={byFile.size > 0 ? "small" : "outlined"}
          onClick={() => pickFiles(".csv,.tsv")}
        />
        {tableFiles.value
          .filter(({ path }) => !byFile.has(path))
          .map(({ path }) => (
            <Button key={path} label={`Use ${path}…`} look="small" onClick={() => reviewTable(path)} />
          ))}
      </div>
    </fieldset>
  );
}

export function FitStudy(): JSX.Element {
  const found = inquiry.answered("fit");
  const [hasData, hasTicks] = [experiments.value.length > 0, fitted.value.length > 0];
  return (
    <>
      <Data />
      <VaryList
        vary={fitted.value}
        withStarts
        usual={declaredBounds}
        onChange={(vary) => changeStudy("fit", { vary })}
      />
      {askedInTab.value ? (
        <Answer inquiry={inquiry} found={found?.answer.parameters}>
          {found && <FitReport {...found} />}
        </Answer>
      ) : (
        <div class="row">
          <Button
            label="Fit"
            icon={Play}
            look="primary"
            disabled={!hasData || !hasTicks}
            onClick={() => changeStudy("fit", { asked: true })}
          />
          {hasData && !hasTicks && <span class="muted">Tick what the fit may change.</span>}
        </div>
      )}
    </>
  );
}
