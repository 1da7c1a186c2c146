// A live run as the page drives it: one call to its own worker for each frame, and never two at once.
import { batch, computed, effect, signal } from "@preact/signals";
import { orreryError } from "../../../wasm-bindings/api/errors.ts";
import type { LiveProgress, Vector } from "../../../wasm-bindings/api/live-types.ts";
import { type Diagnostic, OrreryError } from "../../../wasm-bindings/api/types.ts";
import { type Gesture, MOST_SAVED } from "../engine/live-host.ts";
import { setParameter } from "../parameters/ParameterRow.tsx";
import { isCovered, pause, play, playing, watchableRate } from "../simulation/clock.ts";
import { sameFiles } from "../simulation/inputs.ts";
import type { LiveSession } from "../simulation/live.ts";
import { MAX_PRINTED_LINES } from "../simulation/result.ts";
import { wantedOf } from "../simulation/runs.ts";
import { liveRun } from "../simulation/state.ts";
import { watched } from "../simulation/watching.ts";
import { notifyError } from "../ui/Notices.tsx";
import { overrides, sources, view } from "../workspace/state.ts";
import { bound } from "./controls.ts";
import { Devices } from "./devices.ts";
import { Pace, stepped } from "./pace.ts";
import { Rows } from "./rows.ts";
import { shownRun } from "./shown.ts";
import type { Take, Takes } from "./takes.ts";
import { WIDTHS_SEARCHED } from "./trigger.ts";

/** In seconds of the wall. */
const SAVE_EVERY_S = 0.1;
/** The solver gets most of a frame, however long frames are here. */
const BUDGET_MS = { least: 12, most: 60, share: 0.75, step: 2000 };
/** Of the spring that pulls a body, in radians per second of the wall. */
const SPRING_FREQUENCY = 20;
const MOST_DIAGNOSTICS = 50;

export class Session implements LiveSession {
  readonly take;
  readonly controls = computed(() =>
    this.take.value.model.controls.map((control) => bound(control, view.bindings.value?.[control.name])),
  );
  readonly #inputs = signal<ReadonlyMap<string, number>>(new Map());
  readonly inputs = computed(() => {
    const setTo = (name: string, parameter: boolean): number =>
      Number(parameter ? overrides.value[name] : this.#inputs.value.get(name));
    return new Map(
      this.controls.value.map(({ name, parameter, start }) => {
        const value = setTo(name, parameter);
        return [name, Number.isFinite(value) ? value : start];
      }),
    );
  });
  readonly grabbable = computed(() => this.take.value.grabbable);
  readonly spring = signal<LiveProgress["spring"]>();
  readonly status = signal<LiveProgress["status"]>("running");
  /** How far the run has come. */
  readonly time = signal(0);
  /** The times that it can be rewound to. */
  readonly marks = signal<number[]>([]);
  /** The earlier time that is shown. What came after it stays until the run goes on from there. */
  readonly rewound = signal<number | undefined>();
  /** It is at its start, and any control sets it going. */
  readonly waiting = signal(false);
  readonly slowed = signal<number | undefined>();
  readonly diagnostics = signal<readonly Diagnostic[]>([]);
  readonly summary = computed(() => {
    if (this.status.value === "failed") return "Live has stopped: the run failed.";
    if (this.status.value === "done") return "Live has stopped: the model ended the run.";
    return sameFiles(this.take.value.inputs.files, sources.value)
      ? "Live. It is confirmed when you end it."
      : "Live, on the text from before your change";
  });
  /** The model's time scale. */
  readonly span = computed(() => this.take.value.settings.stopTime - this.take.value.settings.startTime || 1);
  /** Seconds of the model for each of the wall, at a speed of 1. */
  readonly baseRate = computed(() => this.take.value.model.liveDefaults.speed || watchableRate(this.span.value));
  readonly #rate = computed(() => this.baseRate.value * view.speed.value);
  readonly devices;
  readonly end;

  readonly #takes;
  readonly #closed = new AbortController();
  readonly #pace = new Pace();
  #rows = new Rows();
  #printed: readonly string[] = [];
  /** What the next frame is to do. */
  #changes: Record<string, number> = {};
  #gestures: Gesture[] = [];
  #steps = 0;
  #restarting = false;
  #unsaved = 0;

  constructor(takes: Takes, first: Take, end: () => Promise<void>) {
    this.#takes = takes;
    this.take = signal(first);
    this.end = end;
    this.devices = new Devices(() => this.controls.peek(), this.#closed.signal);
  }

  /** Resolves once the first row is shown. */
  async start(waiting: boolean): Promise<void> {
    await this.#begin(this.take.peek(), false);
    if (this.#closed.signal.aborted) return;
    this.waiting.value = waiting;
    playing.value = !waiting;
    const { signal } = this.#closed;
    document.addEventListener("visibilitychange", () => document.hidden && this.#suspend(), { signal });
    signal.addEventListener(
      "abort",
      effect(() => {
        void [this.rewound.value, view.scope.value, this.diagnostics.value];
        queueMicrotask(() => this.#show());
      }),
    );
    void this.#loop();
  }

  close(): void {
    this.#closed.abort();
  }

  set(name: string, value: number): void {
    const control = this.controls.peek().find((each) => each.name === name);
    if (!control) return;
    if (control.parameter) setParameter(name, String(value));
    else {
      this.#inputs.value = new Map(this.#inputs.peek()).set(name, value);
      this.#changes[name] = value;
    }
    if (this.waiting.peek()) play();
  }

  grab(shape: number, point: Vector): void {
    this.#gestures.push({ grab: shape, point, frequency: SPRING_FREQUENCY / this.#rate.peek() });
    if (this.waiting.peek()) play();
  }

  drag(target: Vector): void {
    if ("drag" in (this.#gestures.at(-1) ?? {})) this.#gestures.pop();
    this.#gestures.push({ drag: target });
  }

  release(): void {
    this.#gestures.push({ release: true });
  }

  array(name: string, time: number): Promise<Float64Array | undefined> {
    return this.#takes.call("array", name, time).catch(() => undefined);
  }

  step(): void {
    pause();
    this.waiting.value = false;
    this.#steps++;
  }

  restart(): void {
    pause();
    this.#restarting = true;
  }

  rewind(time: number | undefined): void {
    pause();
    this.rewound.value = time;
  }

  async #loop(): Promise<void> {
    for (let last = performance.now(); ; ) {
      // A frame's own time may lie just before that of a key.
      const now = Math.max(last, await this.devices.nextTurn());
      if (this.#closed.signal.aborted) return;
      await this.#frame((now - last) / 1000).catch((error: unknown) => this.#fail(error));
      last = now;
    }
  }

  async #frame(waited: number): Promise<void> {
    // The first frame after a pause or a hidden tab has waited for no fault of the model.
    const seconds = this.#pace.isResting ? Math.min(waited, 1 / 60) : waited;
    const covered = isCovered();
    // A pointer that only passes by must not start the clock.
    if (this.waiting.peek()) this.devices.ignorePointer();
    const moved = this.devices.read(this.controls.peek(), this.inputs.peek(), Math.min(waited, 0.1));
    if (!covered) for (const [name, value] of moved) this.set(name, value);
    const running = playing.peek() && !covered;
    if (!running) this.#rest();
    const goesOn = running || this.#steps > 0;
    const rewound = this.rewound.peek();
    const isOver = rewound === undefined && this.status.peek() !== "running";
    if (this.#restarting) return this.#restart();
    if (isOver) pause();
    await this.#fillColumns();
    if (isOver || (rewound !== undefined && !goesOn)) {
      [this.#gestures, this.#steps] = [[], 0];
      return;
    }
    if (rewound !== undefined) return this.#goBack(rewound);
    const followed = await this.#takes.follow(this.take.peek(), !this.waiting.peek());
    if (followed instanceof OrreryError) this.#report(followed.diagnostics);
    else if (typeof followed === "object") return this.#begin(followed, followed.carriedOn);
    if (running) await this.#run(seconds);
    else if (this.#steps > 0) {
      this.#steps--;
      this.#unsaved = SAVE_EVERY_S;
      await this.#advance(stepped(this.time.peek(), this.#rate.peek()), BUDGET_MS.step);
    } else if (followed || this.#hasOrders()) await this.#advance(this.time.peek(), BUDGET_MS.most);
  }

  async #run(seconds: number): Promise<void> {
    const zoom = view.zoom.peek();
    batch(() => {
      this.waiting.value = false;
      if (!zoom) return;
      // The stretch that was zoomed to would scroll away, so its width is kept.
      view.scope.value = { ...view.scope.peek(), width: zoom[1] - zoom[0] };
      view.zoom.value = undefined;
    });
    const [from, rate] = [this.time.peek(), this.#rate.peek()];
    const budget = Math.max(BUDGET_MS.least, Math.min(BUDGET_MS.most, 1000 * seconds * BUDGET_MS.share));
    this.#unsaved += seconds;
    await this.#advance(this.#pace.next(from, seconds, rate), budget);
    this.#pace.note(this.time.peek() - from, seconds, rate);
    this.slowed.value = this.#pace.slowed;
  }

  /** A hidden tab gets no frames, so the loop would not notice the pause. */
  #suspend(): void {
    pause();
    this.#rest();
  }

  #rest(): void {
    this.#pace.rest();
    this.slowed.value = undefined;
  }

  #hasOrders(): boolean {
    return this.#gestures.length > 0 || Object.keys(this.#changes).length > 0;
  }

  async #advance(time: number, milliseconds: number): Promise<void> {
    if (this.#hasOrders()) this.#takes.noteAction();
    const [inputs, gestures, names] = [this.#changes, this.#gestures, wantedOf(this.take.peek())];
    [this.#changes, this.#gestures] = [{}, []];
    const save = this.#unsaved >= SAVE_EVERY_S;
    if (save) this.#unsaved = 0;
    const frame = await this.#takes.call("step", { inputs, gestures, time, milliseconds, names, save });
    this.#rows.add(names, frame.columns, frame.pose);
    if (frame.output.length > 0) this.#printed = [...this.#printed, ...frame.output].slice(-MAX_PRINTED_LINES);
    batch(() => {
      this.time.value = frame.time;
      this.status.value = frame.status;
      this.spring.value = frame.spring;
      if (frame.status !== "running") pause();
      else if (save) this.#mark(frame.time);
      this.#report(frame.diagnostics);
      this.#show();
    });
  }

  #mark(time: number): void {
    const marks = [...this.marks.peek(), time].slice(-MOST_SAVED);
    this.#rows.forgetBefore(marks[0] - WIDTHS_SEARCHED * this.#width(), marks[0]);
    const { earliest } = this.#rows;
    this.marks.value = marks.filter((mark) => mark >= earliest);
  }

  /** Controls stay as the user has them, and act from the earlier time on. */
  async #goBack(time: number): Promise<void> {
    try {
      await this.#takes.call("rewind", time);
    } catch (error) {
      if (!(error instanceof OrreryError)) throw error;
      // A model with C code cannot go back, but it can still go on.
      notifyError(error);
      this.#steps = 0;
      return this.rewind(undefined);
    }
    this.#rows.forgetAfter(time);
    this.#changes = Object.fromEntries(this.#inputs.peek());
    batch(() => {
      this.marks.value = this.marks.peek().filter((mark) => mark <= time);
      if (this.status.peek() !== "running") this.diagnostics.value = [];
      this.time.value = time;
      this.status.value = "running";
      this.rewound.value = undefined;
    });
  }

  async #restart(): Promise<void> {
    this.#restarting = false;
    await this.#begin(await this.#takes.open(), false);
    this.waiting.value = true;
  }

  /** A take that was `carriedOn` from the last keeps its curves and its controls. */
  async #begin(take: Take, carriedOn: boolean): Promise<void> {
    if (carriedOn) this.#rows.forgetPoses();
    else {
      [this.#rows, this.#printed, this.#steps] = [new Rows(), [], 0];
      this.devices.forget();
    }
    const isInput = (name: string): boolean => take.model.controls.some((control) => control.name === name);
    const kept = carriedOn ? [...this.#inputs.peek()].filter(([name]) => isInput(name)) : [];
    this.#changes = Object.fromEntries(Object.entries(this.#changes).filter(([name]) => carriedOn && isInput(name)));
    [this.#gestures, this.#unsaved] = [[], SAVE_EVERY_S];
    this.#rest();
    batch(() => {
      this.take.value = take;
      this.#inputs.value = new Map(kept);
      this.marks.value = [];
      this.diagnostics.value = take.diagnostics;
      this.rewound.value = undefined;
    });
    this.#printed = [...this.#printed, ...take.output].slice(-MAX_PRINTED_LINES);
    await this.#advance(carriedOn ? this.time.peek() : take.settings.startTime, BUDGET_MS.step);
  }

  async #fillColumns(): Promise<void> {
    const missing = watched.peek().filter((name) => !this.#rows.column(name));
    const names = missing.length > 0 ? wantedOf(this.take.peek()).filter((name) => missing.includes(name)) : [];
    if (names.length === 0) return;
    const columns = await this.#takes.call("columns", names);
    for (const [index, name] of names.entries()) this.#rows.fill(name, columns[index]);
    this.#show();
  }

  #report(more: readonly Diagnostic[]): void {
    if (more.length === 0) return;
    const others = this.diagnostics.peek().filter(({ text }) => !more.some((each) => each.text === text));
    this.diagnostics.value = [...others, ...more].slice(-MOST_DIAGNOSTICS);
  }

  #fail(error: unknown): void {
    if (this.#closed.signal.aborted) return;
    const cause = error instanceof OrreryError ? error : orreryError("internal", "page", String(error));
    batch(() => {
      pause();
      this.status.value = "failed";
      this.diagnostics.value = cause.diagnostics;
    });
  }

  #width(): number {
    return view.scope.peek()?.width ?? this.span.peek();
  }

  #show(): void {
    // A take that has just begun has no frame yet.
    if (this.#closed.signal.aborted || Number.isNaN(this.#rows.earliest)) return;
    const run = shownRun(this.take.peek(), this.#rows, this.rewound.peek() ?? this.time.peek(), this.#width());
    liveRun.value = { ...run, diagnostics: this.diagnostics.peek(), printed: this.#printed };
  }
}
