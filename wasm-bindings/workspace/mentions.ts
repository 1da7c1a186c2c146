// What a model's text declares and names, as far as that shows without a compiler. It decides which libraries to fetch
// and where a file belongs, both of which must be known before the engine is asked.
import { isCSource, isModel, isModelica, nameOf } from "./kinds.ts";

interface Text {
  path: string;
  text: string;
}

export interface Mentions {
  /** The package of its `within` clause; empty if there is none, and undefined if there are several. */
  within: string | undefined;
  /** Its outermost classes. One whose `end` is not written yet comes last, and is not `closed`. */
  outermost: string[];
  closed: boolean;
  /** All of its classes, at any depth. */
  declared: string[];
  /** The names that may be those of top-level classes. */
  named: string[];
  /** The file names, without their folders, in which its strings end. */
  fileNames: string[];
}

/** One that is never closed runs to the end, or else each quote inside it would be scanned from anew. */
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
const MODELICA_PROSE = new RegExp(String.raw`${STRING}|//[^\r\n]*|/\*.*?(?:\*/|$)`, "gs");
const JULIA_PROSE = new RegExp(String.raw`${STRING}|#[^\r\n]*`, "gs");
const HEAD =
  /\b(?:model|block|class|record|connector|type|package|function|bondgraph|lagrangian|module)\s+(\w+)(\s*=)?/g;
/** The first part of a dotted name, or a name with a capital, as classes have. */
const NAME = /(?<!\w|[\w\])']\.)(?:[A-Z]\w*|[a-z_]\w*(?=\.[A-Za-z_]))/g;

function scan({ path, text }: Text): Mentions {
  const fileNames: string[] = [];
  const resourceOwners: string[] = [];
  const code = text.replace(isModelica(path) ? MODELICA_PROSE : JULIA_PROSE, (prose) => {
    if (/\.\w+"$/.test(prose.slice(-16))) fileNames.push(prose.slice(-256, -1).replace(/^.*[/\\"]/s, ""));
    resourceOwners.push(...(/(?<=^"modelica:\/+)\w+/i.exec(prose.slice(0, 256)) ?? []));
    return " ";
  });
  const heads = [...code.matchAll(HEAD)];
  const outermost: string[] = [];
  let from = 0;
  for (const { index, 1: name = "", 2: short } of heads) {
    if (index < from) continue;
    outermost.push(name);
    const end = new RegExp(short ? ";" : String.raw`\bend\s+${name}\s*;`, "g");
    end.lastIndex = index;
    from = end.exec(code)?.index ?? Number.POSITIVE_INFINITY;
  }
  const clauses = Array.from(code.matchAll(/\bwithin\b\s*(?:([\w.]+)\s*)?;/g), ([, name = ""]) => name);
  return {
    within: clauses.length > 1 ? undefined : (clauses[0] ?? ""),
    outermost,
    closed: Number.isFinite(from),
    declared: heads.map(([, name = ""]) => name),
    named: [...new Set([...(code.match(NAME) ?? []), ...(clauses[0]?.split(".", 1) ?? []), ...resourceOwners])],
    fileNames,
  };
}

/** So that a keystroke in a large package scans one file. */
function remembered<Found>(find: (file: Text) => Found): (file: Text) => Found {
  const known = new WeakMap<Text, Found>();
  return (file) => known.get(file) ?? (known.set(file, find(file)).get(file) as Found);
}

export const mentionsOf = remembered(scan);

const mentionsIn = (files: Text[]): Mentions[] => files.filter(({ path }) => isModel(path)).map(mentionsOf);

/** The top-level names that these files, or the name of the model to run, leave to libraries. */
export function foreignNames(files: Text[], model = ""): Set<string> {
  const all = mentionsIn(files);
  const names = new Set(model.split(".", 1));
  for (const { named } of all) for (const name of named) names.add(name);
  for (const { within, outermost } of all) if (within === "") for (const name of outermost) names.delete(name);
  return names;
}

/** The names of the buffers and images that lie beside a glTF file. */
function namesInGltf({ text }: Text): string[] {
  return Array.from(text.matchAll(/"uri"\s*:\s*"([^":]{1,256})"/g), ([, uri = ""]) => {
    try {
      return nameOf(decodeURIComponent(uri));
    } catch {
      return uri;
    }
  });
}

const fileNamesIn = remembered((file): string[] => {
  const { path, text } = file;
  const opens = (isCSource(path) || isModel(path)) && text.includes("fopen");
  const opened = opens ? Array.from(text.matchAll(/["/]([\w -]+\.\w+)\\?"/g), ([, name = ""]) => name) : [];
  return isModel(path) ? [...mentionsOf(file).fileNames, ...opened] : opened;
});

/** Tells whether one of these models names a file, as a table's `fileName` does, or may need it for C code or a shape. */
export function namedFiles(files: Text[]): (path: string) => boolean {
  const names = new Set(files.flatMap(fileNamesIn));
  for (const file of files) {
    if (/\.gltf$/i.test(file.path) && names.has(nameOf(file.path)))
      for (const name of namesInGltf(file)) names.add(name);
  }
  return (path) => isCSource(path) || names.has(path.slice(path.lastIndexOf("/") + 1));
}

const USES = new RegExp(String.raw`${MODELICA_PROSE.source}|\buses\s*\(((?:[^()]|\([^()]*\))*)\)`, "gs");

/** The versions that a text's `uses` annotations ask for, by library. */
export function usesOf(text: string): Map<string, string> {
  const listed = Array.from(text.matchAll(USES), ([, inside = ""]) => inside).join("");
  const entries = listed.matchAll(/(\w+)\s*\([^()]*?\bversion\s*=\s*"([^"]*)"/g);
  return new Map(Array.from(entries, ([, name = "", version = ""]) => [name, version]));
}

const DOCUMENTATION = new RegExp(
  String.raw`${MODELICA_PROSE.source}|\bDocumentation\s*\((?:\s*\w+\s*=\s*${STRING}\s*,?)+`,
  "gs",
);

/** Empties the strings of `Documentation` annotations. All other text keeps its line and column. */
export function withoutDocumentation(text: string): string {
  const emptied = (prose: string): string => {
    const lines = prose.split(/(\r\n?|\n)/);
    const breaks = lines.filter((_, index) => index % 2 === 1).join("");
    return breaks ? `""${breaks}${" ".repeat(lines.at(-1)?.length ?? 0)}` : '""'.padEnd(prose.length);
  };
  return text.replace(DOCUMENTATION, (found) =>
    found.startsWith("D") ? found.replace(MODELICA_PROSE, emptied) : found,
  );
}
