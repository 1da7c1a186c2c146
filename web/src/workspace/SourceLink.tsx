import type { JSX } from "preact";
import type { SourceRange } from "../../../wasm-bindings/api/types.ts";
import { reveal } from "./navigation.ts";

export function SourceLink({ range }: { range?: SourceRange }): JSX.Element | null {
  if (!range) return null;
  // The engine's name for the values that are set from outside the text.
  if (range.file === "--set") return <span class="muted">(in a value set under Parameters)</span>;
  return (
    <button type="button" class="source-link" title="Show in the code" onClick={() => reveal(range)}>
      {range.file.split("/").at(-1)}:{range.line}
    </button>
  );
}
