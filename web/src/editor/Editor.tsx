import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { narrow, presenting, wide } from "../app/preferences.ts";
import { run } from "../simulation/runner.ts";
import { activeFile } from "../workspace/state.ts";
import { documentOf } from "./documents.ts";
import { monaco } from "./monaco.ts";
import { wantedPlace } from "./navigation.ts";

const viewStates = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

function mount(element: HTMLElement): () => void {
  const style = getComputedStyle(element);
  const editor = monaco.editor.create(element, {
    model: null,
    ariaLabel: "Model text. Press Escape, then Tab, to leave the editor.",
    automaticLayout: true,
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
    wordWrap: "on",
    wrappingIndent: "indent",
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
  const stops = [
    effect(() => {
      const document = activeFile.value ? documentOf(activeFile.value.path) : null;
      if (document !== editor.getModel()) {
        remember();
        editor.setModel(document);
        if (document) editor.restoreViewState(viewStates.get(document) ?? null);
      }
      const place = wantedPlace.value;
      if (!place) return;
      wantedPlace.value = undefined;
      editor.setPosition({ lineNumber: place.line, column: place.column });
      editor.revealLineInCenterIfOutsideViewport(place.line);
      editor.focus();
    }),
    effect(() => {
      const fontSize = presenting.value ? Number.parseFloat(style.fontSize) : wide.value ? 14 : 12;
      editor.updateOptions({ fontSize, lineHeight: Math.round(fontSize * 1.55), folding: !narrow.value });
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
