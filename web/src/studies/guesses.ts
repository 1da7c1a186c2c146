// What a study is about until the user says otherwise. These are guesses from names, and the form shows each of them.
import { computed } from "@preact/signals";
import type { Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import { splitName } from "../engine/names.ts";
import { isSetPoint } from "../plots/presets.ts";
import { model } from "../simulation/state.ts";
import { chartCurves, exists, isOwn, plottedNames, tunables, varying } from "./subjects.ts";

const GAIN = /^(gain|k_?[pid]|t_?[id])$/i;

/** The first block that has a gain and an integral time, as the standard library's controllers do. */
const controller = computed(() => {
  const names = new Set(tunables.value.map(({ name }) => name));
  const owners = [...names].flatMap((name) => /^([^.]*)\.Ti$/.exec(name)?.[1] ?? []);
  return owners.find((owner) => names.has(`${owner}.k`));
});

export const likelyGains = computed((): string[] => {
  const own = tunables.value.filter((each) => isOwn(each) && each.unit !== "K").map(({ name }) => name);
  const gains = own.filter((name) => GAIN.test(name));
  // A plain k is as often a spring's, so it counts only beside the times of a controller.
  if (gains.length > 0)
    return gains.every((name) => /^t/i.test(name)) ? [...own.filter((name) => /^k$/i.test(name)), ...gains] : gains;
  const owner = controller.value;
  if (!owner) return [];
  const type = model.value?.byName.get(`${owner}.controllerType`);
  const terms = type?.enumeration?.literals[Number(type.values?.[0]) - 1] ?? "PID";
  const names = ["k", ...(terms.includes("I") ? ["Ti"] : []), ...(terms.includes("D") ? ["Td"] : [])];
  return names.map((name) => `${owner}.${name}`).filter(exists);
});

/** The first plotted curve that is no set point, and what it should follow. */
export const likelyCurve = computed((): Pick<Measurement, "variable" | "target"> => {
  for (const curves of chartCurves.value) {
    const target = curves.find(isSetPoint);
    const variable = curves.find((curve) => curve !== target)?.name;
    if (variable && target) return { variable, target: target.name };
  }
  const variable = plottedNames.value[0] ?? varying.value[0]?.name ?? "";
  return { variable };
});

/** As `likelyCurve`, but a set point that is not plotted counts too. */
export const likelyLoop = computed((): Pick<Measurement, "variable" | "target"> => {
  const plotted = likelyCurve.value;
  const [measured, wanted] = [`${controller.value}.u_m`, `${controller.value}.u_s`];
  if (plotted.target !== undefined) return plotted;
  if (exists(measured) && exists(wanted)) return { variable: measured, target: wanted };
  const candidates = [...varying.value, ...tunables.value].map(({ name }) => name);
  const target = candidates.find(
    (name) => name !== plotted.variable && splitName(name).length === 1 && isSetPoint({ name }),
  );
  return { ...plotted, target };
});
