import type { Channel } from "./channel.ts";
import { orreryError } from "./errors.ts";
import type { Live, SavedState } from "./live-types.ts";
import type { Run } from "./types.ts";

const DEFAULT_FREQUENCY = 20;

const handles = new WeakMap<Live, { channel: Channel; id: number }>();

/** The number by which this engine knows the run. */
export function idOf(live: Live, channel: Channel): number {
  const handle = handles.get(live);
  if (handle?.channel !== channel) throw orreryError("usage", "usage", "this live run is of another engine");
  return handle.id;
}

/** JSON would turn others into nulls. */
export function requireFinite(fields: object): void {
  for (const [name, value] of Object.entries(fields)) {
    if ([value].flat().some((item) => typeof item === "number" && !Number.isFinite(item)))
      throw orreryError("usage", "usage", `${name} must be a finite number`);
  }
}

/** `run` reads the rows, by the same number. */
export function openLive(channel: Channel, id: number, run: Run): Live {
  const ask = <Result>(call: string, fields?: object): Result => channel<Result>(call, { id, ...fields }).result;
  const askFinite = <Result>(call: string, fields: object): Result => {
    requireFinite(fields);
    return ask(call, fields);
  };
  const states = new WeakMap<SavedState, number>();
  let disposed = false;
  const { settings, values, csv, scene, poses, statistics } = run;
  const live: Live = {
    ...{ settings, values, csv, scene, poses, statistics },
    advance: (time, milliseconds) => {
      requireFinite({ time });
      return ask("advance", { time, milliseconds });
    },
    set: (given) => {
      const numbers = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, Number(value)]));
      requireFinite(numbers);
      return ask("set", { values: numbers });
    },
    grabbable: () => ask("grabbable"),
    grab: (shape, point, { frequency = DEFAULT_FREQUENCY } = {}) => askFinite("grab", { shape, point, frequency }),
    drag: (target) => askFinite("drag", { target }),
    release: () => ask("release"),
    save: () => {
      const { state, time } = ask<{ state: number; time: number }>("save");
      const saved: SavedState = {
        time,
        dispose: () => {
          if (!disposed) ask("drop", { state });
        },
      };
      states.set(saved, state);
      return saved;
    },
    restore: (saved) => {
      if (!states.has(saved)) throw orreryError("usage", "usage", "this state was saved by another run");
      return ask("restore", { state: states.get(saved) });
    },
    recording: () => ask("recording"),
    dispose: () => {
      disposed = true;
      run.dispose();
    },
  };
  handles.set(live, { channel, id });
  return live;
}
