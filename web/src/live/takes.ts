// A take is a live run of one compiled model, which has one recording. An edit of the text begins another.
import { batch } from "@preact/signals";
import { OrreryError, type Parameters, type RunSettings } from "../../../wasm-bindings/api/types.ts";
import { EngineClient, Interrupted } from "../engine/client.ts";
import type { LiveHost, Opened } from "../engine/live-host.ts";
import { type Inputs, sameFields, sameFiles } from "../simulation/inputs.ts";
import { unrecordedSettings } from "../simulation/live.ts";
import type { CompiledModel } from "../simulation/result.ts";
import { indexed, newRunId } from "../simulation/runs.ts";
import { compiles, diagnosed, model, overridesOf } from "../simulation/state.ts";
import { loadLibraries, neededLibraries } from "../storage/libraries.ts";
import { notify } from "../ui/Notices.tsx";
import { overrides, settings, sources, view } from "../workspace/state.ts";
import type { Pin } from "../workspace/view.ts";

/** How long the worker may take to hand over its recording, if it is stuck in a step. */
const PATIENCE_MS = 10_000;

export interface Take extends Omit<Opened, "info"> {
  id: number;
  model: CompiledModel;
  /** What it was compiled from. Sliders that move later are in its recording. */
  inputs: Inputs;
  /** It began with the last take's state. */
  carriedOn: boolean;
}

function pinOf({ files, parameters, chosen }: Inputs, name: string): Pin {
  return { files, model: name, parameters, settings: chosen };
}

function addPin(pin: Pin, notice: string): void {
  const { recording } = pin.settings;
  const isSame = (other: Pin): boolean => JSON.stringify(other.settings.recording) === JSON.stringify(recording);
  if (view.pins.peek()?.some(isSame)) return;
  view.pins.value = [...(view.pins.peek() ?? []), pin];
  notify(notice);
}

export class Takes {
  readonly #client = new EngineClient();
  readonly #onAction: () => void;
  /** The run that Live began from, if that has a recording. */
  readonly #earlier: Pin | undefined;
  /** The text and the sliders that were last acted on, whether or not that worked. */
  #tried = { files: sources.peek(), parameters: {} as Parameters };
  /** The user has done something in this take. */
  #acted = false;
  #closed = false;

  constructor(onAction: () => void) {
    this.#onAction = onAction;
    const compiled = model.peek();
    const chosen = settings.peek();
    if (compiled && chosen.recording) this.#earlier = pinOf({ ...this.#present(compiled), chosen }, compiled.name);
  }

  call<Name extends keyof LiveHost>(name: Name, ...args: ArgumentsOf<Name>): Promise<ReturnType<LiveHost[Name]>> {
    if (this.#closed) return Promise.reject(new Interrupted());
    return this.#client.call("live", name, args) as Promise<ReturnType<LiveHost[Name]>>;
  }

  noteAction(): void {
    this.#acted = true;
    this.#onAction();
  }

  /** Compiles the workspace's model, and starts it anew or from where the `last` take is. */
  async open(last?: Take): Promise<Take> {
    const compiled = model.peek();
    if (!compiled) throw new Interrupted();
    const inputs = this.#present(compiled);
    this.#tried = inputs;
    const { generation } = this.#client;
    this.#client.useLibraries(await loadLibraries(inputs.libraries));
    if (this.#closed) throw new Interrupted();
    // Other libraries take another worker, which has no state to go on from.
    const carriedOn = last !== undefined && generation === this.#client.generation;
    await this.#client.useFiles(inputs.files);
    const { info, ...opened } = await this.call("open", compiled.name, inputs.parameters, inputs.chosen, carriedOn);
    this.#acted = false;
    return { ...opened, id: newRunId(), model: indexed(info), inputs, carriedOn };
  }

  /**
   * Takes up a change of the text or of a slider: as a new take, or else it tells whether there was one.
   * A take that is not `underWay` starts anew, so that start values count.
   */
  async follow(take: Take, underWay: boolean): Promise<Take | OrreryError | boolean> {
    const compiled = model.peek();
    if (!compiled) return false;
    const { files, parameters } = this.#present(compiled);
    const sound = compiles.peek() && diagnosed.peek() === files;
    const edited = sound && !sameFiles(files, this.#tried.files);
    if (!edited && sameFields(parameters, this.#tried.parameters)) return false;
    try {
      this.#tried = { files: this.#tried.files, parameters };
      // A parameter that needs compiling is an action too, both of the take that it ends and of the next.
      const steered = underWay && !edited;
      if (steered) this.noteAction();
      if (steered && (await this.call("tune", parameters))) return true;
      const done = this.#acted ? await this.#recorded(take) : undefined;
      const next = await this.open(underWay ? take : undefined);
      if (steered) this.noteAction();
      if (done) addPin(pinOf(done, take.model.name), "What you did before this change is pinned.");
      return next;
    } catch (error) {
      // The last take goes on.
      if (error instanceof OrreryError && error.failure !== "internal") return error;
      throw error;
    }
  }

  /** Gives a function that makes the take the workspace's run. Nothing that was recorded before is lost by that. */
  async keeping(take: Take): Promise<() => void> {
    const asked = this.#recorded(take);
    this.#client.impose(PATIENCE_MS);
    const done = await asked;
    return () =>
      batch(() => {
        if (!done) return;
        if (!sameFiles(done.files, sources.peek())) {
          return addPin(pinOf(done, take.model.name), "The text has changed since, so the live run is pinned.");
        }
        if (this.#earlier) addPin(this.#earlier, "Your earlier live run is pinned.");
        const others = Object.entries(overrides.peek()).filter(([name]) => !take.model.byName.has(name));
        overrides.value = { ...Object.fromEntries(others), ...done.parameters };
        settings.value = done.chosen;
        const times = Object.entries(take.inputs.chosen).filter(([name]) => !(name in done.chosen));
        view.timesAside.value = times.length > 0 ? Object.fromEntries(times) : undefined;
      });
  }

  close(): void {
    this.#closed = true;
    this.#client.terminate();
  }

  #present(compiled: CompiledModel): Inputs {
    const chosen = unrecordedSettings();
    const parameters = overridesOf(compiled);
    // A live run confirms nothing.
    return { files: sources.peek(), libraries: neededLibraries.peek(), parameters, chosen, derivatives: [] };
  }

  /** What replays the take. Undefined if no time has passed in it. */
  async #recorded({ inputs }: Take): Promise<Inputs | undefined> {
    const recording = await this.call("recording");
    const { startTime: _start, stopTime: _stop, ...rest } = inputs.chosen;
    const chosen: RunSettings = { ...rest, recording };
    return recording.stopTime > recording.startTime ? { ...inputs, chosen } : undefined;
  }
}

type ArgumentsOf<Name extends keyof LiveHost> = LiveHost[Name] extends (...args: infer List) => unknown ? List : never;
