// A Monaco document for each file of the workspace, kept in step both ways, with the engine's messages marked in it.

import { computed, effect } from "@preact/signals";
import type { Diagnostic, SourceRange } from "../../../wasm-bindings/api/types.ts";
import { isModel, isModelica } from "../../../wasm-bindings/workspace/kinds.ts";
import { ask } from "../assistant/ask.ts";
import { diagnostics } from "../simulation/state.ts";
import { files, opened, renameFile, setText } from "../workspace/state.ts";
import { pathFor } from "./extension.ts";
import { monaco } from "./monaco.ts";

type Document = monaco.editor.ITextModel;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Hint,
};

const open = new Map<string, { document: Document; text: string }>();
let openedAs = 0;

export function toRange(range: SourceRange): monaco.IRange {
  return {
    startLineNumber: range.line,
    startColumn: range.column,
    endLineNumber: range.endLine,
    endColumn: range.endColumn,
  };
}

function languageOf(path: string): string {
  if (isModelica(path)) return "modelica";
  return isModel(path) ? "julia" : "plaintext";
}

function create(path: string, text: string): void {
  const uri = monaco.Uri.from({ scheme: "workspace", path: `/${encodeURIComponent(path)}` });
  const entry = { document: monaco.editor.createModel(text, languageOf(path), uri), text };
  entry.document.updateOptions({
    tabSize: languageOf(path) === "julia" ? 4 : 2,
    insertSpaces: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  entry.document.onDidChangeContent(() => {
    if (replacing) return;
    entry.text = entry.document.getValue();
    setText(path, entry.text);
    const renamed = pathFor(path, entry.text);
    if (!renamed || files.peek().some((file) => file.path === renamed)) return;
    // Renaming replaces this document, which Monaco is still busy with.
    setTimeout(() => renameFile(path, renamed));
  });
  open.set(path, entry);
}

let replacing = false;

/** Changes only the part that differs, as one step that can be undone, so the cursor and the folds stay. */
function replaceText(document: Document, wanted: string): void {
  const old = document.getValue();
  const text = wanted.replace(/\r\n?|\n/g, document.getEOL());
  let start = 0;
  while (start < old.length && old[start] === text[start]) start++;
  let tail = 0;
  while (tail < Math.min(old.length, text.length) - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const range = monaco.Range.fromPositions(document.getPositionAt(start), document.getPositionAt(old.length - tail));
  replacing = true;
  document.pushStackElement();
  document.pushEditOperations([], [{ range, text: text.slice(start, text.length - tail) }], () => null);
  document.pushStackElement();
  replacing = false;
}

const documents = computed(() => {
  for (const [path, { document }] of open) {
    if (opened.value === openedAs && files.value.some((file) => file.path === path)) continue;
    document.dispose();
    open.delete(path);
  }
  openedAs = opened.value;
  for (const { path, text } of files.value) {
    const entry = open.get(path);
    if (!entry) create(path, text);
    else if (entry.text !== text) {
      entry.text = text;
      replaceText(entry.document, text);
    }
  }
  return new Map([...open].map(([path, { document }]) => [path, document]));
});

export function documentOf(path: string): Document | null {
  return documents.value.get(path) ?? null;
}

/** A library's file, which is not part of the workspace. */
export async function libraryDocument(path: string): Promise<Document | null> {
  const text = await ask("source", path).catch(() => null);
  if (text === null) return null;
  const uri = monaco.Uri.from({ scheme: "library", path: `/${encodeURIComponent(path)}` });
  const document = monaco.editor.getModel(uri) ?? monaco.editor.createModel(text, languageOf(path), uri);
  if (document.getValue() !== text) document.setValue(text);
  return document;
}

export function pathOf(document: Document): string {
  return decodeURIComponent(document.uri.path.slice(1));
}

/** A message about a library's insides is marked at the first of its notes that lies in this file. */
function markersOf(path: string, problem: Diagnostic): monaco.editor.IMarkerData[] {
  const range = [problem, ...problem.notes].find((part) => part.range && open.has(part.range.file))?.range;
  if (range?.file !== path) return [];
  const message = [problem.message, ...problem.notes.map((note) => note.message)].join("\n");
  return [{ ...toRange(range), message, severity: SEVERITIES[problem.severity] }];
}

documents.subscribe(() => {});
effect(() => {
  const problems = diagnostics.value;
  for (const [path, document] of documents.peek()) {
    monaco.editor.setModelMarkers(
      document,
      "orrery",
      problems.flatMap((problem) => markersOf(path, problem)),
    );
  }
});
