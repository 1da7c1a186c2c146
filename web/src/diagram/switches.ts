// In Live, a click on a component flips the input or the parameter that the engine says works it.
import { computed } from "@preact/signals";
import { setParameter } from "../parameters/ParameterRow.tsx";
import { live } from "../simulation/live.ts";
import { liveRun } from "../simulation/state.ts";
import { overrides } from "../workspace/state.ts";

const liveModel = computed(() => liveRun.value?.model);

/** What throws the component at this path, if anything can now. */
export function switchOf(path: string): (() => void) | undefined {
  const [session, model] = [live.value, liveModel.value];
  if (!session || !model || !Object.hasOwn(model.switches, path)) return undefined;
  const name = model.switches[path];
  return () => {
    const input = session.inputs.peek().get(name);
    if (input !== undefined) return session.set(name, input ? 0 : 1);
    const value = overrides.peek()[name] ?? String(model.byName.get(name)?.values?.[0] === 1);
    setParameter(name, String(value !== "true"));
  };
}
