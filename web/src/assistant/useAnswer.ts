import { useEffect, useState } from "preact/hooks";
import { neededLibraries } from "../storage/libraries.ts";

export interface Answer<Value> {
  value?: Value;
  error?: string;
}

/** Asks again when `inputs` or the libraries change; the last answer stays until the next arrives. */
export function useAnswer<Value>(question: () => Promise<Value>, inputs: unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  useEffect(() => {
    let current = true;
    question().then(
      (value) => current && setAnswer({ value }),
      (error: Error) => current && setAnswer({ error: error.message }),
    );
    return () => {
      current = false;
    };
  }, [...inputs, neededLibraries.value]);
  return answer;
}
