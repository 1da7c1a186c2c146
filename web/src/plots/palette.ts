// Neighbours differ in lightness as well as hue, for projectors and for colour-blind readers.
const LIGHT = ["#2f5fe0", "#e0661b", "#12936b", "#c93b86", "#7a52d1", "#a88000", "#1193b8", "#5d667d"];
const DARK = ["#7ea2ff", "#ffa25e", "#4fd6a5", "#ff86c0", "#b79bff", "#e9cb52", "#5bd2f2", "#b3bbd6"];

/** More curves than colours are most likely an array, whose order a ramp shows. */
export function curveColour(index: number, count: number, dark: boolean): string {
  if (count > LIGHT.length) return rampColour(index / (count - 1), dark);
  return (dark ? DARK : LIGHT)[index % LIGHT.length];
}

/** From blue through purple to orange, as `fraction` goes from 0 to 1. */
export function rampColour(fraction: number, dark: boolean): string {
  return `oklch(${dark ? 0.76 : 0.58 + 0.12 * fraction} 0.16 ${Math.round(235 + 190 * fraction)})`;
}

/** From a pale to a deep shade of the colour, as `fraction` goes from 0 to 1. */
export function shadeOf(colour: string, fraction: number): string {
  const share = Math.round(100 - 110 * Math.abs(fraction - 0.5));
  return `color-mix(in oklab, ${colour} ${share}%, ${fraction < 0.5 ? "white" : "black"})`;
}

const DASHES = [
  [5, 4],
  [1.5, 3],
  [11, 3, 2, 3],
  [14, 6],
  [8, 3, 2, 3, 2, 3],
];

export const dashOf = (index: number): number[] => DASHES[index % DASHES.length];

const HEAT = [
  [18, 22, 70],
  [84, 36, 140],
  [176, 54, 122],
  [240, 110, 66],
  [253, 190, 80],
  [253, 250, 190],
];

export const HEAT_GRADIENT = `linear-gradient(to top, ${HEAT.map((colour) => `rgb(${colour.join(" ")})`).join(", ")})`;

const SHADES = 256;
const heatPixels = new Uint32Array(
  Uint8ClampedArray.from(
    Array.from({ length: SHADES }, (_, shade) => [...heatColour(shade / (SHADES - 1)), 255]).flat(),
  ).buffer,
);

/** Fills an image with a pixel for each value, fast enough for a million. */
export function paintHeat(image: ImageData, values: Float64Array, low: number, high: number): void {
  const pixels = new Uint32Array(image.data.buffer);
  const scale = (SHADES - 1) / (high - low);
  for (let i = 0; i < pixels.length; i++)
    pixels[i] = heatPixels[Math.min(SHADES - 1, (values[i] - low) * scale + 0.5) | 0];
}

/** Red, green and blue from 0 to 255, brighter as `fraction` rises. */
export function heatColour(fraction: number): number[] {
  const position = Math.min(1, Math.max(0, fraction || 0)) * (HEAT.length - 1);
  const low = Math.min(HEAT.length - 2, Math.floor(position));
  return HEAT[low].map((channel, index) => channel + (position - low) * (HEAT[low + 1][index] - channel));
}
