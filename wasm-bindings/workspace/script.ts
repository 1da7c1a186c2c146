// Orrery runs no `.mos` script, but the usual ones, OpenModelica's and Dymola's, only load models and simulate them.

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const TOKEN = new RegExp(String.raw`${STRING}|'[^']*'|//[^\r\n]*|/\*.*?(?:\*/|$)|\w+|.`, "gs");
const MOST_OMITTED = 8;

/** Libraries also give tables the ending `.mos`. Those begin with `#1`. */
export const isScript = (path: string, text: string): boolean => /\.mos$/i.test(path) && !/^\s*#1/.test(text);

/** Splits at the separators that lie outside strings and brackets, and drops comments. */
function split(text: string, separator: ";" | ","): string[] {
  const parts = [""];
  let [depth, last] = [0, ""];
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if (/^[({[]$/.test(token)) depth++;
    if (/^[)}\]]$/.test(token)) depth--;
    // Dymola lets a call end with its line.
    const ends = token === separator || (separator === ";" && token === "\n" && last === ")");
    parts.push(ends && depth === 0 ? "" : parts.pop() + token);
    last = token.trim() || last;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

const isString = (text: string): boolean => new RegExp(`^${STRING}$`, "s").test(text);
const unquoted = (text: string): string => (isString(text) ? text.slice(1, -1).replace(/\\(.)/gs, "$1") : text);
const forShell = (word: string): string => (/^[\w@./=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

interface Call {
  name: string;
  /** By name, or by position from "0". */
  values: Map<string, string>;
}

function callsIn(text: string): Call[] {
  const variables = new Map<string, string>();
  return split(text, ";").flatMap((statement) => {
    const [, variable, value = statement] = /^(\w+)\s*:?=\s*(.*)$/s.exec(statement) ?? [];
    const [, name, inside = ""] = /^([\w.]+)\s*\((.*)\)$/s.exec(value) ?? [];
    if (name === undefined && variable !== undefined) {
      variables.set(variable, value);
      return [];
    }
    const values = split(inside, ",").map((argument, position): [string, string] => {
      const [, key = String(position), given = argument] = /^(\w+)\s*=\s*(.*)$/s.exec(argument) ?? [];
      return [key, variables.get(given) ?? given];
    });
    return [{ name: name ?? /^\w+/.exec(statement)?.[0] ?? "", values: new Map(values) }];
  });
}

const NUMBERS = new Map([
  ["startTime", "--start-time"],
  ["stopTime", "--stop-time"],
  ["outputInterval", "--interval"],
  ["tolerance", "--tolerance"],
]);
/** They choose how another tool goes about it, or show what Orrery writes anyway. */
const NEEDLESS =
  /^(getErrorString|echo|exit|clear\w*|removePlots|plot\w*|createPlot|method|outputFormat|resultFile|fileNamePrefix)$/;

/** The options that stand for the arguments of a `simulate` or `simulateModel`. Adds the others to `omitted`. */
function optionsOf({ values }: Call, omitted: Set<string>): string[] {
  const [, model = "", modifiers = ""] =
    /^([^(]*)(?:\((.*)\))?/s.exec(unquoted(values.get("0") ?? values.get("problem") ?? "")) ?? [];
  const options = ["--model", model.trim(), ...split(modifiers, ",").flatMap((modifier) => ["--set", modifier])];
  const [start, stop] = [values.get("startTime") ?? values.get("1") ?? 0, values.get("stopTime") ?? values.get("2")];
  for (const [key, value] of values) {
    const name = { 1: "startTime", 2: "stopTime", 3: "numberOfIntervals" }[key] ?? key;
    const option = NUMBERS.get(name);
    const interval = (Number(stop) - Number(start)) / Number(value);
    const [, overrides] = name === "simflags" ? (/^\s*-override[ =](\S+)\s*$/.exec(unquoted(value)) ?? []) : [];
    // Dymola writes 0 for an interval that is not set.
    if (/Interval/.test(name) && Number(value) === 0) continue;
    if (option && Number.isFinite(Number(value))) options.push(option, value);
    else if (name === "numberOfIntervals" && interval > 0) options.push("--interval", String(interval));
    else if (overrides) options.push(...split(overrides, ",").flatMap((each) => ["--set", each]));
    else if (key !== "0" && key !== "problem" && !NEEDLESS.test(name)) omitted.add(/^\d/.test(name) ? value : name);
  }
  return options;
}

export interface Translation {
  commands: string[];
  /** The statements and arguments that have no counterpart in them. */
  omitted: string[];
}

/** The commands that do what a script does. Its paths are taken from `folder`, which is empty or ends in a slash. */
export function translateScript(text: string, folder = ""): Translation {
  const [commands, omitted] = [new Set<string>(), new Set<string>()];
  let working = folder;
  const loaded: string[] = [];
  const libraries: string[] = [];
  const add = (...words: string[]): void => void commands.add(["orrery", ...words].map(forShell).join(" "));
  for (const call of callsIn(text)) {
    const [first = "", second = ""] = [call.values.get("0"), call.values.get("1")];
    const [, version] = /"(\d[^"]*)"/.exec(second) ?? [];
    const library = version ? `${first}@${version}` : first;
    const path = (/^"(\w:|[/\\])/.test(first) ? "" : working) + unquoted(first);
    if (/^(loadFile|openModel)$/.test(call.name) && isString(first)) loaded.push(path.replace(/^-/, "./-"));
    else if (call.name === "cd" && isString(first)) working = path.replace(/([^/])$/, "$1/");
    else if (call.name === "installPackage") add("install", library);
    else if (call.name === "loadModel") {
      // The built-in library stands in for the standard one.
      if (first !== "Modelica") libraries.push("--library", library);
    } else if (/^(simulate|simulateModel|checkModel)$/.test(call.name)) {
      add(call.name === "checkModel" ? "check" : "simulate", ...loaded, ...libraries, ...optionsOf(call, omitted));
    } else if (call.name !== "" && !NEEDLESS.test(call.name)) omitted.add(call.name);
  }
  return { commands: [...commands], omitted: [...omitted].slice(0, MOST_OMITTED) };
}

/** The sentences that go before and after the commands. */
export function explainScript(path: string, { commands, omitted }: Translation): [before: string, after: string] {
  const what = `${path} is a script for another tool, not a model`;
  if (commands.length === 0) return [`${what}. Run the model itself, as in: orrery simulate FILE.mo --model NAME`, ""];
  const which = commands.length > 1 ? "These commands do" : "This command does";
  return [`${what}. ${which} the same:`, omitted.length > 0 ? `That leaves out: ${omitted.join(", ")}.` : ""];
}
