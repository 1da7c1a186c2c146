import { Check } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Attempt, Verdict } from "../../../wasm-bindings/api/derivation-types.ts";
import { model, overridesOf, simulator } from "../simulation/state.ts";

interface Judging {
  verdict?: Verdict;
  check: (attempt: Attempt) => Promise<void>;
  /** Also drops a verdict that is still on its way, since it is on an earlier answer. */
  clear: () => void;
}

export function useVerdict(onRight: () => void): Judging {
  const [verdict, setVerdict] = useState<Verdict>();
  const latest = useRef<Attempt | undefined>(undefined);
  const check = async (attempt: Attempt): Promise<void> => {
    const compiled = model.value;
    if (!compiled) return;
    latest.current = attempt;
    const given = await simulator
      .call("judge", attempt, compiled.name, overridesOf(compiled))
      .catch((error: Error) => ({ right: false, message: `This could not be checked: ${error.message}` }));
    if (latest.current !== attempt) return;
    setVerdict(given);
    if (given.right) onRight();
  };
  const clear = (): void => {
    latest.current = undefined;
    setVerdict(undefined);
  };
  return { verdict, check, clear };
}

export function Feedback({ verdict }: { verdict?: Verdict }): JSX.Element {
  return (
    <p class={verdict?.right ? "verdict right" : "verdict"} role="status">
      {verdict?.right && <Check aria-hidden="true" />}
      {verdict?.message}
    </p>
  );
}
