// Sliders, sweeps, curves, studies and pinned runs follow a declaration that is renamed. The rename is read off the
// text, so it makes no difference whether F2, the diagram, typing or Undo made it.
import type { Setup, WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { askAbout } from "../assistant/ask.ts";
import { applyEdits, commonEnds } from "../assistant/edits.ts";
import { splitName } from "../engine/names.ts";
import { watched } from "../simulation/watching.ts";
import { notifyError } from "../ui/Notices.tsx";
import { asConsequence } from "../workspace/history.ts";
import { applySetup, currentSetup } from "../workspace/setups.ts";
import { opened, setupOwner, setups, sources, view } from "../workspace/state.ts";
import { NAMING_FIELDS } from "../workspace/studies.ts";
import { type Pin, parseView } from "../workspace/view.ts";

type Files = WorkspaceFile[];
type Rewrite = (text: string) => string;

interface Rename {
  from: string;
  to: string;
  /** The texts after it. */
  files: Files;
}

const IDENTIFIER = String.raw`(?:[A-Za-z_]\w*|'(?:[^'\\\n]|\\.)*')`;
const WORDS = new RegExp(`(${IDENTIFIER})`);
/** A string, which is passed over, or a dotted name. */
const NAMES = new RegExp(String.raw`"(?:[^"\\]|\\.)*"|${IDENTIFIER}(?:(?:\[[^\]]*\])?\.${IDENTIFIER})*`, "g");

/** Of each text, the lines from the first that differs to the last. */
function changedLines(...texts: [string, string]): string[] {
  const [head, tail] = commonEnds(...texts);
  const start = texts[0].slice(0, head).lastIndexOf("\n") + 1;
  return texts.map((text) => text.slice(start, text.indexOf("\n", text.length - tail) + 1 || undefined));
}

/** The one name that was replaced by another, if nothing else changed. */
function renameBetween(before: Files, after: Files): Rename | undefined {
  if (before.length !== after.length) return undefined;
  let found: Rename | undefined;
  for (const [index, { text }] of after.entries()) {
    if (text === before[index].text) continue;
    const changed = changedLines(before[index].text, text);
    // An apostrophe in prose would start a quoted name, so plain words are tried first.
    const pairs = [/([A-Za-z_]\w*)/, WORDS].map((words) => changed.map((lines) => lines.split(words)));
    const [old, now] =
      pairs.find(([a, b]) => a.length === b.length && a.every((part, at) => at % 2 === 1 || part === b[at])) ?? [];
    if (!old || !now) return undefined;
    for (const [at, from] of old.entries()) {
      if (from === now[at]) continue;
      found ??= { from, to: now[at], files: after };
      if (found.from !== from || found.to !== now[at]) return undefined;
    }
  }
  return found;
}

function rewriteParameters(parameters: Setup["parameters"], rewrite: Rewrite): Setup["parameters"] {
  return Object.fromEntries(Object.entries(parameters).map(([name, value]) => [rewrite(name), rewrite(value)]));
}

function rewriteSetup(setup: Setup, rewrite: Rewrite): Setup {
  const { charts, sweep, linear, studies, derived } = parseView(setup.view);
  const maybe = (text: string | undefined): string | undefined => text && rewrite(text);
  const changed = {
    charts: charts?.map((chart) => ({
      ...chart,
      x: maybe(chart.x),
      array: maybe(chart.array),
      measures: chart.measures && { target: maybe(chart.measures.target) },
      curves: chart.curves.map((curve) =>
        curve.file === undefined
          ? { ...curve, name: rewrite(curve.name), x: maybe(curve.x) }
          : { ...curve, reading: curve.reading && { ...curve.reading, twin: maybe(curve.reading.twin) } },
      ),
    })),
    sweep: sweep && { ...sweep, parameter: rewrite(sweep.parameter) },
    linear: linear && { ...linear, from: maybe(linear.from), to: maybe(linear.to) },
    studies:
      studies &&
      JSON.parse(JSON.stringify(studies), (key, value) =>
        NAMING_FIELDS.includes(key) && typeof value === "string" ? rewrite(value) : value,
      ),
    derived: maybe(derived),
  };
  return { ...setup, parameters: rewriteParameters(setup.parameters, rewrite), view: { ...setup.view, ...changed } };
}

/** Whether the model has this component. */
function has(files: Files, model: string, path: string): Promise<boolean> {
  return askAbout(files, "describe", model, path).then(
    () => true,
    () => false,
  );
}

/** The places in a name where the old word stands, each as the path up to it before and after the rename. */
function candidatesIn(name: string, { from, to }: Rename): [old: string, renamed: string][] {
  const parts = splitName(name.replace(/\[[^\]]*\]/g, ""));
  const paths = parts.flatMap((part, index) => (part === from ? [parts.slice(0, index)] : []));
  return paths.map((owners) => [[...owners, from].join("."), [...owners, to].join(".")]);
}

/** Of the paths in a setup, those that the model has lost to the new name. Many declarations may share the old one. */
async function movedPaths(model: string, setup: Setup, rename: Rename): Promise<Map<string, string>> {
  const names: string[] = [];
  rewriteSetup(setup, (text) => {
    names.push(...(text.match(NAMES) ?? []));
    return text;
  });
  const moved = new Map<string, string>();
  for (const [old, renamed] of new Map(names.flatMap((name) => candidatesIn(name, rename)))) {
    if (!(await has(rename.files, model, old)) && (await has(rename.files, model, renamed))) moved.set(old, renamed);
  }
  return moved;
}

function rewriter(moved: ReadonlyMap<string, string>, { from, to }: Rename): Rewrite {
  return (text) =>
    text.replace(NAMES, (name) => {
      const parts = splitName(name);
      const isMoved = (index: number): boolean =>
        moved.has(
          parts
            .slice(0, index + 1)
            .join(".")
            .replace(/\[[^\]]*\]/g, ""),
        );
      return parts.map((part, index) => (isMoved(index) ? to + part.slice(from.length) : part)).join(".");
    });
}

/** A pin has a text of its own, perhaps an older one, in which the same declaration is renamed. */
async function pinnedText(pin: Pin, before: Files, rename: Rename, newPath: string): Promise<Files | undefined> {
  const files = pin.files ?? [];
  if (files.length === before.length && files.every(({ text }, index) => text === before[index].text)) {
    return rename.files;
  }
  const edited = new Set(before.filter(({ text }, index) => text !== rename.files[index].text).map(({ path }) => path));
  for (const { path, text } of files.filter((file) => edited.has(file.path))) {
    for (const [line, content] of text.split(/\r\n?|\n/).entries()) {
      for (let at = content.indexOf(rename.from); at >= 0; at = content.indexOf(rename.from, at + 1)) {
        if (/\w/.test(content.charAt(at - 1) + content.charAt(at + rename.from.length))) continue;
        const place = { file: path, line: line + 1, column: at + 1 };
        const edits = await askAbout(files, "rename", place, rename.to).catch(() => undefined);
        const renamed = edits && applyEdits(files, edits);
        if (renamed && (await has(renamed, pin.model, newPath))) return renamed;
      }
    }
  }
  return undefined;
}

/** Asks the engine what the rename means, and gives the change that carries it out. */
async function plan(before: Files, rename: Rename, owner: string): Promise<(() => void) | undefined> {
  const rewrites = new Map<string, Rewrite>();
  for (const [model, setup] of [[owner, currentSetup()] as const, ...Object.entries(setups.peek())]) {
    const moved = await movedPaths(model, setup, rename);
    if (moved.size > 0) rewrites.set(model, rewriter(moved, rename));
  }
  // A pin is also drawn in the model's own charts, which no setup holds.
  const charts = [{ curves: watched.peek().map((name) => ({ name })) }];
  const pins = new Map<Pin, Pin>();
  for (const pin of view.pins.peek() ?? []) {
    const moved = await movedPaths(pin.model, { settings: {}, parameters: pin.parameters, view: { charts } }, rename);
    const files = moved.size > 0 && (await pinnedText(pin, before, rename, [...moved.values()][0]));
    if (files) pins.set(pin, { ...pin, files, parameters: rewriteParameters(pin.parameters, rewriter(moved, rename)) });
  }
  if (rewrites.size + pins.size === 0) return undefined;

  const carried = (model: string, setup: Setup): Setup => rewriteSetup(setup, rewrites.get(model) ?? String);
  return () => {
    applySetup(carried(setupOwner.peek() ?? owner, currentSetup()));
    setups.value = Object.fromEntries(Object.entries(setups.peek()).map(([name, each]) => [name, carried(name, each)]));
    if (pins.size > 0) view.pins.value = view.pins.peek()?.map((pin) => pins.get(pin) ?? pin);
  };
}

export function followRenames(): void {
  let seen = { opened: opened.peek(), files: sources.peek() };
  // Renames take turns, since each starts from the names that the last one left.
  let queue = Promise.resolve();
  const look = (): void => {
    const [before, now] = [seen, { opened: opened.peek(), files: sources.peek() }];
    seen = now;
    const rename = now.opened === before.opened && renameBetween(before.files, now.files);
    if (!rename) return;
    queue = queue
      .then(async () => {
        const owner = setupOwner.peek();
        const change = owner !== undefined && (await plan(before.files, rename, owner));
        if (change && opened.peek() === now.opened) asConsequence(change);
      })
      .catch(notifyError);
  };
  // F2 changes one file after another.
  sources.subscribe(() => queueMicrotask(look));
}
