// Tells work from looking around, and can take back any step of work. It watches the signals, so a new control needs
// to do nothing to be undoable.
import { batch, effect, type Signal, signal, untracked } from "@preact/signals";
import { switchSetup } from "./setups.ts";
import {
  chosenModel,
  emptyFolders,
  files,
  libraries,
  name,
  opened,
  overrides,
  settings,
  setupOwner,
  setups,
  view,
} from "./state.ts";

/** What counts as work, by the words that complete "Undo the change of". */
const WORK: [subject: string, Signal<unknown>][] = [
  ["files", files],
  ["parameters", overrides],
  ["settings", settings],
  ["charts", view.charts],
  ["the sweep", view.sweep],
  ["the study", view.studies],
  ["pinned runs", view.pins],
  ["controls", view.bindings],
  ["libraries", libraries],
  ["the name", name],
];
/** What is restored with it, but is no work by itself. */
const CONTEXT: Signal<unknown>[] = [chosenModel, setups, emptyFolders, view.timesAside];
const SIGNALS = [...WORK.map(([, each]) => each), ...CONTEXT];

const MAX_STEPS = 100;
/** Changes of one thing with shorter pauses than this are one step, as in typing or dragging. */
const PAUSE_MS = 1500;

interface Snapshot {
  values: unknown[];
  owner: string | undefined;
}

export interface Step {
  subject: string;
  state: Snapshot;
}

export const undoable = signal<Step[]>([]);
export const redoable = signal<Step[]>([]);
/** Rises with each piece of work. */
export const workCount = signal(0);

const snapshot = (): Snapshot => ({ values: SIGNALS.map((each) => each.value), owner: setupOwner.value });

let last = snapshot();
let lastOpened = opened.peek();
let gesture = { key: "", at: 0 };

/** The same for changes that go on with one another: which parts changed, and how many there are afterwards. */
function gestureKey(before: unknown, after: unknown): string {
  if (typeof after !== "object" || after === null) return typeof after;
  const parts = Object.entries(after);
  return [parts.length, ...parts.filter(([key, part]) => Object(before)[key] !== part).map(([key]) => key)].join();
}

function record(): void {
  const [before, now] = [last, snapshot()];
  last = now;
  if (lastOpened !== opened.value) {
    lastOpened = opened.value;
    gesture.key = "";
    undoable.value = redoable.value = [];
    return;
  }
  const index = WORK.findIndex((_, each) => before.values[each] !== now.values[each]);
  if (index < 0) return;
  const [subject] = WORK[index];
  const [key, at] = [`${subject} ${gestureKey(before.values[index], now.values[index])}`, performance.now()];
  if (key !== gesture.key || at - gesture.at > PAUSE_MS) {
    undoable.value = [...undoable.value.slice(1 - MAX_STEPS), { subject, state: before }];
  }
  gesture = { key, at };
  redoable.value = [];
  workCount.value++;
}

effect(() => {
  void [snapshot(), opened.value];
  untracked(record);
});

/** Makes a change that is no work, such as picking another model. */
export function asLooking(change: () => void): void {
  untracked(() =>
    batch(() => {
      record();
      const { owner } = last;
      change();
      last = snapshot();
      if (last.owner !== owner) gesture.key = "";
    }),
  );
}

/** Makes a change that follows from the last step, and is taken back with it. */
export function asConsequence(change: () => void): void {
  asLooking(() => {
    change();
    workCount.value++;
  });
}

/** Makes a change that is a step by itself, however soon it follows a like one. */
export function asStep(change: () => void): void {
  gesture.key = "";
  change();
  gesture.key = "";
}

export function chooseModel(model: string): void {
  asLooking(() => {
    switchSetup(model);
    chosenModel.value = model;
  });
}

function retrace(from: Signal<Step[]>, to: Signal<Step[]>): void {
  const step = from.value.at(-1);
  if (!step) return;
  asConsequence(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { subject: step.subject, state: last }];
    gesture.key = "";
    if (step.state.owner !== undefined) switchSetup(step.state.owner);
    for (const [index, each] of SIGNALS.entries()) each.value = step.state.values[index];
  });
}

export const undo = (): void => retrace(undoable, redoable);
export const redo = (): void => retrace(redoable, undoable);
