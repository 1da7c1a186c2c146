// What a `::model` line sets up for the figures below it.
import { type Signal, signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import type { Parameters } from "../../../wasm-bindings/api/types.ts";
import { numberIn, withoutParameters } from "../../../wasm-bindings/teaching/lesson.ts";
import type { TrialResult } from "../../../wasm-bindings/teaching/trial.ts";
import type { Answer } from "../assistant/useAnswer.ts";
import { figureTrials, settledSources, useWork } from "./trials.ts";

const PATIENCE_SECONDS = 30;

export interface Setup {
  /** By default the last of the workspace's. */
  model?: string;
  stopTime?: number;
  /** Those of the line, and of the sliders that were moved since. */
  parameters: Signal<Parameters>;
  /** What is wrong with the line. */
  fault?: string;
}

/** Takes what follows `::model`: `NAME to TIME with a = 1, b = 2`. */
export function parseSetup(line: string): Setup {
  try {
    const [head, parameters] = withoutParameters(line);
    const [, model = head, stop] = /^(.+?)\s+to\s+(.+)$/.exec(head) ?? [];
    return { model: model || undefined, stopTime: stop ? numberIn(stop) : undefined, parameters: signal(parameters) };
  } catch (error) {
    return { parameters: signal({}), fault: (error as Error).message };
  }
}

/** Figures that are out of sight run too. */
export const printing = signal(false);

export function useInView(element: RefObject<Element | null>): boolean {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setSeen(entries.at(-1)?.isIntersecting ?? false));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return printing.value || seen;
}

export interface FigureProps {
  /** What follows the directive's name. */
  words: string;
  setup: Setup;
  inView: boolean;
}

export function useTrial(
  { setup, inView }: Omit<FigureProps, "words">,
  subjects: string[],
  { poses = false, parameters = setup.parameters.value, initial = false, measurements = [] as Measurement[] } = {},
): Answer<TrialResult> {
  const { model, stopTime } = setup;
  const settings = initial ? { startTime: 0, stopTime: 0 } : stopTime === undefined ? {} : { stopTime };
  const trial = { model, parameters, settings, subjects, measurements, poses };
  return useWork(
    async (wanted) => figureTrials.simulator(wanted)({ ...trial, files: settledSources.peek() }, PATIENCE_SECONDS),
    [JSON.stringify(trial)],
    inView,
  );
}
