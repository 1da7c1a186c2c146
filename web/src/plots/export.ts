import { Interrupted } from "../engine/client.ts";
import { result, simulator } from "../simulation/state.ts";
import { download } from "../ui/download.ts";
import { notifyError } from "../ui/Notices.tsx";

/** All variables, unless some are named. */
export async function exportCsv(names?: string[]): Promise<void> {
  const shown = result.value;
  if (!shown) return;
  try {
    download(`${shown.model.name}.csv`, new Blob([await simulator.call("csv", shown.id, names)], { type: "text/csv" }));
  } catch (error) {
    notifyError(error instanceof Interrupted ? "These results are no longer in memory. Run the model again." : error);
  }
}

/** Saves the chart that holds `inside`, under its title and legend. */
export function exportPng(inside: Element, title = ""): void {
  const figure = inside.closest("figure");
  const source = figure?.querySelector("canvas");
  const image = document.createElement("canvas");
  const context = image.getContext("2d");
  if (!figure || !source || !context) return;

  const style = getComputedStyle(figure);
  const em = Number.parseFloat(style.fontSize) * devicePixelRatio;
  const font = `${em}px ${style.fontFamily}`;
  const entries = Array.from(figure.querySelectorAll<HTMLElement>(".legend i"), (swatch) => ({
    text: swatch.nextSibling?.textContent ?? "",
    colour: swatch.style.color,
  }));
  context.font = font;
  let [x, y] = [em, 1.6 * em];
  const placed = [...(title ? [{ text: title, colour: "" }] : []), ...entries].map((entry) => {
    const width = context.measureText(entry.text).width + (entry.colour ? 2.8 : 1.5) * em;
    if (x > em && x + width > source.width) [x, y] = [em, y + 1.5 * em];
    x += width;
    return { ...entry, x: x - width, y };
  });

  image.width = source.width;
  image.height = source.height + y + em;
  context.fillStyle = style.getPropertyValue("--surface");
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(source, 0, y + em / 2);
  context.font = font;
  for (const entry of placed) {
    context.fillStyle = entry.colour;
    if (entry.colour) context.fillRect(entry.x, entry.y - 0.45 * em, em, 0.22 * em);
    context.fillStyle = style.color;
    context.fillText(entry.text, entry.x + (entry.colour ? 1.4 * em : 0), entry.y);
  }
  image.toBlob((blob) => blob && download(`${result.value?.model.name}.png`, blob));
}
