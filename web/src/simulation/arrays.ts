// Whole arrays are too large to hold for every row, so they are fetched for the time shown.
import { computed, effect } from "@preact/signals";
import { animatedTime } from "./clock.ts";
import { live } from "./live.ts";
import { rowAt, versionOf } from "./result.ts";
import { isLive, phase, result, simulator } from "./state.ts";

const REST_FACTOR = 3;

const shownRow = computed(() => (result.value ? rowAt(result.value.time, animatedTime.value) : 0));
/** The rows of a live run scroll, so their numbers say nothing. */
const shownMoment = computed(() => (isLive.value ? animatedTime.value : shownRow.value));
const shownRun = computed(() => (result.value?.time.length ? versionOf(result.value) : undefined));

/** An array at a row of the run shown; undefined if the run has no such array or is gone. */
async function fetchArray(name: string, row: number): Promise<Float64Array | undefined> {
  const run = result.peek();
  if (!run?.model.byName.has(name)) return undefined;
  if (isLive.peek()) return live.peek()?.array(name, run.time[row]);
  return (await simulator.call("array", run.id, name, [row]).catch(() => undefined))?.[0];
}

/** Its least and greatest element at some rows. */
export async function fetchRange(name: string, rows: number[]): Promise<[number, number] | undefined> {
  const run = result.peek();
  if (!run?.model.byName.has(name)) return undefined;
  return simulator.call("range", run.id, name, rows).catch(() => undefined);
}

/** Calls `show` with these arrays whenever the time shown moves, skipping rows that it cannot keep up with. */
export function followArrays(names: string[], show: (arrays: Float64Array[]) => void): () => void {
  let [fetching, again, stopped] = [false, false, false];
  const update = async (): Promise<void> => {
    again = fetching;
    if (fetching) return;
    fetching = true;
    const asked = performance.now();
    const fetched = await Promise.all(names.map((name) => fetchArray(name, shownRow.peek())));
    if (stopped) return;
    const arrays = fetched.filter((array) => array !== undefined);
    if (arrays.length === names.length) show(arrays);
    // The worker that reads a frame is the one that solves, and a huge frame must not starve the run.
    const rested = performance.now() + REST_FACTOR * (performance.now() - asked);
    while (phase.peek() === "running" && performance.now() < rested) await new Promise((wake) => setTimeout(wake, 30));
    fetching = false;
    if (again && !stopped) void update();
  };
  const stop = effect(() => {
    if (shownRun.value !== undefined && Number.isFinite(shownMoment.value)) void update();
  });
  return () => {
    stopped = true;
    stop();
  };
}
