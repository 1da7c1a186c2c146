// Links the editor to the page's selection: the caret selects what it is on, and what is selected elsewhere is marked.
import { effect } from "@preact/signals";
import type { OutlineItem } from "../../../wasm-bindings/api/editor-types.ts";
import { splitName } from "../engine/names.ts";
import { model } from "../simulation/state.ts";
import { wantedPlace } from "../workspace/navigation.ts";
import { selection, withoutDer } from "../workspace/selection.ts";
import { outlineOf, toRange } from "./documents.ts";
import { monaco } from "./monaco.ts";
import "./selection.css";

type Document = monaco.editor.ITextModel;

const DECLARED = ["variable", "parameter", "constant", "component", "port"];

/** The class that runs, if this text holds it. A `within` clause may supply the first parts of its name. */
async function modelIn(document: Document): Promise<OutlineItem | undefined> {
  const name = model.peek()?.name;
  if (!name) return undefined;
  let items = await outlineOf(document);
  let found: OutlineItem | undefined;
  for (const part of splitName(name)) {
    found = items.find((item) => item.name === part);
    items = found?.children ?? items;
  }
  return found;
}

function declarationsOf(item: OutlineItem): OutlineItem[] {
  return item.children.flatMap((child) =>
    child.kind === "section" ? declarationsOf(child) : DECLARED.includes(child.kind) ? [child] : [],
  );
}

async function nameAt(document: Document, position: monaco.Position): Promise<string | undefined> {
  const end = document.getWordAtPosition(position)?.endColumn ?? position.column;
  const line = document.getLineContent(position.lineNumber).slice(0, end - 1);
  const written = /[\w.]*$/.exec(line.slice(-200))?.[0] ?? "";
  const owner = await modelIn(document);
  const holds = ({ range }: OutlineItem): boolean => monaco.Range.containsPosition(toRange(range), position);
  if (!owner || !holds(owner)) return undefined;
  const declarations = declarationsOf(owner);
  if (declarations.some(({ name }) => name === written.split(".")[0])) return written;
  return declarations.find(holds)?.name;
}

export function linkSelection(editor: monaco.editor.IStandaloneCodeEditor): () => void {
  const marks = editor.createDecorationsCollection();
  /** What the caret selected last, which needs no mark. */
  let own: string | undefined;

  editor.onDidChangeCursorPosition(async ({ position, reason, source }) => {
    const document = editor.getModel();
    const byHand = source === "code.jump" || (source !== "api" && reason === monaco.editor.CursorChangeReason.Explicit);
    if (!document || !byHand) return;
    const name = await nameAt(document, position);
    if (editor.getPosition()?.equals(position)) selection.value = own = name;
  });

  const mark = async (selected: string | undefined, scrolls: boolean): Promise<void> => {
    marks.clear();
    const document = editor.getModel();
    if (!document || selected === undefined || selected === own) return;
    own = undefined;
    const first = splitName(withoutDer(selected))[0].replace(/\[.*/, "");
    const owner = await modelIn(document);
    const declaration = owner && declarationsOf(owner).find(({ name }) => name === first);
    if (!declaration || selected !== selection.peek() || document !== editor.getModel()) return;
    const range = toRange(declaration.nameRange);
    marks.set([
      { range, options: { isWholeLine: true, className: "selected-line" } },
      { range, options: { className: "selected-name" } },
    ]);
    if (scrolls) editor.revealRangeInCenterIfOutsideViewport(range);
  };
  return effect(() => void mark(selection.value, !wantedPlace.peek() && !editor.hasTextFocus()));
}
