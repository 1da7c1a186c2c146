// Monaco with only the features that the page uses, its language and its themes.
import * as monaco from "monaco-editor/editor";
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codeAction/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/documentSymbols/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/contextmenu/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/folding/register";
import "monaco-editor/features/format/register";
import "monaco-editor/features/gotoError/register";
import "monaco-editor/features/gotoLine/register";
import "monaco-editor/features/gotoSymbol/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/quickCommand/register";
import "monaco-editor/features/quickOutline/register";
import "monaco-editor/features/readOnlyMessage/register";
import "monaco-editor/features/rename/register";
import "monaco-editor/features/snippet/register";
import "monaco-editor/features/suggest/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordHighlighter/register";
import "monaco-editor/features/wordOperations/register";
import { dark } from "../ui/preferences.ts";
import { juliaConfiguration, juliaTokens } from "./julia.ts";
import { configuration, tokens } from "./modelica.ts";
import "./folding.css";

export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

monaco.languages.register({ id: "modelica", extensions: [".mo"] });
monaco.languages.setLanguageConfiguration("modelica", configuration);
monaco.languages.setMonarchTokensProvider("modelica", tokens);
monaco.languages.register({ id: "julia", extensions: [".jl", ".ngpc"] });
monaco.languages.setLanguageConfiguration("julia", juliaConfiguration);
monaco.languages.setMonarchTokensProvider("julia", juliaTokens);

/** Colours in the light theme, then in the dark. */
const TOKEN_COLOURS = {
  keyword: ["3452d4", "8fa6ff"],
  type: ["0b7285", "5fd4d9"],
  number: ["b0480a", "ffb27a"],
  string: ["2b7a3d", "93d6a0"],
  comment: ["687089", "8d96b5"],
  annotation: ["687089", "8d96b5"],
  operator: ["586079", "b3bbd6"],
};
const EDITOR_COLOURS = {
  "editor.background": ["#ffffff", "#151a29"],
  "editor.foreground": ["#1b2136", "#e4e8f5"],
  "editor.lineHighlightBackground": ["#f5f6fa", "#1c2235"],
  "editor.lineHighlightBorder": ["#00000000", "#00000000"],
  "editor.foldBackground": ["#00000000", "#00000000"],
  "editorLineNumber.foreground": ["#666e87", "#7f88a8"],
  "editorLineNumber.activeForeground": ["#1b2136", "#e4e8f5"],
  "editor.selectionBackground": ["#d3dcfb", "#33407a"],
  "editorWidget.background": ["#ffffff", "#1c2235"],
  "editorWidget.border": ["#dde1ea", "#505a7c"],
  "editorSuggestWidget.selectedBackground": ["#e8ecfd", "#2c3766"],
  "editorSuggestWidget.selectedForeground": ["#1b2136", "#e4e8f5"],
  "editorSuggestWidget.selectedIconForeground": ["#1b2136", "#e4e8f5"],
  "editorSuggestWidget.highlightForeground": ["#3452d4", "#8fa6ff"],
  "editorSuggestWidget.focusHighlightForeground": ["#3452d4", "#8fa6ff"],
};

for (const [index, base] of (["vs", "vs-dark"] as const).entries()) {
  monaco.editor.defineTheme(`orrery-${base}`, {
    base,
    inherit: true,
    rules: Object.entries(TOKEN_COLOURS).map(([token, colours]) => ({ token, foreground: colours[index] })),
    colors: Object.fromEntries(Object.entries(EDITOR_COLOURS).map(([key, colours]) => [key, colours[index]])),
  });
}
dark.subscribe((on) => monaco.editor.setTheme(on ? "orrery-vs-dark" : "orrery-vs"));
