// What the worker does for Live. The page makes one call for each frame that it draws.
import type { Live, LiveProgress, Recording, SavedState, Vector } from "../../../wasm-bindings/api/live-types.ts";
import {
  type Engine,
  type Model,
  OrreryError,
  type Parameters,
  type Scene,
  type Settings,
} from "../../../wasm-bindings/api/types.ts";
import type { ModelInfo } from "./host.ts";
import { elementNames } from "./names.ts";

/** How many saved states are kept to rewind to. */
export const MOST_SAVED = 300;

/** With what its initialization had to say. */
export interface Opened extends Pick<LiveProgress, "diagnostics" | "output"> {
  info: ModelInfo;
  settings: Settings;
  scene: Scene;
  grabbable: number[];
}

export type Gesture = { grab: number; point: Vector; frequency: number } | { drag: Vector } | { release: true };

export interface Order {
  /** These and the gestures act before time goes on. */
  inputs: Record<string, number>;
  gestures: Gesture[];
  time: number;
  milliseconds: number;
  /** The columns wanted, `time` first. */
  names: string[];
  /** Whether to save the state that is reached. */
  save: boolean;
}

export interface Frame extends LiveProgress {
  /** The new rows. */
  columns: Float64Array[];
  /** At the last row. */
  pose: Float32Array;
}

interface Running {
  model: Model;
  live: Live;
  opened: Opened;
  /** As the sliders have them now. */
  parameters: Parameters;
  /** The numbers that they have been set to, which a rewind must not take back. */
  tuned: Record<string, number>;
  saved: SavedState[];
  /** The rows that the page has been sent, and that the engine still has. */
  sent: { from: number; to: number };
}

export class LiveHost {
  readonly #engine: Engine;
  readonly #describe: (model: Model) => ModelInfo;
  #running: Running | undefined;

  constructor(engine: Engine, describe: (model: Model) => ModelInfo) {
    this.#engine = engine;
    this.#describe = describe;
  }

  /** If it `carriesOn`, it starts from the present state of the last run, which stays if this fails. */
  open(name: string, parameters: Parameters, settings: Partial<Settings>, carriesOn: boolean): Opened {
    const old = this.#running;
    const model = this.#engine.compile(name, parameters, { live: true });
    let live: Live | undefined;
    let first: LiveProgress;
    try {
      live = model.live(settings, { from: carriesOn ? old?.live : undefined });
      first = live.advance(live.settings.startTime);
      if (first.status === "failed") throw new OrreryError(first.diagnostics);
    } catch (error) {
      live?.dispose();
      model.dispose();
      throw error;
    }
    for (const each of old ? [...old.saved, old.live, old.model] : []) each.dispose();
    const { diagnostics, output } = first;
    const opened = {
      diagnostics,
      output,
      info: this.#describe(model),
      settings: live.settings,
      scene: live.scene(),
      grabbable: live.grabbable(),
    };
    this.#running = { model, live, opened, parameters, tuned: {}, saved: [], sent: { from: 0, to: 0 } };
    return opened;
  }

  /** Gives the running model these parameters from now on. False if that takes compiling again. */
  tune(parameters: Parameters): boolean {
    const run = this.#run();
    const changed = Object.keys({ ...parameters, ...run.parameters }).filter(
      (name) => parameters[name] !== run.parameters[name],
    );
    const typed = changed.map((name) => [name, Number(parameters[name])] as const);
    const numbers = typed.every(([, value]) => Number.isFinite(value)) ? typed : this.#evaluate(changed, parameters);
    if (!numbers || !run.live.set(Object.fromEntries(numbers))) return false;
    run.parameters = parameters;
    Object.assign(run.tuned, Object.fromEntries(numbers));
    return true;
  }

  step({ inputs, gestures, time, milliseconds, names, save }: Order): Frame {
    const run = this.#run();
    const { live, saved } = run;
    if (Object.keys(inputs).length > 0) live.set(inputs);
    for (const gesture of gestures) {
      if ("grab" in gesture) live.grab(gesture.grab, gesture.point, { frequency: gesture.frequency });
      else if ("drag" in gesture) live.drag(gesture.drag);
      else live.release();
    }
    const progress = live.advance(time, milliseconds);
    const { firstRow, rows } = progress;
    const fresh = { from: Math.max(firstRow, run.sent.to), to: rows };
    run.sent = { from: firstRow, to: rows };
    if (save && progress.status === "running") saved.push(live.save());
    if (saved.length > MOST_SAVED) saved.shift()?.dispose();
    const pose = live.poses({ from: Math.max(firstRow, rows - 1), to: rows });
    return { ...progress, columns: live.values(names, fresh), pose };
  }

  /** Goes back to the last state that was saved at `time`. */
  rewind(time: number): void {
    const { live, saved, tuned } = this.#run();
    const index = saved.findLastIndex((state) => state.time <= time);
    live.restore(saved[index]);
    for (const later of saved.splice(index + 1)) later.dispose();
    live.release();
    live.set(tuned);
  }

  /** As many of the last rows as the engine still has. */
  columns(names: string[]): Float64Array[] {
    const { live, sent } = this.#run();
    return live.values(names, sent);
  }

  array(name: string, time: number): Float64Array | undefined {
    const { live, sent } = this.#run();
    const row = live.values(["time"], sent)[0].lastIndexOf(time);
    return row < 0 ? undefined : live.values([name], { from: sent.from + row, to: sent.from + row + 1 })[0];
  }

  recording(): Recording {
    return this.#run().live.recording();
  }

  #run(): Running {
    if (!this.#running) throw new Error("no model is live");
    return this.#running;
  }

  /** The compiler tells what an expression is worth, or a parameter that is back at its written value. */
  #evaluate(names: string[], parameters: Parameters): (readonly [string, number])[] | undefined {
    const { info } = this.#run().opened;
    const model = this.#engine.compile(info.name, parameters);
    const variables = model.variables().filter(({ name }) => names.includes(name));
    model.dispose();
    if (variables.length < names.length || !variables.every(({ tunable }) => tunable)) return undefined;
    return variables.flatMap(({ name, dimensions, values = [] }) =>
      elementNames(name, dimensions).map((element, index) => [element, Number(values[index])] as const),
    );
  }
}
