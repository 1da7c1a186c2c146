// The study of the Study tab, and what it draws in the charts.
import { effect } from "@preact/signals";
import { type Proposal, proposals } from "../plots/studied.ts";
import { isLive } from "../simulation/state.ts";
import { asStep } from "../workspace/history.ts";
import { overrides } from "../workspace/state.ts";
import type { FileExperiment } from "./experiments.ts";
import { Inquiry } from "./inquiry.ts";
import { askedInTab } from "./questions.ts";

/** More digits than a search settles would only clutter the sliders and the text. */
const KEPT_DIGITS = 7;

export const inquiry = new Inquiry(askedInTab);

export type Found = { name: string; value: number }[];

const expressionOf = (value: number): string => String(Number(value.toPrecision(KEPT_DIGITS)));

export const isKept = (found: Found): boolean =>
  found.every(({ name, value }) => overrides.value[name] === expressionOf(value));

/** Moves the sliders there, as one step for Undo. */
export function keep(found: Found): void {
  const values = Object.fromEntries(found.map(({ name, value }) => [name, expressionOf(value)]));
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
