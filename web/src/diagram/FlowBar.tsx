// Under a diagram that shows a run: a button to play it, and what the colours mean.

import { Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import { pause, play, playing } from "../simulation/clock.ts";
import { Button } from "../ui/Button.tsx";
import { formatQuantity } from "../units/display.ts";
import { HIGH, LOW, MIDDLE } from "./FlowLines.tsx";
import type { Span } from "./flows.ts";
import { type Living, quantityIn } from "./living.ts";

function Key({ potential, low, high }: Span): JSX.Element {
  const text = (value: number): string =>
    formatQuantity(Math.abs(value) < 1e-4 * (high - low) ? 0 : value, quantityIn(potential), 3).replace(/^-/, "−");
  return (
    <span class="row">
      {text(low)}
      <i role="img" aria-label="to" style={{ background: `linear-gradient(90deg, ${LOW}, ${MIDDLE}, ${HIGH})` }} />
      {text(high)}
    </span>
  );
}

export function FlowBar({ living }: { living: Living }): JSX.Element | null {
  const [scales, animation] = [living.scales.value, living.animation.value];
  if (!scales || !animation || scales.flows.size + animation.variables.length === 0) return null;
  return (
    <div class="row flow-bar">
      <Button
        label={playing.value ? "Pause the diagram" : "Play the diagram"}
        icon={playing.value ? Pause : Play}
        look="icon small"
        onClick={playing.value ? pause : play}
      />
      {[...scales.spans].map(([unit, span]) => span.high > span.low && <Key key={unit} {...span} />)}
    </div>
  );
}
