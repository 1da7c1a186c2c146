// Explaining compiles the model again, so it has an engine of its own and holds up neither plots nor editor.
import { EngineClient, Interrupted } from "../engine/client.ts";
import type { Excerpt, Lists, Overview } from "../engine/explained.ts";
import { loadLibraries, neededLibraries } from "../libraries/store.ts";
import type { CompiledModel } from "../simulation/result.ts";
import { sources } from "../simulation/state.ts";
import { overrides } from "../workspace/state.ts";

const PATIENCE_MS = 120_000;

const explainer = new EngineClient();
let newest: { model: CompiledModel; overview: Promise<Overview> } | undefined;

async function work(model: CompiledModel): Promise<Overview> {
  if (model !== newest?.model) throw new Interrupted();
  const parameters = Object.entries(overrides.peek()).filter(([name]) => model.byName.get(name)?.settable);
  explainer.useLibraries(await loadLibraries(neededLibraries.peek()));
  await explainer.call("setFiles", sources.peek());
  const overview = explainer.call("explain", model.name, Object.fromEntries(parameters));
  explainer.impose(PATIENCE_MS);
  return overview;
}

/** The answer is kept while the model is. Models that a newer one overtakes while they wait are dropped. */
export function explain(model: CompiledModel): Promise<Overview> {
  if (newest?.model !== model) {
    const earlier = newest?.overview.catch(() => {}) ?? Promise.resolve();
    newest = { model, overview: earlier.then(() => work(model)) };
  }
  return newest.overview;
}

export async function excerpt<Name extends keyof Lists>(
  list: Name,
  query: string,
  from: number,
  count: number,
): Promise<Excerpt<Lists[Name]>> {
  return (await explainer.call("excerpt", list, query, from, count)) as Excerpt<Lists[Name]>;
}
