// A Monaco document for each file that is shown or changed, kept in step both ways, with the engine's messages marked.

import { computed, effect } from "@preact/signals";
import type { OutlineItem } from "../../../wasm-bindings/api/editor-types.ts";
import type { Diagnostic, SourceRange } from "../../../wasm-bindings/api/types.ts";
import { isModel, isModelica } from "../../../wasm-bindings/workspace/kinds.ts";
import { homeOf } from "../../../wasm-bindings/workspace/packages.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { ask } from "../assistant/ask.ts";
import { sourceOf } from "../assistant/documentation.ts";
import { commonEnds } from "../assistant/edits.ts";
import { diagnostics, isContact } from "../simulation/state.ts";
import { asConsequence } from "../workspace/history.ts";
import { files, opened, renameFile, setText } from "../workspace/state.ts";
import { keepLineEndings } from "./endings.ts";
import { pathFor } from "./extension.ts";
import { monaco } from "./monaco.ts";
import "./remarks.css";

type Document = monaco.editor.ITextModel;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Hint,
};

/** It follows its file to a new name, so that the caret and Undo stay. */
interface Entry extends Pick<WorkspaceFile, "path" | "text"> {
  document: Document;
}

const open = new Set<Entry>();
let created = 0;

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

/** Gives a file the name that its text calls for: that of its language, or of its class in its package's folder. */
function putInPlace({ path }: Entry): void {
  const file = synced.value.get(path);
  const place = file && (pathFor(path, file.text) ?? homeOf(file, files.value));
  if (place && place !== path) asConsequence(() => renameFile(path, place));
}

function create({ path, text }: WorkspaceFile): Entry {
  const uri = monaco.Uri.from({ scheme: "workspace", path: `/${created++}` });
  const entry = { path, text, document: monaco.editor.createModel(text, undefined, uri) };
  setLanguage(entry);
  entry.document.onDidChangeContent(() => {
    if (replacing) return;
    entry.text = keepLineEndings(entry.text, entry.document.getValue());
    setText(entry.path, entry.text);
    // A rename may have more files to change first.
    setTimeout(() => open.has(entry) && putInPlace(entry));
  });
  open.add(entry);
  return entry;
}

function setLanguage({ document, path }: Entry): void {
  monaco.editor.setModelLanguage(document, languageOf(path));
  document.updateOptions({
    tabSize: languageOf(path) === "julia" ? 4 : 2,
    insertSpaces: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
}

let replacing = false;

/** Changes only the part that differs, as one step that can be undone, so the cursor and the folds stay. */
function replaceText(document: Document, wanted: string): void {
  const old = document.getValue();
  const text = wanted.replace(/\r\n?|\n/g, document.getEOL());
  const [start, tail] = commonEnds(old, text);
  const range = monaco.Range.fromPositions(document.getPositionAt(start), document.getPositionAt(old.length - tail));
  replacing = true;
  document.pushStackElement();
  document.pushEditOperations([], [{ range, text: text.slice(start, text.length - tail) }], () => null);
  document.pushStackElement();
  replacing = false;
}

const entryAt = (path: string): Entry | undefined => [...open].find((entry) => entry.path === path);

let known = { opened: 0, files: new Map<string, WorkspaceFile>() };

/** The files by path, with their documents brought up to date. */
const synced = computed(() => {
  const now = new Map(files.value.map((file) => [file.path, file]));
  const before = known.opened === opened.value ? known.files : undefined;
  known = { opened: opened.value, files: now };
  for (const entry of open) {
    if (before && now.has(entry.path)) continue;
    const moved =
      before && files.value.find(({ path, text }) => !before.has(path) && text === entry.text && !entryAt(path));
    if (moved) setLanguage(Object.assign(entry, { path: moved.path }));
    else if (open.delete(entry)) entry.document.dispose();
  }
  for (const { path, text } of now.values()) {
    const old = before?.get(path);
    if (!old || old.text === text) continue;
    // A change made elsewhere, as in the diagram, can be undone only if the document holds the text before it.
    const entry = entryAt(path) ?? create(old);
    if (entry.text === text) continue;
    entry.text = text;
    replaceText(entry.document, text);
  }
  return now;
});

export function documentOf(path: string): Document | null {
  const file = synced.value.get(path);
  return file ? (entryAt(path) ?? mark(create(file), diagnostics.peek())).document : null;
}

/** A library's file, which is not part of the workspace. */
export async function libraryDocument(path: string): Promise<Document | null> {
  const text = await sourceOf(path).catch(() => null);
  if (text === null) return null;
  const uri = monaco.Uri.from({ scheme: "library", path: `/${encodeURIComponent(path)}` });
  const document = monaco.editor.getModel(uri) ?? monaco.editor.createModel(text, languageOf(path), uri);
  if (document.getValue() !== text) document.setValue(text);
  return document;
}

export function pathOf(document: Document): string {
  return [...open].find((entry) => entry.document === document)?.path ?? decodeURIComponent(document.uri.path.slice(1));
}

const outlines = new WeakMap<Document, { edition: string; items: Promise<OutlineItem[]> }>();

/** Each move of the caret needs it, so it is kept until the text changes. */
export function outlineOf(document: Document): Promise<OutlineItem[]> {
  const edition = `${document.getVersionId()} ${pathOf(document)}`;
  const known = outlines.get(document);
  if (known?.edition === edition) return known.items;
  const items = ask("outline", pathOf(document)).catch(() => {
    outlines.delete(document);
    return [];
  });
  outlines.set(document, { edition, items });
  return items;
}

/** A message about a library's insides is marked at the first of its notes that lies in this file. */
function markersOf(path: string, problem: Diagnostic): monaco.editor.IMarkerData[] {
  const range = [problem, ...problem.notes].find((part) => part.range && known.files.has(part.range.file))?.range;
  if (range?.file !== path) return [];
  const message = [problem.message, ...problem.notes.map((note) => note.message)].join("\n");
  const severity = isContact(problem) ? monaco.MarkerSeverity.Info : SEVERITIES[problem.severity];
  return [{ ...toRange(range), message, severity }];
}

const remarks = new WeakMap<Document, string[]>();

/** That a model slides or rests is no problem to list, but it explains the curves, so it is written after the line. */
function remark(document: Document, markers: monaco.editor.IMarkerData[]): void {
  const notes = markers.filter(
    ({ severity, endLineNumber }) =>
      severity === monaco.MarkerSeverity.Info && endLineNumber <= document.getLineCount(),
  );
  const firstOfEachLine = new Map(notes.toReversed().map(({ endLineNumber, message }) => [endLineNumber, message]));
  const decorations = [...firstOfEachLine].map(([line, message]) => ({
    range: new monaco.Range(line, 1, line, document.getLineMaxColumn(line)),
    options: {
      after: {
        content: `  ← ${message.split("\n")[0]}`,
        inlineClassName: "remark",
        cursorStops: monaco.editor.InjectedTextCursorStops.None,
      },
    },
  }));
  remarks.set(document, document.deltaDecorations(remarks.get(document) ?? [], decorations));
}

function mark(entry: Entry, problems: Diagnostic[]): Entry {
  const markers = problems.flatMap((problem) => markersOf(entry.path, problem));
  monaco.editor.setModelMarkers(entry.document, "orrery", markers);
  remark(entry.document, markers);
  return entry;
}

synced.subscribe(() => {});
effect(() => {
  const problems = diagnostics.value;
  for (const entry of open) mark(entry, problems);
});
