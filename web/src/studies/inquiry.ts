// Keeps the answer to a question in step with the workspace, in workers of its own that stay warm between questions.

import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { orreryError } from "../../../wasm-bindings/api/errors.ts";
import type { StudyProgress } from "../../../wasm-bindings/api/study-types.ts";
import { type Diagnostic, OrreryError } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import type { AnswerOf, Job, Method, QuestionOf } from "../engine/study-host.ts";
import { compiles, diagnosed, isLive, model, overridesOf } from "../simulation/state.ts";
import { loadLibraries, neededLibraries } from "../storage/libraries.ts";
import { opened, settings, sources } from "../workspace/state.ts";

/** For this long a study may go on to its first answer although a slider has moved, or a drag would show none. */
const GRACE_MS = 250;
/** A worker that is still in a run this long after Stop, or after a change, is ended. */
const STOP_MS = 300;
const CHANGE_MS = 2000;
/** Each worker holds the libraries and the compiled model. */
const MOST_HELPERS = 5;
const IDLE_MS = 60_000;

export interface Asked<Name extends Method = Method> {
  method: Name;
  question: QuestionOf<Name>;
  /** Parameters whose sliders make no difference to it. */
  without?: string[];
}

type Phase = "running" | "confirming" | "done" | "failed" | "stopped";

export interface Standing extends Pick<StudyProgress<unknown>, "runs" | "failedRuns" | "fraction" | "confirmed"> {
  phase: Phase;
  diagnostics: Diagnostic[];
}

interface Keyed {
  job: Job;
  /** The same for jobs with the same answer. */
  key: string;
}

export interface Answered<Name extends Method> {
  question: QuestionOf<Name>;
  answer: AnswerOf<Name>;
}

const STARTING: Standing = { phase: "running", runs: 0, failedRuns: 0, diagnostics: [] };

const identities = new WeakMap<object, number>();
let lastIdentity = 0;

/** Stands for a long text or column in a key. */
function identityOf(value: object): number {
  if (!identities.has(value)) identities.set(value, ++lastIdentity);
  return identities.get(value) ?? 0;
}

function obstacleTo(method: Method | undefined): string | undefined {
  if (isLive.value) return "End Live first.";
  if (settings.value.recording && method !== "spectrum")
    return "Discard the recording first: a replay cannot be varied.";
  const isCompiled = model.value && compiles.value && diagnosed.value === sources.value;
  return isCompiled ? undefined : "Waiting for the model to compile…";
}

function keyed({ method, question, without = [] }: Asked): Keyed | undefined {
  if (!model.value || obstacleTo(method)) return undefined;
  const parameters = Object.entries(overridesOf(model.value)).filter(([name]) => !without.includes(name));
  const job = {
    method,
    question: { ...question, settings: settings.value },
    model: model.value.name,
    parameters: Object.fromEntries(parameters),
  };
  const inputs = [job, identityOf(sources.value), neededLibraries.value];
  return { job, key: JSON.stringify(inputs, (_, value) => (ArrayBuffer.isView(value) ? identityOf(value) : value)) };
}

const modelName = computed(() => model.value?.name);

export class Inquiry {
  readonly standing = signal(STARTING);
  /** At work for long enough to say so. Saying it at once would flicker under a slider. */
  readonly lingering = signal(false);
  /** Why the study cannot be made at present. */
  readonly obstacle = computed(() => obstacleTo(this.#asked.value?.method));
  /** The answer that is shown belongs to an earlier question. */
  readonly stale = computed(() => this.#shown.value !== undefined && this.#shown.value.key !== this.#wanted.value?.key);
  /** It has been stale for longer than the moment between two answers. */
  readonly outdated = computed(
    () => this.stale.value && (this.lingering.value || !this.#wanted.value || this.#halted.value),
  );

  readonly #asked: ReadonlySignal<Asked | undefined>;
  readonly #wanted = computed(() => this.#asked.value && keyed(this.#asked.value));
  readonly #halted = computed(() => ["failed", "stopped"].includes(this.standing.value.phase));
  readonly #shown = signal<(Keyed & { answer: unknown }) | undefined>();
  readonly #holder = new EngineClient();
  readonly #helpers = Array.from(
    { length: Math.max(0, Math.min(MOST_HELPERS, navigator.hardwareConcurrency - 1)) },
    () => new EngineClient(),
  );
  /** The key of the job that was begun last. */
  #begun: string | undefined;
  #working = false;
  #stopping = false;
  #linger: ReturnType<typeof setTimeout> | undefined;
  #idle: ReturnType<typeof setTimeout> | undefined;

  /** `asked` is undefined while nothing is, or the question is incomplete. */
  constructor(asked: ReadonlySignal<Asked | undefined>) {
    this.#asked = asked;
    const method = computed(() => asked.value?.method);
    effect(() => {
      void [method.value, opened.value, modelName.value];
      this.#shown.value = this.#begun = undefined;
    });
    effect(() => {
      void [this.#wanted.value, method.value];
      untracked(() => this.#follow());
    });
  }

  /** The latest answer, if it is one of this method. */
  answered<Name extends Method>(method: Name): Answered<Name> | undefined {
    const shown = this.#shown.value;
    if (shown?.job.method !== method) return undefined;
    return { question: shown.job.question as QuestionOf<Name>, answer: shown.answer as AnswerOf<Name> };
  }

  stop(): void {
    this.#stopping = this.#working;
    for (const client of [this.#holder, ...this.#helpers]) client.impose(STOP_MS);
  }

  again(): void {
    this.#begun = undefined;
    this.#follow();
  }

  /** Makes a change that takes up the answer, and is therefore no reason to ask again. */
  adopt(change: () => void): void {
    batch(() => {
      const [shown, settled] = [this.#shown.peek(), this.standing.peek().phase === "done"];
      change();
      const key = this.#wanted.peek()?.key;
      if (!shown || !key || !settled) return;
      this.#begun = key;
      this.#shown.value = { ...shown, key };
    });
  }

  #follow(): void {
    clearTimeout(this.#idle);
    if (!this.#asked.peek()) this.#idle = setTimeout(() => this.#release(), IDLE_MS);
    if (this.#begun !== undefined && this.#wanted.peek()?.key === this.#begun) return;
    if (this.#working) this.#holder.impose(CHANGE_MS);
    else void this.#work();
  }

  #release(): void {
    for (const client of [this.#holder, ...this.#helpers]) client.terminate();
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (let next = this.#wanted.peek(); next && next.key !== this.#begun; next = this.#wanted.peek()) {
      this.#begun = next.key;
      this.#stopping = false;
      this.standing.value = STARTING;
      this.#lingerAfter(GRACE_MS);
      const phase = await this.#perform(next);
      // A job that was cut short is made again if the workspace comes back to it.
      if (!phase) this.#begun = undefined;
      else this.standing.value = { ...this.standing.peek(), phase };
      if (phase) this.lingering.value = false;
    }
    clearTimeout(this.#linger);
    this.lingering.value = this.#working = false;
  }

  #lingerAfter(milliseconds: number): void {
    clearTimeout(this.#linger);
    this.#linger = setTimeout(() => {
      this.lingering.value = true;
    }, milliseconds);
  }

  /** Undefined if a change overtook it. */
  async #perform(keyed: Keyed): Promise<Phase | undefined> {
    const isShared = keyed.job.method === "sample" || keyed.job.method === "map";
    const clients = [this.#holder, ...(isShared ? this.#helpers : [])];
    try {
      return await this.#pursue(keyed, clients);
    } catch (error) {
      if (this.#stopping) return "stopped";
      if (this.#wanted.peek()?.key !== keyed.key) return undefined;
      const { diagnostics } = error instanceof OrreryError ? error : orreryError("internal", "page", String(error));
      this.standing.value = { ...this.standing.peek(), diagnostics };
      return "failed";
    } finally {
      for (const client of clients) {
        client.call("study", "end").catch(() => {});
        client.impose(this.#stopping ? STOP_MS : CHANGE_MS);
      }
    }
  }

  async #pursue({ job, key }: Keyed, clients: EngineClient[]): Promise<Phase | undefined> {
    const files = sources.peek();
    const libraries = await loadLibraries(neededLibraries.peek());
    for (const client of clients) {
      client.useLibraries(libraries);
      // Whatever makes this fail also fails the next call.
      client.useFiles(files).catch(() => {});
    }
    const ports = clients.slice(1).map((helper) => {
      const { port1, port2 } = new MessageChannel();
      // The study goes on without a helper that fails.
      helper.call("study", "help", job, port2).catch(() => {});
      return port1;
    });
    const began = performance.now();
    const isRecent = (): boolean => performance.now() - began < GRACE_MS;
    const isOvertaken = (): boolean => this.#wanted.peek()?.key !== key || this.#begun !== key;
    let answer: unknown;
    for (let call = this.#holder.call("study", "begin", job, ...ports); ; call = this.#holder.call("study", "next")) {
      const { status, confirming, answer: newer, diagnostics, ...counts } = (await call) as StudyProgress<unknown>;
      if (this.#begun !== key) return undefined;
      const before = this.standing.peek();
      const phase = status !== "running" ? status : confirming ? "confirming" : "running";
      answer = newer ?? answer;
      batch(() => {
        this.standing.value = { ...counts, phase, diagnostics: [...before.diagnostics, ...diagnostics] };
        // The first steps of a quick study would only flicker in place of the last answer.
        const withheld = phase === "running" && isRecent() && this.#shown.peek() !== undefined;
        if (answer && !withheld && answer !== this.#shown.peek()?.answer) this.#shown.value = { job, key, answer };
      });
      if (status !== "running") return status;
      if (confirming && before.phase === "running") {
        if (isRecent()) this.lingering.value = false;
        this.#lingerAfter(GRACE_MS);
      }
      if (this.#stopping) return "stopped";
      if (isOvertaken() && (confirming || !isRecent())) return undefined;
    }
  }
}
