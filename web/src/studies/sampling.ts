// Tolerances give the charts their bands whichever tab is open, so they have an inquiry of their own.
import { computed, effect } from "@preact/signals";
import type { Distribution } from "../../../wasm-bindings/api/study-types.ts";
import { tolerances } from "../parameters/tolerances.ts";
import { bands } from "../plots/studied.ts";
import { isLive } from "../simulation/state.ts";
import { watch } from "../simulation/watching.ts";
import { view } from "../workspace/state.ts";
import type { Tolerance } from "../workspace/studies.ts";
import { type Asked, Inquiry } from "./inquiry.ts";
import { measurementOr } from "./questions.ts";
import { applies, plottedNames, presentValue } from "./subjects.ts";

export const sampling = computed(() => {
  const { runs = 100, seed = 1, limit } = view.studies.value?.tolerances ?? {};
  return { runs, seed, limit: measurementOr(limit) };
});

function distributionOf({ name, distribution, width, relative }: Tolerance): Distribution {
  const middle = presentValue(name);
  const reach = Math.abs(relative ? width * middle : width);
  return distribution === "normal"
    ? { name, distribution, mean: middle, deviation: reach }
    : { name, distribution, low: middle - reach, high: middle + reach };
}

const asked = computed((): Asked | undefined => {
  if (tolerances.value.length === 0) return undefined;
  const { runs, seed, limit } = sampling.value;
  const vary = tolerances.value.map(distributionOf);
  const question = { vary, runs, seed, measurements: [limit].filter(applies), curves: plottedNames.value };
  return { method: "sample", question, without: vary.map(({ name }) => name) };
});

export const sampler = new Inquiry(asked);

tolerances.subscribe((all) =>
  watch(
    "tolerances",
    all.map(({ name }) => name),
  ),
);

const thereAndBack = (there: Float64Array, back: Float64Array): Float64Array =>
  Float64Array.from([...there, ...back.toReversed()]);

effect(() => {
  const sample = isLive.value ? undefined : sampler.answered("sample")?.answer;
  const faint = sampler.outdated.value;
  const outlines = sample?.bands.flatMap(({ variable, least, low, high, greatest }) =>
    [thereAndBack(least, greatest), thereAndBack(low, high)].map((values) => ({
      variable,
      time: thereAndBack(sample.time, sample.time),
      values,
      faint,
    })),
  );
  if (outlines || bands.peek().length > 0) bands.value = outlines ?? [];
});
