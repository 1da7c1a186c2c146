// Monaco's language features, each answered by the engine.

import type { Completion, OutlineItem, Place, TextEdit } from "../../../wasm-bindings/api/editor-types.ts";
import { ask } from "../assistant/ask.ts";
import { titleOfFix } from "../assistant/edits.ts";
import { diagnosed, diagnostics } from "../simulation/state.ts";
import { reveal } from "../workspace/navigation.ts";
import { sources } from "../workspace/state.ts";
import { documentOf, libraryDocument, outlineOf, pathOf, toRange } from "./documents.ts";
import { documentationLines } from "./folding.ts";
import { monaco } from "./monaco.ts";

type Document = monaco.editor.ITextModel;

const { languages } = monaco;
const LANGUAGES = ["modelica", "julia"];

/** Monaco's name for each kind, which it has both as a completion and as a symbol. */
const KINDS = {
  class: "Class",
  model: "Class",
  block: "Class",
  record: "Struct",
  connector: "Interface",
  type: "TypeParameter",
  package: "Module",
  function: "Function",
  variable: "Variable",
  parameter: "Property",
  constant: "Constant",
  component: "Field",
  port: "Interface",
  literal: "EnumMember",
  section: "Operator",
} as const;

function placeOf(document: Document, position: monaco.IPosition): Place {
  return { file: pathOf(document), line: position.lineNumber, column: position.column };
}

/** Help that cannot be given is simply not shown; the run reports what is wrong. */
const nothing = (): undefined => undefined;

function toWorkspaceEdit(edits: TextEdit[]): monaco.languages.WorkspaceEdit {
  return {
    edits: edits.flatMap(({ range, replacement }) => {
      const resource = documentOf(range.file)?.uri;
      return resource
        ? [{ resource, versionId: undefined, textEdit: { range: toRange(range), text: replacement } }]
        : [];
    }),
  };
}

function completionKind(kind: Completion["kind"]): monaco.languages.CompletionItemKind {
  return languages.CompletionItemKind[kind === "keyword" ? "Keyword" : KINDS[kind]];
}

languages.registerCompletionItemProvider(LANGUAGES, {
  triggerCharacters: [".", "(", "@"],
  async provideCompletionItems(document, position, { triggerCharacter }) {
    const found = await ask("complete", placeOf(document, position)).catch(nothing);
    if (!found) return undefined;
    // An opening parenthesis alone is a reason to offer only modifiers and ports, not everything in scope.
    if (triggerCharacter === "(" && found.items.some(({ kind }) => kind === "package")) return undefined;
    const suggestions = found.items.map((item, index) => ({
      label: { label: item.label, description: item.description || item.detail },
      kind: completionKind(item.kind),
      detail: item.detail,
      documentation: item.description,
      insertText: item.text,
      sortText: String(index).padStart(5, "0"),
      range: toRange(found.range),
    }));
    return { suggestions };
  },
});

const escapeMarkdown = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");

languages.registerHoverProvider(LANGUAGES, {
  async provideHover(document, position) {
    const hover = await ask("hover", placeOf(document, position)).catch(nothing);
    if (!hover) return undefined;
    const facts = [hover.value && `Value: ${hover.value}`, hover.unit && `Unit: ${hover.unit}`]
      .filter(Boolean)
      .join(" · ");
    const signature = `\`\`\`modelica\n${hover.signature.replaceAll("`", "'")}\n\`\`\``;
    const texts = [hover.description, facts].filter(Boolean).map(escapeMarkdown);
    return { range: toRange(hover.range), contents: [signature, ...texts].map((value) => ({ value })) };
  },
});

languages.registerDefinitionProvider(LANGUAGES, {
  async provideDefinition(document, position) {
    const range = await ask("definition", placeOf(document, position)).catch(nothing);
    const target = range && (documentOf(range.file) ?? (await libraryDocument(range.file)));
    return range && target ? { uri: target.uri, range: toRange(range) } : undefined;
  },
});

monaco.editor.registerEditorOpener({
  openCodeEditor(_source, resource, selection) {
    const document = monaco.editor.getModel(resource);
    if (!document || !selection) return false;
    const { lineNumber: line, column } = monaco.Range.isIRange(selection)
      ? monaco.Range.getStartPosition(selection)
      : selection;
    reveal({ file: pathOf(document), line, column });
    return true;
  },
});

languages.registerRenameProvider(LANGUAGES, {
  provideRenameEdits: (document, position, name) =>
    ask("rename", placeOf(document, position), name).then(toWorkspaceEdit, (error: Error) => ({
      edits: [],
      rejectReason: error.message,
    })),
});

function toSymbol(item: OutlineItem): monaco.languages.DocumentSymbol {
  return {
    name: item.name,
    detail: item.detail,
    kind: languages.SymbolKind[KINDS[item.kind]],
    tags: [],
    range: toRange(item.range),
    selectionRange: toRange(item.nameRange),
    children: item.children.map(toSymbol),
  };
}

languages.registerDocumentSymbolProvider(LANGUAGES, {
  provideDocumentSymbols: async (document) => (await outlineOf(document)).map(toSymbol),
});

languages.registerDocumentFormattingEditProvider(LANGUAGES, {
  async provideDocumentFormattingEdits(document) {
    const edits = await ask("format", pathOf(document)).catch(nothing);
    return edits?.map(({ range, replacement }) => ({ range: toRange(range), text: replacement }));
  },
});

languages.registerCodeActionProvider(LANGUAGES, {
  provideCodeActions(document, _range, { markers }) {
    // The messages' ranges are those of the text that was compiled.
    const fixable = (diagnosed.value === sources.value ? diagnostics.value : []).filter(
      ({ fixes, range }) => fixes.length > 0 && range?.file === pathOf(document),
    );
    const here = fixable.filter(({ range }) => markers.some((marker) => marker.startLineNumber === range?.line));
    const action = (title: string, fixes: TextEdit[], isPreferred: boolean): monaco.languages.CodeAction => ({
      title,
      kind: "quickfix",
      isPreferred,
      edit: toWorkspaceEdit(fixes),
    });
    const actions = here.map((problem) => action(titleOfFix(problem), problem.fixes, true));
    for (const code of new Set(here.map(({ code }) => code))) {
      const alike = fixable.filter((other) => other.code === code);
      // Several messages may share one cure, such as a missing declaration.
      const fixes = new Map(alike.flatMap(({ fixes }) => fixes).map((fix) => [JSON.stringify(fix), fix]));
      if (alike.length > 1) actions.push(action(`Fix all ${alike.length} of this kind`, [...fixes.values()], false));
    }
    return { actions, dispose() {} };
  },
});

function blocksOf(items: OutlineItem[]): monaco.languages.FoldingRange[] {
  return items
    .filter(({ children }) => children.length > 0)
    .flatMap(({ range, children }) => [{ start: range.line, end: range.endLine - 1 }, ...blocksOf(children)]);
}

// Graphics and documentation count as imports, the one kind of range that Monaco can fold from the start.
languages.registerFoldingRangeProvider("modelica", {
  async provideFoldingRanges(document) {
    const lines = document.getLinesContent();
    const [outline, annotations] = await Promise.all([
      outlineOf(document),
      ask("folds", pathOf(document)).catch(() => []),
    ]);
    const graphics = annotations.map(({ line, endLine }) => ({
      start: /^\s*annotation\b/.test(lines[line - 1] ?? "") ? line - 1 : line,
      end: endLine,
      kind: languages.FoldingRangeKind.Imports,
    }));
    const prose = documentationLines(lines.join("\n")).map((range) => ({
      ...range,
      kind: languages.FoldingRangeKind.Imports,
    }));
    return [...blocksOf(outline), ...graphics, ...prose].filter(({ start, end }) => start < end);
  },
});
