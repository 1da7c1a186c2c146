// The time bar of a live run.
import { computed } from "@preact/signals";
import { Activity, RotateCcw, StepForward } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { quantityOf } from "../engine/names.ts";
import { charts } from "../plots/charts.ts";
import { PlayButton, readout, SpeedMenu } from "../simulation/TimeBar.tsx";
import { useWatch } from "../simulation/watching.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField, positive } from "../ui/NumberField.tsx";
import { Popover } from "../ui/Popover.tsx";
import { Slider } from "../ui/Slider.tsx";
import { fromDisplay, toDisplay, typeset, unitOf } from "../units/display.ts";
import { formatNumber } from "../units/numbers.ts";
import { view } from "../workspace/state.ts";
import type { Scope } from "../workspace/view.ts";
import type { Session } from "./session.ts";
import { session } from "./start.ts";
import "./live.css";

interface Props {
  live: Session;
}

const WAYS_ON = "Rewind, start again, or end Live to keep it";

const remark = computed((): string => {
  const live = session.value;
  if (!live) return "";
  if (live.rewound.value !== undefined) return "Play goes on from here, in place of what came later";
  if (live.status.value === "failed") return `The run failed\n${WAYS_ON}`;
  if (live.status.value === "done") {
    const said = live.diagnostics.value.findLast(({ code }) => code === "terminated")?.message;
    return `${said?.replace(/^the model ended the run at time [^:]*: /, "") || "The model ended the run"}\n${WAYS_ON}`;
  }
  if (live.slowed.value !== undefined) {
    return `Slowed to ${formatNumber(100 * live.slowed.value, 2)} %: the model cannot keep up`;
  }
  if (!live.waiting.value) return "";
  return live.controls.value.length > 0 ? "Press Play, or work a control" : "Press Play";
});

/** Its right end is the present. */
function RewindSlider({ live }: Props): JSX.Element {
  const [marks, rewound] = [live.marks.value, live.rewound.value];
  const earlier = marks.filter((mark) => mark < live.time.value);
  return (
    <Slider
      aria-label="Rewind"
      aria-valuetext={rewound === undefined ? "Now" : readout}
      max={Math.max(1, earlier.length)}
      value={rewound === undefined ? Math.max(1, earlier.length) : earlier.indexOf(rewound)}
      onSlide={(index) => live.rewind(earlier[index])}
    />
  );
}

function ScopeForm({ live }: Props): JSX.Element {
  const { width, trigger, level } = view.scope.value ?? {};
  const { byName } = live.take.value.model;
  const plotted = charts.value.flatMap(({ curves }) => curves.flatMap(({ name, file }) => (file ? [] : name)));
  const unit = unitOf(quantityOf(trigger ?? "", byName) ?? { unit: "" });
  const change = (fields: Scope): void => {
    view.scope.value = { ...view.scope.value, ...fields };
  };
  return (
    <div class="form">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: NumberField is an input */}
      <label>
        <span class="muted">Time shown (s)</span>
        <NumberField
          label="Time shown"
          value={width ?? live.span.value}
          check={positive}
          onCommit={(seconds) => change({ width: seconds })}
        />
      </label>
      <label>
        <span class="muted">Trigger</span>
        <select
          class="field"
          aria-label="Trigger"
          value={trigger ?? ""}
          onChange={(event) => change({ trigger: event.currentTarget.value || undefined, level: undefined })}
        >
          <option value="">None: scroll</option>
          {[...new Set([...plotted, ...(trigger ? [trigger] : [])])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {trigger && (
        // biome-ignore lint/a11y/noLabelWithoutControl: NumberField is an input
        <label>
          <span class="muted">Rising through{typeset(unit.name) && ` (${typeset(unit.name)})`}</span>
          <NumberField
            label="Trigger level"
            value={level === undefined ? undefined : toDisplay(level, unit)}
            placeholder="its middle"
            onCommit={(shown) => change({ level: shown === undefined ? undefined : fromDisplay(shown, unit) })}
          />
        </label>
      )}
    </div>
  );
}

export function LiveBar({ children }: { children?: ComponentChildren }): JSX.Element | null {
  const live = session.value;
  const bar = useRef<HTMLElement>(null);
  const trigger = view.scope.value?.trigger;
  useWatch("trigger", trigger ? [trigger] : []);
  // Space is to pause, and must not press the button that led here.
  useEffect(() => {
    if (document.activeElement?.matches(".button")) bar.current?.querySelector("button")?.focus();
  }, []);
  if (!live) return null;
  return (
    <section ref={bar} class="panel time-bar live-bar" aria-label="Live">
      <p class="live-remark" role="status">
        {remark}
      </p>
      <PlayButton />
      <Button label="Single step" icon={StepForward} look="icon" onClick={() => live.step()} />
      <Button label="Start again" icon={RotateCcw} look="icon" onClick={() => live.restart()} />
      <RewindSlider live={live} />
      <span class="clock">{readout}</span>
      <SpeedMenu realTime={1 / live.baseRate.value} />
      <Popover label="Time shown and trigger" icon={Activity} look={trigger ? "icon changed" : "icon"}>
        <ScopeForm live={live} />
      </Popover>
      {children}
    </section>
  );
}
