// An impulse has no height to plot, so it is drawn as textbooks do: an arrow, labelled with its strength.
import type uPlot from "uplot";
import type { Range } from "../engine/range.ts";
import { counted, formatNumber } from "../units/numbers.ts";

export interface Arrows {
  /** Where each stands on its curve, in the chart's units. */
  x: Float64Array;
  y: Float64Array;
  strengths: Float64Array;
  /** Of the strengths, typeset. */
  unit: string;
}

interface Marked {
  arrows?: Arrows;
  role: string;
  colour: string;
  side: string;
}

interface Look {
  em: number;
  bold: number;
  family: string;
  /** The colour behind a label. */
  paper: string;
}

/** Of the strongest arrow, as a share of the chart's height. */
const LENGTH = 0.3;
const MOST_LABELS = 6;

const strengthText = (strength: number, unit: string): string =>
  `${formatNumber(strength).replace(/^-/, "−")} ${unit}`.trim();

/** Such as "an impulse of 2 A·s" or "300 impulses of up to 2 A·s". */
export function describeImpulses(strengths: Float64Array, unit: string): string {
  if (strengths.length === 1) return `an impulse of ${strengthText(strengths[0], unit)}`;
  const largest = strengths.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  return `${counted(strengths.length, "impulse")} of up to ${strengthText(largest, unit)}`;
}

/** Widens the range of the curves for the arrows between two values of x. */
export function withRoomForArrows([low, high]: Range, lines: Marked[], [from, to]: Range): Range {
  const room = (high - low) * 2 * LENGTH;
  for (const { arrows } of lines) {
    for (let i = 0; arrows && i < arrows.x.length; i++) {
      const tip = arrows.y[i] + Math.sign(arrows.strengths[i]) * room;
      if (arrows.x[i] >= from && arrows.x[i] <= to && Number.isFinite(tip))
        [low, high] = [Math.min(low, tip), Math.max(high, tip)];
    }
  }
  return [low, high];
}

/** The indices of the arrows in view, and of those to draw: in each of so many columns, the strongest up and down. */
export function arrowsInView(
  { x, strengths }: Arrows,
  columnOf: (x: number) => number,
  columns: number,
): { all: number[]; drawn: number[] } {
  const all: number[] = [];
  const strongest = new Map<number, number>();
  for (let i = 0; i < x.length; i++) {
    const column = columnOf(x[i]);
    if (!(column >= -1e-6 && column <= columns + 1e-6)) continue;
    all.push(i);
    const key = 2 * Math.round(column) + Number(strengths[i] > 0);
    const rival = strongest.get(key);
    if (rival === undefined || Math.abs(strengths[i]) > Math.abs(strengths[rival])) strongest.set(key, i);
  }
  return { all, drawn: all.length <= MOST_LABELS ? all : [...strongest.values()] };
}

interface Label {
  text: string;
  colour: string;
  x: number;
  y: number;
}

/** Each goes to the right of its point, or else to the left. One that finds no room is left out. */
function drawLabels({ ctx: context, bbox }: uPlot, labels: Label[], size: number, paper: string): void {
  const taken: { left: number; right: number; y: number }[] = [];
  context.globalAlpha = 1;
  context.textAlign = "left";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = size / 3;
  context.strokeStyle = paper;
  for (const { text, colour, x, y: wanted } of labels) {
    const { width } = context.measureText(text);
    const y = Math.min(Math.max(wanted, bbox.top + size / 2), bbox.top + bbox.height - size / 2);
    const last = bbox.left + bbox.width - width;
    const isFree = (left: number): boolean =>
      left >= bbox.left &&
      left <= last &&
      taken.every((other) => left > other.right || left + width < other.left || Math.abs(y - other.y) > size);
    const left = [x + size / 2, x - size / 2 - width, ...(x > last && x - width < bbox.left + size ? [last] : [])].find(
      isFree,
    );
    if (left === undefined) continue;
    taken.push({ left, right: left + width, y });
    context.strokeText(text, left, y);
    context.fillStyle = colour;
    context.fillText(text, left, y);
  }
}

/** Draws one curve's arrows, and gives their labels. Many arrows are thin and faint, and share one label. */
function drawTrain(chart: uPlot, arrows: Arrows, { colour, side }: Marked, size: number, stroke: number): Label[] {
  const { ctx: context, bbox } = chart;
  const columnOf = (x: number): number => (chart.valToPos(x, "x", true) - bbox.left) / size;
  const { all, drawn } = arrowsInView(arrows, columnOf, bbox.width / size);
  const many = all.length > MOST_LABELS;
  const largest = drawn.reduce((most, i) => Math.max(most, Math.abs(arrows.strengths[i])), 0);
  const head = size * (many ? 0.45 : 0.75);
  context.globalAlpha = many ? 0.55 : 1;
  context.lineWidth = stroke * (many ? 1 : 2);
  context.strokeStyle = context.fillStyle = colour;
  const tips = drawn.map((i) => {
    const strength = arrows.strengths[i];
    const [x, foot] = [chart.valToPos(arrows.x[i], "x", true), chart.valToPos(arrows.y[i], side, true)];
    const down = -Math.sign(strength);
    const length = Math.max(1.5 * head, (LENGTH * bbox.height * Math.abs(strength)) / largest);
    const y = foot + down * length;
    context.stroke(new Path2D(`M${x} ${foot}V${y - down * head}`));
    context.fill(new Path2D(`M${x} ${y}l${0.4 * head} ${-down * head}h${-0.8 * head}z`));
    return { strength, x, y, down };
  });
  if (!many)
    return tips.map(({ strength, x, y, down }) => ({
      text: strengthText(strength, arrows.unit),
      colour,
      x,
      y: y - (down * size) / 2,
    }));
  const text = describeImpulses(
    Float64Array.from(all, (i) => arrows.strengths[i]),
    arrows.unit,
  );
  const { x, y, down } = tips.find(({ strength }) => Math.abs(strength) === largest) ?? tips[0];
  return [{ text, colour, x, y: y + (down * size) / 2 }];
}

export function drawArrows(chart: uPlot, lines: Marked[], { em, bold, family, paper }: Look): void {
  if (!lines.some(({ arrows }) => arrows)) return;
  const { ctx: context, bbox } = chart;
  const ratio = context.canvas.width / chart.width;
  const size = Math.round(0.9 * em * ratio);
  context.save();
  // An arrow at the start or the end keeps its whole head.
  context.beginPath();
  context.rect(bbox.left - size, bbox.top, bbox.width + 2 * size, bbox.height);
  context.clip();
  context.setLineDash([]);
  context.font = `${size}px ${family}`;
  const labels = lines.flatMap((line) => {
    const own = line.arrows ? drawTrain(chart, line.arrows, line, size, bold * ratio) : [];
    return line.role === "main" ? own : [];
  });
  drawLabels(chart, labels, size, paper);
  context.restore();
}
