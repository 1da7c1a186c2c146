// A spectrum takes passes of its own, so the page makes it as it does a study: a quick answer, and then its confirmation.

import type { Spectrum, SpectrumQuestion } from "../../../wasm-bindings/api/curve-types.ts";
import type { Study, StudyQuestion } from "../../../wasm-bindings/api/study-types.ts";
import type { Model } from "../../../wasm-bindings/api/types.ts";

export interface CurveSpectrum extends Spectrum {
  /** The curve's own, which may serve as a fundamental. NaN if it has none, or a fundamental was given. */
  period: number;
}

export function spectrumStudy(
  { settings, ...question }: SpectrumQuestion & StudyQuestion,
  model: Model,
): Study<CurveSpectrum> {
  const run = model.start(settings, { quick: true });
  const { variable, from, to, fundamental } = question;
  const counts = { runs: 0, failedRuns: 0 };
  let period: number | undefined;
  return {
    diagnostics: model.diagnostics,
    advance(milliseconds) {
      if (period !== undefined) {
        const answer = { ...run.spectrum(question), period };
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
      period = fundamental ? Number.NaN : run.measure([{ measure: "period", variable, from, to }])[0];
      const answer = { ...run.spectrum({ ...question, quick: true }), period, remarks: [] };
      return { ...counts, status: "running", confirming: true, answer, diagnostics };
    },
    dispose: () => run.dispose(),
  };
}
