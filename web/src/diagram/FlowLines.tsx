// What flows in the wires: dots while time passes, and arrowheads while it stands still.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Stretch } from "../../../wasm-bindings/api/animation-types.ts";
import type { Point } from "../../../wasm-bindings/api/editor-types.ts";
import type { Living } from "./living.ts";

/** In the diagram's units, as diagram.css spaces the dots. */
const SPACING = 7;
/** Of the strongest flow, in those units per second. */
const FASTEST = 30;
const SHORTEST_WITH_ARROW = 3;

export const LOW = "#3b8fe8";
export const MIDDLE = "#cfcdc8";
export const HIGH = "#f0682f";

function colourOf(level: number): string {
  if (Number.isNaN(level)) return "none";
  const share = Math.round(Math.abs(level - 0.5) * 200);
  return `color-mix(in oklab, ${level < 0.5 ? LOW : HIGH} ${share}%, ${MIDDLE})`;
}

/** The middle of the longest segment. */
function arrowPlace(points: Point[]): string | undefined {
  const segments = points.slice(1).map(([x, y], k) => ({ x, y, dx: x - points[k][0], dy: y - points[k][1] }));
  const { x, y, dx, dy } = segments.reduce((a, b) => (Math.hypot(b.dx, b.dy) > Math.hypot(a.dx, a.dy) ? b : a));
  if (Math.hypot(dx, dy) < SHORTEST_WITH_ARROW) return undefined;
  return `translate(${x - dx / 2} ${dy / 2 - y}) rotate(${(-Math.atan2(dy, dx) * 180) / Math.PI})`;
}

const pointsOf = ({ points }: Stretch): string => points.map(([x, y]) => `${x},${-y}`).join(" ");

function elementsIn(group: SVGGElement | null, selector: string): SVGElement[] {
  return [...(group?.querySelectorAll<SVGElement>(selector) ?? [])];
}

/** It lies under the wires. */
export function Potentials({ living }: { living: Living }): JSX.Element {
  const group = useRef<SVGGElement>(null);
  const stretches = living.animation.value?.stretches ?? [];
  useEffect(() => {
    const lines = elementsIn(group.current, "polyline");
    return living.readings.subscribe((readings) => {
      for (const [k, line] of lines.entries()) line.style.stroke = colourOf(readings[k]?.level ?? Number.NaN);
    });
  }, [stretches]);
  return (
    <g ref={group} class="potentials">
      {stretches.map((stretch, index) => (
        <polyline key={index} points={pointsOf(stretch)} />
      ))}
    </g>
  );
}

export function Flows({ living }: { living: Living }): JSX.Element {
  const group = useRef<SVGGElement>(null);
  const phases = useRef<number[]>([]).current;
  const stretches = living.animation.value?.stretches ?? [];
  const moving = living.moving.value;
  useEffect(() => {
    const marks = elementsIn(group.current, moving ? "polyline" : "path");
    let last = performance.now();
    return living.readings.subscribe((readings) => {
      // A longer pause would let the dots skip one, and seem to go backwards.
      const seconds = Math.min((performance.now() - last) / 1000, SPACING / FASTEST / 3);
      last = performance.now();
      for (const [k, mark] of marks.entries()) {
        const flow = readings[k]?.flow ?? 0;
        const strength = Math.sqrt(Math.abs(flow));
        mark.style.opacity = String(Math.min(1, 5 * strength));
        if (moving) {
          phases[k] = ((phases[k] ?? 0) - flow * FASTEST * seconds) % SPACING;
          mark.style.strokeDashoffset = String(phases[k]);
        } else mark.setAttribute("transform", `scale(${(flow < 0 ? -1 : 1) * (0.55 + 0.6 * strength)})`);
      }
    });
  }, [stretches, moving]);
  return (
    <g ref={group} class="flows">
      {stretches.map((stretch, index) =>
        moving ? (
          <polyline key={index} points={pointsOf(stretch)} />
        ) : (
          <g
            key={index}
            transform={arrowPlace(stretch.points)}
            visibility={arrowPlace(stretch.points) ? undefined : "hidden"}
          >
            <path d="M1.7 0L-1.3 1.5V-1.5Z" />
          </g>
        ),
      )}
    </g>
  );
}
