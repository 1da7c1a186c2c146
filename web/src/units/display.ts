import { formatNumber } from "./numbers.ts";

/** A unit to show values in: shown = (SI − offset) / scale. */
export interface DisplayUnit {
  /** As Modelica spells it. */
  name: string;
  scale: number;
  offset: number;
}

const SCALES: Record<string, Record<string, number>> = {
  s: { us: 1e-6, ms: 1e-3, min: 60, h: 3600, d: 86400 },
  m: { um: 1e-6, mm: 1e-3, cm: 1e-2, km: 1e3 },
  m2: { mm2: 1e-6, cm2: 1e-4 },
  m3: { ml: 1e-6, cm3: 1e-6, l: 1e-3 },
  "m/s": { "mm/s": 1e-3, "km/h": 1 / 3.6 },
  "m3/s": { "l/s": 1e-3, "l/min": 1e-3 / 60, "m3/h": 1 / 3600 },
  rad: { deg: Math.PI / 180, rev: 2 * Math.PI },
  "rad/s": { "deg/s": Math.PI / 180, rpm: Math.PI / 30, "rev/min": Math.PI / 30, "1/min": Math.PI / 30 },
  kg: { g: 1e-3, t: 1e3 },
  "kg/m3": { "g/cm3": 1e3 },
  K: { degC: 1, degF: 5 / 9 },
  Pa: { kPa: 1e3, bar: 1e5, MPa: 1e6 },
  N: { mN: 1e-3, kN: 1e3 },
  J: { kJ: 1e3, MJ: 1e6, Wh: 3600, kWh: 3.6e6 },
  W: { mW: 1e-3, kW: 1e3, MW: 1e6 },
  V: { mV: 1e-3, kV: 1e3 },
  A: { uA: 1e-6, mA: 1e-3, kA: 1e3 },
  Ohm: { mOhm: 1e-3, kOhm: 1e3, MOhm: 1e6 },
  F: { pF: 1e-12, nF: 1e-9, uF: 1e-6, mF: 1e-3 },
  H: { uH: 1e-6, mH: 1e-3 },
  Hz: { kHz: 1e3, MHz: 1e6 },
};

const OFFSETS: Record<string, number> = { degC: 273.15, degF: 273.15 - (32 * 5) / 9 };

/** Other ways to write a unit. Elsewhere case matters: mV is not MV. */
const SPELLINGS: [RegExp, string][] = [
  [/^((deg|°|grad)\s*C|celsius)$/i, "degC"],
  [/^((deg|°)\s*F|fahrenheit)$/i, "degF"],
  [/^kelvin$/i, "K"],
  [/^se[ckg](s|[ou]nd[a-z]*)?\.?$/i, "s"],
  [/^(msec|millisec)[a-z]*$/i, "ms"],
  [/^min(s|\.|ut[a-z]+)?$/i, "min"],
  [/^(hrs?|hours?|std\.?|stunden?)$/i, "h"],
  [/^days?$/i, "d"],
];

/** `unit` itself first, then what it can be shown in. */
export function displayUnits(unit: string): DisplayUnit[] {
  const others = Object.hasOwn(SCALES, unit) ? Object.entries(SCALES[unit]) : [];
  return [
    { name: unit, scale: 1, offset: 0 },
    ...others.map(([name, scale]) => ({ name, scale, offset: OFFSETS[name] ?? 0 })),
  ];
}

/** A display unit without a known conversion is ignored, so that a label never misstates the numbers. */
export function displayUnit(unit: string, wanted: string | undefined): DisplayUnit {
  const choices = displayUnits(unit);
  return choices.find((choice) => choice.name === wanted) ?? choices[0];
}

/** What decides how a variable is shown. */
export interface Shown {
  unit: string;
  displayUnit?: string;
  difference?: boolean;
}

/** The unit that a variable is shown in. A difference of temperatures has no zero to move. */
export function unitOf({ unit, displayUnit: own, difference }: Shown, wanted = own): DisplayUnit {
  const shown = displayUnit(unit, wanted);
  if (!difference || shown.offset === 0) return shown;
  return shown.scale === 1 ? displayUnit(unit, unit) : { ...shown, offset: 0 };
}

export function isKnownUnit(written: string): boolean {
  return Object.hasOwn(SCALES, recogniseUnit(written).unit);
}

/** The SI unit and conversion for a unit as a person writes it, such as "°C" or "ms". */
export function recogniseUnit(written: string): { unit: string; display: DisplayUnit } {
  // Unicode has two signs each for µ and Ω.
  const plain = written.replace("º", "°").normalize("NFKC");
  const spelled = SPELLINGS.find(([pattern]) => pattern.test(plain))?.[1] ?? written;
  for (const unit of Object.keys(SCALES)) {
    const display = displayUnits(unit).find(
      ({ name }) => name === spelled || typeset(name).normalize("NFKC") === plain,
    );
    if (display) return { unit, display };
  }
  return { unit: written, display: displayUnits(written)[0] };
}

export function toDisplay(value: number, unit: DisplayUnit): number {
  return (value - unit.offset) / unit.scale;
}

export function fromDisplay(shown: number, unit: DisplayUnit): number {
  return shown * unit.scale + unit.offset;
}

export const superscript = (power: string): string => Array.from(power, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻").join("");

/** "kg.m2" becomes "kg·m²". */
export function typeset(unit: string): string {
  if (unit === "1") return "";
  return unit
    .replace(/(?<=[a-z)])-?\d+/gi, superscript)
    .replaceAll(".", "·")
    .replaceAll("deg", "°")
    .replaceAll("Ohm", "Ω")
    .replace(/^u(?=[A-Zms])/, "µ");
}

/** A value that is in this unit already, such as "20 °C" or "90°". */
export function withUnit(shown: number, unit: DisplayUnit, digits?: number): string {
  return `${formatNumber(shown, digits)} ${typeset(unit.name)}`.trim().replace(/ °$/, "°");
}

/** An SI value in its variable's display unit. */
export function formatQuantity(value: number, variable: Shown, digits?: number): string {
  const unit = unitOf(variable);
  return withUnit(toDisplay(value, unit), unit, digits);
}

/** The fewest digits, from the usual four, with which different values are also written differently. */
export function digitsToTellApart(values: number[], variable: Shown): number {
  const written = (digits: number): number =>
    new Set(values.map((value) => formatQuantity(value, variable, digits))).size;
  return [4, 6, 9].find((digits) => written(digits) === new Set(values).size) ?? 15;
}
