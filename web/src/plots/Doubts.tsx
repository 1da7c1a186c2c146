import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { stopTime } from "../simulation/clock.ts";
import { doubtsAbout } from "../simulation/confirmation.ts";
import { doubtsExplained, family, result } from "../simulation/state.ts";
import { view } from "../workspace/state.ts";
import type { Chart } from "../workspace/view.ts";
import { labelledPins } from "./comparison.ts";

export const doubts = computed(() =>
  result.value ? doubtsAbout(result.value, [...family.value, ...labelledPins.value]) : [],
);

/** Why some of this chart is shaded or faint. */
export function notesOn({ x }: Chart): string[] {
  if (x) return doubts.value.map(({ why }) => why.replace(/:(?=[^:]*$)/, " (drawn faint):"));
  return doubts.value.filter(({ until }) => until < (view.zoom.value?.[1] ?? stopTime.value)).map(({ why }) => why);
}

export function Doubts({ chart }: { chart: Chart }): JSX.Element | null {
  const notes = notesOn(chart);
  const explains = notes.length > 0;
  useLayoutEffect(() => {
    if (!explains) return;
    doubtsExplained.value++;
    return () => {
      doubtsExplained.value--;
    };
  }, [explains]);
  if (!explains) return null;
  return (
    <div class="doubts" role="note">
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
