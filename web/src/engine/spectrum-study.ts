// A spectrum takes passes of its own, so the page makes it as it does a study: a quick answer, and then its confirmation.

import type { Spectrum, SpectrumQuestion } from "../../../wasm-bindings/api/curve-types.ts";
import type { Study, StudyQuestion } from "../../../wasm-bindings/api/study-types.ts";
import type { Model, Run } from "../../../wasm-bindings/api/types.ts";

export interface CurveSpectrum extends Spectrum {
  /** The curve's own, which may serve as a fundamental. NaN if it has none, or a fundamental was given. */
  period: number;
  /** That of the mean, of which `amplitude` has only the size. It is found only with a fundamental. */
  sign: number;
}

/** NaN unless a later part of the span has the same period, since a start-up would give a misleading one. */
function steadyPeriod(run: Run, { variable, from = run.settings.startTime, to }: SpectrumQuestion): number {
  const span = (to ?? run.settings.stopTime) - from;
  const periods = run.measure(
    [0, 1 / 3, 1 / 2].map((skipped) => ({ measure: "period", variable, from: from + skipped * span, to })),
  );
  return periods.findLast((period, k) => Math.abs(period / (periods[k - 1] ?? Number.NaN) - 1) < 1e-3) ?? Number.NaN;
}

export function spectrumStudy(
  { settings, ...question }: SpectrumQuestion & StudyQuestion,
  model: Model,
): Study<CurveSpectrum> {
  const run = model.start(settings, { quick: true });
  const counts = { runs: 0, failedRuns: 0 };
  let period: number | undefined;
  let sign = 1;
  return {
    diagnostics: model.diagnostics,
    advance(milliseconds) {
      if (period !== undefined) {
        const answer = { ...run.spectrum(question), period, sign };
        return { ...counts, status: "done", confirming: false, confirmed: answer.confirmed, answer, diagnostics: [] };
      }
      const { status, time, diagnostics } = run.advance(milliseconds);
      const { startTime, stopTime } = run.settings;
      if (status !== "done")
        return {
          ...counts,
          status,
          confirming: false,
          fraction: (time - startTime) / (stopTime - startTime),
          diagnostics,
        };
      period = question.fundamental ? Number.NaN : steadyPeriod(run, question);
      const spectrum = run.spectrum({ ...question, quick: true });
      const span = { variable: question.variable, from: spectrum.from, to: spectrum.to };
      if (question.fundamental && run.measure([{ measure: "mean", ...span }])[0] < 0) sign = -1;
      const answer = { ...spectrum, period, sign, remarks: [] };
      return { ...counts, status: "running", confirming: true, answer, diagnostics };
    },
    dispose: () => run.dispose(),
  };
}
