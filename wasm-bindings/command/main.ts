import { version } from "../../package.json";
import { adoptEngine } from "../api/channel.ts";
import { type Failure, OrreryError } from "../api/types.ts";
import { type Options, parseArguments, USAGE, usageError } from "./arguments.ts";
import { checkOutputs, writeOutput } from "./disk.ts";
import { refuseScript } from "./inputs.ts";
import { check, exportModel, report, simulate } from "./models.ts";

interface Command {
  run(paths: string[], options: Options): Promise<void>;
  options: (keyof Options)[];
}

const MODEL_OPTIONS = ["model", "library", "set"] as const;
const SETTINGS = ["start-time", "stop-time", "interval", "tolerance", "solver"] as const;
const SPECTRUM_OPTIONS = ["from", "to", "fundamental", "input", "quick", "strict", "json", "output"] as const;

function study(name: keyof typeof import("./studies.ts"), ...own: (keyof Options)[]): [string, Command] {
  const run: Command["run"] = async (...args) => (await import("./studies.ts"))[name](...args);
  // The studies choose their own rows and ignore the interval, but scripts pass the same settings to every command.
  return [name, { run, options: [...MODEL_OPTIONS, ...SETTINGS, "input", "quick", "vary", "output", ...own] }];
}

const COMMANDS = new Map<string, Command>([
  [
    "simulate",
    {
      run: simulate,
      options: [
        ...MODEL_OPTIONS,
        ...SETTINGS,
        "variable",
        "stats",
        "input",
        "quick",
        "strict",
        "output",
        "even",
        "files",
      ],
    },
  ],
  ["check", { run: check, options: [...MODEL_OPTIONS, "strict"] }],
  [
    "explain",
    {
      run: async (...args) => (await import("./explain.ts")).explain(...args),
      options: [...MODEL_OPTIONS, ...SETTINGS, "json", "latex", "run", "output"],
    },
  ],
  ["export", { run: exportModel, options: [...MODEL_OPTIONS, "output"] }],
  [
    "linearize",
    {
      run: async (...args) => (await import("./linearize.ts")).linearize(...args),
      options: [...MODEL_OPTIONS, "from", "to", "loop", "at", "steady", "json", "output"],
    },
  ],
  [
    "spectrum",
    {
      run: async (...args) => (await import("./spectrum.ts")).spectrum(...args),
      options: [...MODEL_OPTIONS, ...SETTINGS, "variable", ...SPECTRUM_OPTIONS],
    },
  ],
  study("fit", "data", "json"),
  study("optimize", "minimize", "maximize", "limit", "target", "json"),
  study("sample", "runs", "seed", "variable", "limit", "target"),
  study("map", "variable", "target"),
  study("sensitivity", "variable", "json"),
  ["mark", { run: async (...args) => (await import("./mark.ts")).mark(...args), options: ["library", "output"] }],
  ["install", { run: async (...args) => (await import("./install.ts")).install(...args), options: ["catalogue"] }],
  ["serve", { run: async (...args) => (await import("./page.ts")).serve(...args), options: ["port"] }],
  [
    "site",
    {
      run: async (...args) => (await import("./page.ts")).site(...args),
      options: ["library", "no-built-in", "course"],
    },
  ],
]);

const EXIT_STATUS: Record<Failure, number> = { model: 1, usage: 2, run: 3, unsupported: 4, internal: 70 };

async function dispatch(): Promise<void> {
  const { positionals, values } = parseArguments(process.argv.slice(2));
  const [name, ...paths] = positionals;
  if (values.help || values.version) {
    return writeOutput(undefined, [values.help ? USAGE : `${version}\n`]);
  }
  if (name === undefined) throw usageError(`no command given\n\n${USAGE.trimEnd()}`);
  const command = COMMANDS.get(name);
  if (!command) await refuseScript(name);
  if (!command) throw usageError(`there is no command "${name}"; see orrery --help`);
  const stray = Object.keys(values).find((option) => !command.options.includes(option as keyof Options));
  if (stray) throw usageError(`${name} takes no --${stray}; see orrery --help`);
  checkOutputs(name, values);
  await command.run(paths, values);
}

export async function main(engine: WebAssembly.Module): Promise<void> {
  adoptEngine(engine);
  try {
    await dispatch();
  } catch (error) {
    if (error instanceof OrreryError) {
      report(error.diagnostics);
      if (error.cause) console.error(error.cause);
    } else {
      console.error("error: a bug in Orrery:", error);
    }
    process.exitCode = EXIT_STATUS[error instanceof OrreryError ? error.failure : "internal"];
  }
}
