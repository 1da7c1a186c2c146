import type { RunMode } from "../../../wasm-bindings/api/explanation-types.ts";
import { sideEngine } from "../assistant/engine.ts";
import { Interrupted } from "../engine/client.ts";
import type { Excerpt, Lists, Overview } from "../engine/explained.ts";
import type { CompiledModel } from "../simulation/result.ts";
import { overridesOf, simulator } from "../simulation/state.ts";

// Explaining compiles the model again.
const explainer = sideEngine(120_000);
let newest: { model: CompiledModel; overview: Promise<Overview> } | undefined;

async function work(model: CompiledModel): Promise<Overview> {
  if (model !== newest?.model) throw new Interrupted();
  return explainer("explain", model.name, overridesOf(model));
}

/** The answer is kept while the model is. Models that a newer one overtakes while they wait are dropped. */
export function explain(model: CompiledModel): Promise<Overview> {
  if (newest?.model !== model) {
    const earlier = newest?.overview.catch(() => {}) ?? Promise.resolve();
    newest = { model, overview: earlier.then(() => work(model)) };
  }
  return newest.overview;
}

/** Their lists are kept by the worker that has the run. */
const ofModes = new WeakSet<Overview>();

export async function explainMode(run: number, mode: RunMode): Promise<Overview> {
  const overview = await simulator.call("explainMode", run, mode);
  ofModes.add(overview);
  return overview;
}

export async function excerpt<Name extends keyof Lists>(
  overview: Overview,
  list: Name,
  query: string,
  from: number,
  count: number,
): Promise<Excerpt<Lists[Name]>> {
  const call = ofModes.has(overview) ? simulator.call.bind(simulator) : explainer;
  return (await call("excerpt", list, query, from, count)) as Excerpt<Lists[Name]>;
}
