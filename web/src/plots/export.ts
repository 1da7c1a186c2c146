import { Interrupted } from "../engine/client.ts";
import { outdated, result, simulator } from "../simulation/state.ts";
import { download } from "../ui/download.ts";
import { notifyError } from "../ui/Notices.tsx";
import type { Chart } from "../workspace/view.ts";
import { csvOf } from "./csv.ts";
import { notesOn } from "./Doubts.tsx";
import { entriesOf } from "./Legend.tsx";
import type { Plot } from "./traces.ts";

const TYPES = { csv: "text/csv", mat: "application/x-matlab-data" };

/** Saves what the simulating worker makes of the main run. */
export async function exportRun(extension: keyof typeof TYPES, make: (id: number) => Promise<BlobPart>): Promise<void> {
  const shown = result.value;
  if (!shown) return;
  try {
    download(`${shown.model.name}.${extension}`, new Blob([await make(shown.id)], { type: TYPES[extension] }));
  } catch (error) {
    notifyError(error instanceof Interrupted ? "These results are no longer in memory. Run the model again." : error);
  }
}

export const exportCsv = (): Promise<void> => exportRun("csv", (id) => simulator.call("csv", id));
export const exportChartCsv = (plot: Plot): Promise<void> => exportRun("csv", async () => csvOf(plot.traces));

/** Saves the chart that holds `inside`, under its title and legend, and over whatever the page says against it. */
export function exportPng(inside: Element, plot: Plot, chart: Chart): void {
  const { title } = chart;
  const figure = inside.closest("figure");
  const source = figure?.querySelector("canvas");
  const image = document.createElement("canvas");
  const context = image.getContext("2d");
  if (!figure || !source || !context) return;

  const style = getComputedStyle(figure);
  const em = Number.parseFloat(style.fontSize) * devicePixelRatio;
  const font = `${em}px ${style.fontFamily}`;
  context.font = font;
  let [x, y] = [em, 1.6 * em];
  const placed = [...(title ? [{ text: title, traces: [] }] : []), ...entriesOf(plot)].map((entry) => {
    const width = context.measureText(entry.text).width + (entry.traces.length > 0 ? 3.6 : 1.5) * em;
    if (x > em && x + width > source.width) [x, y] = [em, y + 1.5 * em];
    x += width;
    return { ...entry, x: x - width, y };
  });

  const notes = [...(outdated.value ? ["From before the last change"] : []), ...notesOn(chart)];

  image.width = Math.max(source.width, ...notes.map((note) => context.measureText(note).width + 2 * em));
  image.height = source.height + y + em + 1.5 * em * notes.length;
  context.fillStyle = style.getPropertyValue("--surface");
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(source, 0, y + em / 2);
  context.font = font;
  for (const entry of placed) {
    for (const [index, { role, colour, dash = [] }] of entry.traces.entries()) {
      const middle = entry.y - (0.35 - 0.32 * (index - (entry.traces.length - 1) / 2)) * em;
      context.strokeStyle = colour;
      context.lineWidth = 0.16 * em;
      context.setLineDash(dash.map((length) => length * devicePixelRatio));
      const swatch = new Path2D(role === "measured" ? "" : `M${entry.x} ${middle}h${1.8 * em}`);
      if (role === "measured") swatch.arc(entry.x + 1.4 * em, middle, 0.25 * em, 0, 2 * Math.PI);
      context.stroke(swatch);
    }
    context.fillStyle = style.color;
    context.fillText(entry.text, entry.x + (entry.traces.length > 0 ? 2.2 * em : 0), entry.y);
  }
  context.fillStyle = style.getPropertyValue("--warning");
  for (const [line, note] of notes.entries()) context.fillText(note, em, source.height + y + (1.7 + 1.5 * line) * em);
  image.toBlob((blob) => blob && download(`${result.value?.model.name}.png`, blob));
}
