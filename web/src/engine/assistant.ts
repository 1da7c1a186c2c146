// The editor's questions go to an engine of their own, so that they are answered while a model compiles or runs.
import type { Editor, TextEdit } from "../../../wasm-bindings/api/editor-types.ts";
import type { SourceFile } from "../../../wasm-bindings/api/types.ts";
import { loadLibraries, neededLibraries } from "../libraries/store.ts";
import { sources } from "../simulation/state.ts";
import { EngineClient } from "./client.ts";

/** A question that takes longer is given up, along with the worker. */
const PATIENCE_MS = 20_000;

const assistant = new EngineClient();
let sent: { files: SourceFile[]; generation: number } | undefined;

/** Asks about the workspace's texts as they are now. */
export async function ask<Question extends keyof Editor>(
  question: Question,
  ...args: Parameters<Editor[Question]>
): Promise<ReturnType<Editor[Question]>> {
  assistant.useLibraries(await loadLibraries(neededLibraries.peek()));
  const files = sources.peek();
  if (sent?.files !== files || sent.generation !== assistant.generation) {
    sent = { files, generation: assistant.generation };
    // Whatever makes this fail also fails the question.
    assistant.call("setFiles", files).catch(() => {});
  }
  const answer = assistant.call("ask", question, args);
  assistant.impose(PATIENCE_MS);
  return (await answer) as ReturnType<Editor[Question]>;
}

export function applyEdits(files: SourceFile[], edits: TextEdit[]): SourceFile[] {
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
    return { ...file, text };
  });
}
