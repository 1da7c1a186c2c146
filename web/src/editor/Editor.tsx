import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Place } from "../../../wasm-bindings/api/editor-types.ts";
import { run } from "../simulation/runner.ts";
import { presenting, wide } from "../ui/preferences.ts";
import { activeFile } from "../workspace/state.ts";
import { documentOf, libraryDocument } from "./documents.ts";
import "./language.ts";
import { libraryFile, wantedAction, wantedPlace } from "../workspace/navigation.ts";
import { monaco } from "./monaco.ts";
import { linkSelection } from "./selection.ts";

const viewStates = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

function mount(element: HTMLElement): () => void {
  const style = getComputedStyle(element);
  const editor = monaco.editor.create(element, {
    model: null,
    ariaLabel: "Model text. Press Escape, then Tab, to leave the editor.",
    automaticLayout: true,
    autoIndent: "full",
    fixedOverflowWidgets: true,
    fontFamily: style.getPropertyValue("--mono"),
    minimap: { enabled: false },
    bracketPairColorization: { enabled: false },
    guides: { indentation: false },
    lineNumbersMinChars: 3,
    lineDecorationsWidth: 2,
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    padding: { top: 10, bottom: 10 },
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 9, horizontalScrollbarSize: 9, useShadows: false },
    foldingImportsByDefault: true,
    renderFinalNewline: "on",
    wordWrap: "on",
    // Monaco would also break after a dot, in the middle of a number.
    wordWrapBreakAfterCharacters: " \t,;)]}",
    wrappingIndent: "indent",
    readOnlyMessage: {
      value: "This file belongs to a library. To change a class, find it under Library and press Edit a copy.",
    },
    wordBasedSuggestions: "off",
    acceptSuggestionOnEnter: "smart",
  });
  editor.addAction({ id: "run", label: "Run", keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter], run });

  // Tab indents, so Escape lends the next Tab to the browser.
  editor.onKeyUp((event) =>
    editor.updateOptions({
      tabFocusMode:
        event.keyCode === monaco.KeyCode.Escape ||
        (event.keyCode === monaco.KeyCode.Tab && editor.getOption(monaco.editor.EditorOption.tabFocusMode)),
    }),
  );

  const remember = (): void => {
    const shown = editor.getModel();
    if (shown) viewStates.set(shown, editor.saveViewState());
  };
  const show = (document: monaco.editor.ITextModel | null, place: Place | undefined): void => {
    if (document !== editor.getModel()) {
      remember();
      editor.setModel(document);
      editor.updateOptions({ readOnly: document?.uri.scheme === "library" });
      if (document) editor.restoreViewState(viewStates.get(document) ?? null);
    }
    if (!place) return;
    wantedPlace.value = undefined;
    editor.setPosition({ lineNumber: place.line, column: place.column });
    editor.revealLineInCenterIfOutsideViewport(place.line);
    editor.focus();
  };
  const stops = [
    effect(() => {
      const [library, place] = [libraryFile.value, wantedPlace.value];
      if (library === undefined) return show(activeFile.value ? documentOf(activeFile.value.path) : null, place);
      let current = true;
      void libraryDocument(library).then((document) => current && show(document, place));
      return () => {
        current = false;
      };
    }),
    linkSelection(editor),
    effect(() => {
      const action = wantedAction.value;
      if (!action) return;
      wantedAction.value = undefined;
      editor.focus();
      editor.trigger("menu", action, undefined);
    }),
    effect(() => {
      const fontSize = presenting.value ? Number.parseFloat(style.fontSize) : wide.value ? 14 : 12;
      editor.updateOptions({ fontSize, lineHeight: Math.round(fontSize * 1.55) });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    remember();
    editor.dispose();
  };
}

export function Editor(): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => (element.current ? mount(element.current) : undefined), []);
  return <div ref={element} class="editor" />;
}
