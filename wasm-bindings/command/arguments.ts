import { parseArgs } from "node:util";
import { orreryError } from "../api/errors.ts";
import { type OrreryError, type Parameters, type Settings, SOLVERS } from "../api/types.ts";

export const USAGE = `Usage:
  orrery simulate [PATH...] [options]   simulate a model and write its results as CSV, or as a .mat file
  orrery check [PATH...] [options]      report a model's errors and warnings
  orrery explain [PATH...] [options]    show how the equations are solved, as text, --json or --latex
  orrery export [PATH...] [options]     write the flat model as one Modelica file
  orrery linearize [PATH...] [options]  give the matrices, poles and zeros at an operating point
  orrery spectrum [PATH...] [options]   give the spectrum of a variable, or its harmonics and THD
  orrery fit [PATH...] [options]        fit parameters to measured data
  orrery optimize [PATH...] [options]   find the parameters that give the least or greatest measure
  orrery sample [PATH...] [options]     draw parameters from distributions, and write a CSV row for each run
  orrery map [PATH...] [options]        write a measure over a grid of two parameters as CSV
  orrery sensitivity [PATH...] [options]  write the derivatives of variables by parameters as CSV
  orrery mark ASSIGNMENT HANDIN...      mark hand-ins with an assignment's checks, and write the marks as CSV
  orrery install [NAME[@VERSION]...]    download libraries and those they use; with no NAME, list them
  orrery serve [--port N]               serve the page on localhost
  orrery site DIR [--library PATH]...   write the page as static files

A PATH is a .mo, .jl (Modia) or .ngpc (Engee) file, a package folder, a zip or a shared link.

Options of the commands that take a model:
  --model NAME        the class to use (default: the last that can be simulated)
  --library PATH      a package folder, a folder of packages, a zip of either, or an installed NAME; may repeat
  --set NAME=VALUE    a parameter's value, as a Modelica expression; may repeat
  --output FILE       where to write (default: standard output)

Option of check, simulate and spectrum:
  --strict            refuse what the specification forbids and other tools let pass

Options of simulate (defaults: the experiment annotation, then the values shown):
  --start-time T      0
  --stop-time T       1
  --interval DT       a 500th of the span, with more rows where the curves need them
  --tolerance TOL     1e-6
  --solver NAME       ${SOLVERS.join(", ")}
  --variable NAME     a column to write; may repeat (default: all public variables)
  --input FILE        a CSV file: time, and a column for each top-level input or tunable parameter to set
  --quick             one pass, not confirmed by a run at another tolerance
  --stats FILE        write sizes, counts, timings and the confirmation as JSON
  --even              write only evenly spaced rows, with none for events
  --files DIR         save the files that the model writes in this folder

Options of spectrum, besides the settings of simulate:
  --variable NAME     the curve
  --from T, --to T    the part of the run to use (default: all)
  --fundamental HZ    give the harmonics of this frequency, over whole periods, and the THD
  --json              write JSON in place of CSV

Options of the studies, besides the times, --tolerance, --solver, --input and --quick of simulate:
  fit          --data FILE.csv... --vary NAME[=LOW:HIGH]... [--json]
  optimize     --minimize MEASURE or --maximize MEASURE, --vary NAME[=LOW:HIGH]... [--limit LIMIT]... [--json]
  sample       --vary 'NAME=normal(MEAN,SD)' or 'NAME=uniform(LOW,HIGH)'... --runs N [--seed S]
               --variable MEASURE... [--limit LIMIT]...
  map          --vary NAME=LOW:HIGH[:COUNT] twice, --variable MEASURE
  sensitivity  --variable NAME... [--vary NAME]... [--json]
  A NAME to vary is a parameter, or a start value such as x.start. A MEASURE is a variable, for its final value, or
  such as 'overshoot of y'. A LIMIT is such as 'peak of i < 5'. --target gives the number or variable to follow.

Option of explain:
  --run               simulate too, and add the solver, its step sizes and each event with its cause;
                      it takes the times, --interval, --tolerance and --solver of simulate

Options of linearize:
  --from NAME         an input: a parameter, or an input or output signal to disturb; may repeat
  --to NAME           an output: any variable; may repeat
  --loop NAME         instead, open the loop at this signal, and give its margins
  --at TIME           the operating point (default: the start time)
  --steady            move from there to a steady state
  --json              write JSON, with the frequency and step responses

Option of install:
  --catalogue FILE    more libraries, or other addresses, as JSON

Options of site:
  --course FOLDER     publish the lessons in this folder as a course, without solutions and hidden checks
  --no-built-in       use the site's Modelica for every model, not only where the built-in one lacks a name

Exit status: 0 done, 1 wrong model, 2 bad usage, 3 failed run, 4 not supported yet, 70 a bug in Orrery.
`;

const OPTIONS = {
  model: { type: "string" },
  library: { type: "string", multiple: true },
  set: { type: "string", multiple: true },
  output: { type: "string" },
  "start-time": { type: "string" },
  "stop-time": { type: "string" },
  interval: { type: "string" },
  tolerance: { type: "string" },
  solver: { type: "string" },
  variable: { type: "string", multiple: true },
  input: { type: "string" },
  stats: { type: "string" },
  even: { type: "boolean" },
  files: { type: "string" },
  fundamental: { type: "string" },
  data: { type: "string", multiple: true },
  vary: { type: "string", multiple: true },
  minimize: { type: "string" },
  maximize: { type: "string" },
  limit: { type: "string", multiple: true },
  target: { type: "string" },
  runs: { type: "string" },
  seed: { type: "string" },
  quick: { type: "boolean" },
  strict: { type: "boolean" },
  from: { type: "string", multiple: true },
  to: { type: "string", multiple: true },
  loop: { type: "string" },
  at: { type: "string" },
  steady: { type: "boolean" },
  run: { type: "boolean" },
  latex: { type: "boolean" },
  json: { type: "boolean" },
  port: { type: "string" },
  course: { type: "string" },
  catalogue: { type: "string" },
  "no-built-in": { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

export type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export function usageError(message: string): OrreryError {
  return orreryError("usage", "usage", message);
}

export function parseArguments(words: string[]): { positionals: string[]; values: Options } {
  // parseArgs takes `--start-time -1` for two options.
  const args: string[] = [];
  for (const word of words) {
    args.push(/^-[\d.]/.test(word) && /^--[a-z-]+$/.test(args.at(-1) ?? "") ? `${args.pop()}=${word}` : word);
  }
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError(`${(error as Error).message.split(/\.\s/)[0]}; see orrery --help`);
  }
}

export function numberOption(name: keyof Options, text: string): number {
  const value = Number(text);
  if (text.trim() === "" || !Number.isFinite(value)) throw usageError(`--${name} takes a number, not "${text}"`);
  return value;
}

/** Only the settings that the options give. */
export function settingsOf(options: Options): Partial<Settings> {
  const settings: Partial<Settings> = {};
  const numbers = [
    ["start-time", "startTime"],
    ["stop-time", "stopTime"],
    ["interval", "interval"],
    ["tolerance", "tolerance"],
  ] as const;
  for (const [option, setting] of numbers) {
    const text = options[option];
    if (text !== undefined) settings[setting] = numberOption(option, text);
  }
  if (options.solver !== undefined) {
    settings.solver = SOLVERS.find((solver) => solver === options.solver);
    if (!settings.solver) throw usageError(`--solver takes one of ${SOLVERS.join(", ")}, not "${options.solver}"`);
  }
  return settings;
}

/** The name, which may hold `=` in quotes, and what follows its own `=`. */
export function splitAssignment(text: string): [name?: string, value?: string] {
  const [, name, value] = /^\s*((?:'(?:[^'\\]|\\.)*'|[^='])+?)\s*(?:=(.*))?$/s.exec(text) ?? [];
  return [name, value];
}

export function parametersOf(options: Options): Parameters {
  return Object.fromEntries(
    (options.set ?? []).map((assignment) => {
      const [name, given] = splitAssignment(assignment);
      const value = given?.trimStart();
      if (!name || !value) throw usageError(`--set takes NAME=VALUE, not "${assignment}"`);
      return [name, value];
    }),
  );
}
