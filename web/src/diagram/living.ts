// Keeps a diagram in step with the run, at the time that all views share.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { DiagramAnimation, Product } from "../../../wasm-bindings/api/animation-types.ts";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { ask } from "../assistant/ask.ts";
import { type Quantity, quantityOf, splitName } from "../engine/names.ts";
import { animatedTime, playing } from "../simulation/clock.ts";
import { isLive, outdated, result } from "../simulation/state.ts";
import { watch } from "../simulation/watching.ts";
import { reducedMotion } from "../ui/preferences.ts";
import { view } from "../workspace/state.ts";
import { type Reading, readingsAt, resultAt, resultsIn, type Scales, scalesOf, type UnitOf } from "./flows.ts";
import type { Drawing } from "./layout/drawing.ts";

/** The numbers of a run that the page fetches for a diagram: 80 MB. */
const BUDGET = 1e7;
const RESCALE_MS = 250;

export interface Living {
  animation: ReadonlySignal<DiagramAnimation | undefined>;
  scales: ReadonlySignal<Scales | undefined>;
  /** One for each stretch, or none. */
  readings: ReadonlySignal<Reading[]>;
  /** The SVG of the components that `DynamicSelect` has changed, and under "" that of the background. */
  pictures: ReadonlySignal<Record<string, string>>;
  moving: ReadonlySignal<boolean>;
}

const run = computed(() => (outdated.value || !view.diagramValues.value ? undefined : result.value));
const rows = computed(() => {
  const { startTime = 0, stopTime = 0, interval = 1 } = result.value?.settings ?? {};
  const expected = (stopTime - startTime) / interval;
  // In powers of two, so that it seldom changes.
  return 2 ** Math.ceil(Math.log2(Math.max(Number.isFinite(expected) ? expected : 1, result.value?.time.length ?? 1)));
});

const NO_VARIABLES = new Map<string, Variable>();

/** What a potential is, for its legend. */
export function quantityIn({ variables: [name], rate }: Product): Quantity {
  const unknown = { unit: "", displayUnit: "", description: "" };
  const about = quantityOf(rate ?? name, result.peek()?.model.byName ?? NO_VARIABLES) ?? unknown;
  return rate ? { ...unknown, unit: about.unit && `${about.unit}/s` } : about;
}

/** Potentials that have no unit go by their name in the connector. */
const unitOf: UnitOf = (potential) =>
  quantityIn(potential).unit || (splitName(potential.rate ?? potential.variables[0]).at(-1) ?? "");

/** A live run changes in every frame, so it is looked at only now and then. */
function followScales(animation: ReadonlySignal<DiagramAnimation | undefined>): ReadonlySignal<Scales | undefined> {
  let last: { id: number; lines: DiagramAnimation; taken: number; scales: Scales } | undefined;
  return computed(() => {
    const [shown, lines] = [run.value, animation.value];
    if (!shown || !lines) return undefined;
    const earlier = isLive.value && last?.id === shown.id ? last : undefined;
    const isRecent = playing.value && earlier?.lines === lines && performance.now() - earlier.taken < RESCALE_MS;
    if (isRecent) return earlier.scales;
    const scales = scalesOf(shown, lines, unitOf, earlier?.scales);
    last = { id: shown.id, lines, taken: performance.now(), scales };
    return scales;
  });
}

/** Asks for one set of pictures at a time, and then for the latest. */
function followPictures(
  values: ReadonlySignal<number[] | undefined>,
  draw: (values: number[]) => Promise<Record<string, string>>,
  show: (pictures: Record<string, string>) => void,
): () => void {
  let [shown, waiting, stopped] = [undefined as string | undefined, false, false];
  const update = async (): Promise<void> => {
    const wanted = values.peek();
    if (waiting || stopped || String(wanted) === shown) return;
    [shown, waiting] = [String(wanted), true];
    const pictures = wanted ? await draw(wanted).catch(() => ({})) : {};
    waiting = false;
    if (!stopped) show(pictures);
    await update();
  };
  const unsubscribe = values.subscribe(() => void update());
  return () => {
    stopped = true;
    unsubscribe();
  };
}

export function useLiving(className: string, drawing: Drawing | undefined): Living {
  const living = useMemo(() => {
    const animation = signal<DiagramAnimation | undefined>();
    const scales = followScales(animation);
    const readings = computed(() =>
      run.value && animation.value && scales.value
        ? readingsAt(run.value, animation.value, scales.value, unitOf, animatedTime.value)
        : [],
    );
    const moving = computed(() => playing.value && !reducedMotion.value);
    return { animation, scales, readings, moving, pictures: signal<Record<string, string>>({}) };
  }, []);

  useEffect(() => {
    if (!drawing || drawing.diagram.bondGraph) return;
    let stop: (() => void) | undefined;
    let current = true;
    const adopt = (animation: DiagramAnimation | undefined): void => {
      if (!current) return;
      living.animation.value = animation;
      const names = animation?.variables ?? [];
      const values = computed(() => {
        const shown = run.value;
        return shown && names.length > 0 ? names.map((name) => resultAt(shown, name, animatedTime.value)) : undefined;
      });
      stop = followPictures(
        values,
        (numbers) => ask("pictures", className, drawing.options, numbers),
        (pictures) => {
          living.pictures.value = pictures;
        },
      );
    };
    ask("animation", className, drawing.options).then(adopt, () => adopt(undefined));
    return () => {
      current = false;
      stop?.();
    };
  }, [drawing]);

  useEffect(() => {
    const stop = effect(() => {
      const animation = view.diagramValues.value ? living.animation.value : undefined;
      const choices = animation ? [[...animation.variables, ...resultsIn(animation)], animation.variables] : [];
      watch("flows", choices.find((names) => names.length * rows.value <= BUDGET) ?? []);
    });
    return () => {
      stop();
      watch("flows", []);
    };
  }, []);
  return living;
}
