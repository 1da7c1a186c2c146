// Linearizing compiles and runs the model, so it has an engine of its own and holds up neither plots nor editor.
import type { LinearQuestion, LinearSystem, Root } from "../../../wasm-bindings/api/linear-types.ts";
import type { Parameters, SourceFile } from "../../../wasm-bindings/api/types.ts";
import { EngineClient, Interrupted } from "../engine/client.ts";
import { loadLibraries, neededLibraries } from "../libraries/store.ts";

const PATIENCE_MS = 60_000;

export interface Job {
  files: SourceFile[];
  model: string;
  parameters: Parameters;
  question: LinearQuestion;
  /** Other values of a swept parameter, for the locus of the poles. */
  variants: Parameters[];
}

export interface Analysis {
  system: LinearSystem;
  locus: Root[][];
}

const analyst = new EngineClient();
let newest: Job | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function run(job: Job): Promise<Analysis> {
  const linearize = (question: LinearQuestion, parameters: Parameters): Promise<LinearSystem> => {
    const answer = analyst.call("linearize", question, job.model, parameters);
    analyst.impose(PATIENCE_MS);
    return answer;
  };
  if (job !== newest) throw new Interrupted();
  analyst.useLibraries(await loadLibraries(neededLibraries.peek()));
  await analyst.call("setFiles", job.files);
  const system = await linearize(job.question, job.parameters);
  const { at, steady } = job.question;
  const locus: Root[][] = [];
  for (const variant of job.variants) {
    if (job === newest) locus.push((await linearize({ at, steady }, { ...job.parameters, ...variant })).poles);
  }
  return { system, locus };
}

/** Jobs that a newer one overtakes while they wait, as when a slider is dragged, are dropped. */
export function analyse(job: Job): Promise<Analysis> {
  newest = job;
  const answer = queue.then(() => run(job));
  queue = answer.catch(() => {});
  return answer;
}
