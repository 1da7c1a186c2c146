// The study of the Study tab, and what it draws in the charts.
import { effect } from "@preact/signals";
import type { FitQuestion, MapQuestion } from "../../../wasm-bindings/api/study-types.ts";
import type { Parameters } from "../../../wasm-bindings/api/types.ts";
import { compiledExpression } from "../parameters/values.ts";
import { type Proposal, proposals } from "../plots/studied.ts";
import { isLive } from "../simulation/state.ts";
import { watch } from "../simulation/watching.ts";
import { asStep } from "../workspace/history.ts";
import { overrides } from "../workspace/state.ts";
import type { FileExperiment } from "./experiments.ts";
import { Inquiry } from "./inquiry.ts";
import { askedInTab } from "./questions.ts";
import { declarationOf, declaredWith, presentValue } from "./subjects.ts";

/** More digits than a search settles would only clutter the sliders and the text. */
const KEPT_DIGITS = 7;

export const inquiry = new Inquiry(askedInTab);

// Values that follow from other parameters are known only from the run.
askedInTab.subscribe((asked) => {
  const { vary = [], x, y } = (asked?.question ?? {}) as Partial<FitQuestion & MapQuestion>;
  const varied = x && y ? [x, y] : vary;
  watch(
    "study",
    varied.flatMap(({ name }) => (declarationOf(name) ? declaredWith(name) : [])),
  );
});

export type Found = { name: string; value: number; atBound?: boolean }[];

/** Rounding could carry a value past its bound. */
const rounded = ({ value, atBound }: Found[number]): number =>
  atBound ? value : Number(value.toPrecision(KEPT_DIGITS));

/** An array is set as a whole, so its other elements keep the values that they have. */
function parametersOf(found: Found): Parameters {
  const kept = new Map(found.map((each) => [each.name, rounded(each)]));
  const entries = [...kept].map(([name, value]) => {
    const array = declarationOf(name);
    if (!array?.dimensions.length) return [name, String(value)];
    const values = declaredWith(name).map((element) => kept.get(element) ?? presentValue(element));
    return [array.name, compiledExpression({ ...array, values })];
  });
  return Object.fromEntries(entries);
}

export const isKept = (found: Found): boolean =>
  Object.entries(parametersOf(found)).every(([name, expression]) => overrides.value[name] === expression);

/** Moves the sliders there, as one step for Undo. */
export function keep(found: Found): void {
  const values = parametersOf(found);
  asStep(() =>
    inquiry.adopt(() => {
      overrides.value = { ...overrides.value, ...values };
    }),
  );
}

function proposed(): Omit<Proposal, "faint">[] {
  const optimum = inquiry.answered("optimize");
  if (optimum) {
    const { parameters, time, curve } = optimum.answer;
    return isKept(parameters)
      ? []
      : [{ variable: optimum.question.goal.variable, label: "optimised", time, values: curve }];
  }
  const fit = inquiry.answered("fit");
  if (!fit) return [];
  const experiments = fit.question.experiments as FileExperiment[];
  return fit.answer.signals.map(({ experiment, variable, time, fitted }) => ({
    variable,
    label: `${variable} fitted${experiments.length > 1 ? ` to ${experiments[experiment].data[0].file}` : ""}`,
    time,
    values: fitted,
  }));
}

effect(() => {
  const curves = (isLive.value ? [] : proposed()).map((curve) => ({ ...curve, faint: inquiry.outdated.value }));
  if (curves.length + proposals.peek().length > 0) proposals.value = curves;
});
