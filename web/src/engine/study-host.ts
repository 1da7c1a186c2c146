// The worker's side of studies. One worker holds a study, and others may help with its runs, each over a port.
// This imports no value from the worker's own code, which a browser might otherwise run a second time.

import { type Helper, shareOut } from "../../../wasm-bindings/api/sharing.ts";
import type { Batch, SharedStudy, Studies, Study, StudyProgress } from "../../../wasm-bindings/api/study-types.ts";
import type { Engine, Parameters as Values } from "../../../wasm-bindings/api/types.ts";
import type { Host } from "./host.ts";
import { spectrumStudy } from "./spectrum-study.ts";

type Methods = Studies & { spectrum: typeof spectrumStudy };
export type Method = keyof Methods;
export type QuestionOf<Name extends Method> = Parameters<Methods[Name]>[0];
export type AnswerOf<Name extends Method> = ReturnType<Methods[Name]> extends Study<infer Answer> ? Answer : never;

export interface Job<Name extends Method = Method> {
  method: Name;
  question: QuestionOf<Name>;
  model: string;
  parameters: Values;
}

type Progress = StudyProgress<unknown>;

/** The page hears of a study this often, and so can stop it this soon. */
const SLICE_MS = 25;

/** Has the worker at the other end make some runs. It answers in order, with null for a batch that it could not make. */
function helperAt(port: MessagePort): Helper {
  const waiting: ((outcomes: Uint8Array | null) => void)[] = [];
  port.onmessage = ({ data }) => waiting.shift()?.(data);
  return (batch) =>
    new Promise((resolve, reject) => {
      waiting.push((outcomes) => (outcomes ? resolve(outcomes) : reject(new Error("a helper failed"))));
      port.postMessage(batch);
    });
}

/** A study that goes on between the page's calls, so that no helper waits for them. */
class Sharing {
  readonly #study: SharedStudy<unknown>;
  readonly #helpers: Helper[];
  #going: { pause: AbortController; ended: Promise<unknown> } | undefined;
  #unread: Progress = { status: "running", confirming: false, runs: 0, failedRuns: 0, diagnostics: [] };
  #wake = (): void => {};

  constructor(study: SharedStudy<unknown>, ports: MessagePort[]) {
    this.#study = study;
    this.#helpers = ports.map(helperAt);
  }

  async next(): Promise<Progress> {
    if (!this.#going) {
      const pause = new AbortController();
      const ended = shareOut(this.#study, this.#helpers, (progress) => this.#note(progress), pause.signal);
      this.#going = { pause, ended };
    }
    const slice = new Promise<void>((wake) => {
      this.#wake = wake;
      setTimeout(wake, SLICE_MS);
    });
    await Promise.race([this.#going.ended, slice]);
    const progress = this.#unread;
    this.#unread = { ...progress, answer: undefined, diagnostics: [] };
    return progress;
  }

  async pause(): Promise<void> {
    const going = this.#going;
    this.#going = undefined;
    going?.pause.abort();
    await going?.ended;
  }

  #note(progress: Progress): void {
    const { answer, diagnostics, confirming } = this.#unread;
    this.#unread = {
      ...progress,
      answer: progress.answer ?? answer,
      diagnostics: [...diagnostics, ...progress.diagnostics],
    };
    if (progress.confirming && !confirming) this.#wake();
  }
}

export class StudyHost {
  readonly #engine: Engine;
  readonly #host: Host;
  #study: Study<unknown> | undefined;
  #sharing: Sharing | undefined;
  #ports: MessagePort[] = [];

  constructor(engine: Engine, host: Host) {
    this.#host = host;
    this.#engine = engine;
  }

  /** Starts a study, and takes its first slice. Each port leads to a worker that has been asked to `help`. */
  async begin(job: Job, ...ports: MessagePort[]): Promise<Progress> {
    const study = await this.#open(job, ports);
    if (ports.length > 0) this.#sharing = new Sharing(study as SharedStudy<unknown>, ports);
    return this.next();
  }

  async next(): Promise<Progress> {
    if (!this.#study) throw new Error("no study has begun");
    return this.#sharing?.next() ?? this.#study.advance(SLICE_MS);
  }

  async help(job: Job, port: MessagePort): Promise<void> {
    const study = (await this.#open(job, [port])) as SharedStudy<unknown>;
    port.onmessage = ({ data }: MessageEvent<Batch>) => {
      try {
        const outcomes = study.perform(data);
        port.postMessage(outcomes, [outcomes.buffer]);
      } catch {
        // The study's own worker then makes these runs, and reports what is wrong.
        port.postMessage(null);
      }
    };
  }

  /** Batches that are still out are never heard of again. */
  async end(): Promise<void> {
    await this.#sharing?.pause().catch(() => {});
    for (const port of this.#ports.splice(0)) {
      port.onmessage = null;
      port.close();
    }
    this.#study?.dispose();
    this.#study = this.#sharing = undefined;
  }

  async #open({ method, question, model, parameters }: Job, ports: MessagePort[]): Promise<Study<unknown>> {
    await this.end();
    this.#ports = ports;
    const open = (): Study<unknown> => {
      if (method !== "spectrum")
        return Reflect.apply(this.#engine[method], this.#engine, [question, model, parameters]);
      this.#host.prepare(model, parameters, question.settings?.recording !== undefined);
      return spectrumStudy(question as QuestionOf<"spectrum">, this.#host.model());
    };
    this.#study = await this.#host.compiling(open);
    return this.#study;
  }
}
