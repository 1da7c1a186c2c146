import type { TextEdit } from "../../../wasm-bindings/api/editor-types.ts";
import type { Diagnostic } from "../../../wasm-bindings/api/types.ts";
import { type WorkspaceFile, withText } from "../../../wasm-bindings/workspace/workspace.ts";

export function applyEdits(files: WorkspaceFile[], edits: TextEdit[]): WorkspaceFile[] {
  return files.map((file) => {
    const own = edits.filter(({ range }) => range.file === file.path);
    if (own.length === 0) return file;
    const starts = [0, ...Array.from(file.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
    const offset = (line: number, column: number): number => starts[line - 1] + column - 1;
    const spans = own.map(({ range, replacement }) => ({
      from: offset(range.line, range.column),
      to: offset(range.endLine, range.endColumn),
      replacement,
    }));
    // From the end, so that earlier offsets stay true.
    const text = spans
      .sort((a, b) => a.from - b.from)
      .reduceRight((rest, { from, to, replacement }) => rest.slice(0, from) + replacement + rest.slice(to), file.text);
    return withText(file, text);
  });
}

/** How many characters two texts share at their start, and how many more at their end. */
export function commonEnds(a: string, b: string): [head: number, tail: number] {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

export function titleOfFix({ code, fixes }: Diagnostic): string {
  const files = new Set(fixes.map(({ range }) => range.file)).size;
  if (code === "converted") return files === 1 ? "Convert this file" : `Convert these ${files} files`;
  const written = fixes.length === 1 && fixes[0].replacement.trim();
  return written ? `Write "${written}"` : "Fix this";
}
