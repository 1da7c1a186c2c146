// Each study's question: what the workspace stores of it, with the rest filled in and whatever the model lacks left out.
import { computed } from "@preact/signals";
import type { Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import type { Limit, MapQuestion, Varied } from "../../../wasm-bindings/api/study-types.ts";
import { view } from "../workspace/state.ts";
import { experiments } from "./experiments.ts";
import { likelyCurve, likelyGains, likelyLoop } from "./guesses.ts";
import type { Asked } from "./inquiry.ts";
import { applies, declarationOf, exists, isOwn, shownUnit, sliderEnds, tunables, writtenValue } from "./subjects.ts";

const MAP_POINTS = 21;
/** Without a `min` or `max`, an optimum is sought within this factor of the written value. */
const REACH = 10;

const known = (vary: Varied[]): Varied[] => vary.filter(({ name }) => exists(name));

export const curveOr = (stored: string | undefined): string => (exists(stored) ? stored : likelyCurve.value.variable);

export const measurementOr = (stored: Limit | undefined): Limit =>
  applies(stored) ? stored : { ...likelyCurve.value, measure: likelyCurve.value.target ? "overshoot" : "final value" };

export const fitted = computed(() => known(view.studies.value?.fit?.vary ?? []));

/** A gain with no bound would often grow without end. */
export function usualBounds(name: string): Required<Varied> {
  const [ends, value, variable] = [sliderEnds(name), writtenValue(name), declarationOf(name)];
  if (!(value > 0) || shownUnit(name).offset !== 0) return ends;
  const { min = 0, max = Number.POSITIVE_INFINITY } = variable ?? {};
  const isBounded = max <= ends.high * REACH && variable?.min !== undefined;
  return isBounded
    ? { name, low: min, high: max }
    : { name, low: Math.max(min, value / REACH), high: Math.min(max, value * REACH) };
}

export const optimization = computed(() => {
  const { vary, goal, maximize = false, limits = [] } = view.studies.value?.optimize ?? {};
  const loop = likelyLoop.value;
  const usual: Measurement = { ...loop, measure: loop.target ? "integral of error" : "final value" };
  return {
    vary: known(vary ?? likelyGains.value.map((name) => ({ name }))),
    goal: applies(goal) ? goal : usual,
    maximize,
    limits: limits.filter(applies),
  };
});

export const isSet = ({ atLeast, atMost }: Limit): boolean => atLeast !== undefined || atMost !== undefined;

const withBounds = ({ name, low, high }: Varied, usual: Required<Varied>): Required<Varied> => ({
  name,
  low: low ?? usual.low,
  high: high ?? usual.high,
});

export const mapping = computed(() => {
  const { x, y, count = MAP_POINTS, measurement } = view.studies.value?.map ?? {};
  const spare = [
    ...likelyGains.value,
    ...tunables.value.filter(isOwn).map(({ name }) => name),
    ...tunables.value.map(({ name }) => name),
  ];
  const axis = (stored: Varied | undefined, taken: string | undefined): Varied =>
    stored && exists(stored.name) ? stored : { name: spare.find((name) => name !== taken) ?? "" };
  const across = axis(x, y?.name);
  return { x: across, y: axis(y, across.name), count, measurement: measurementOr(measurement) };
});

function mapQuestion(): MapQuestion | undefined {
  const { x, y, count, measurement } = mapping.value;
  const [across, up] = [x, y].map((axis) => ({ ...withBounds(axis, sliderEnds(axis.name)), count }));
  return x.name && y.name && applies(measurement) ? { x: across, y: up, measurement } : undefined;
}

/** That of the Study tab. Tolerances have an inquiry of their own. */
export const askedInTab = computed((): Asked | undefined => {
  const stored = view.studies.value;
  switch (view.source.value === "study" && view.study.value) {
    case "sensitivity": {
      const variable = curveOr(stored?.sensitivity?.variable);
      return variable ? { method: "sensitivities", question: { variables: [variable] } } : undefined;
    }
    case "fit": {
      const question = { vary: fitted.value, experiments: experiments.value };
      const isWhole = question.vary.length > 0 && question.experiments.length > 0;
      return isWhole && stored?.fit?.asked ? { method: "fit", question } : undefined;
    }
    case "optimize": {
      const { vary, limits, ...rest } = optimization.value;
      const question = {
        ...rest,
        vary: vary.map((each) => withBounds(each, usualBounds(each.name))),
        limits: limits.filter(isSet),
      };
      return vary.length > 0 && applies(rest.goal) ? { method: "optimize", question } : undefined;
    }
    case "map": {
      const question = mapQuestion();
      return question && { method: "map", question, without: [question.x.name, question.y.name] };
    }
    case "spectrum": {
      const { variable, from, to, fundamental } = stored?.spectrum ?? {};
      const question = { variable: curveOr(variable), from, to, fundamental };
      return question.variable ? { method: "spectrum", question } : undefined;
    }
    default:
      return undefined;
  }
});
