import type { JSX } from "preact";
import type { ClassDetails } from "../../../wasm-bindings/api/editor-types.ts";
import { documentationOf } from "../assistant/documentation.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { Documentation } from "./Documentation.tsx";

/** A class's documentation, which may have to be fetched first. */
export function ClassDocumentation({
  details,
  onClass,
}: {
  details: ClassDetails;
  onClass: (name: string) => void;
}): JSX.Element | null {
  const { value: info = details.info } = useAnswer(() => documentationOf(details), [details]);
  return info ? <Documentation info={info} onClass={onClass} /> : null;
}
