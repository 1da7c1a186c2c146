// Finds the models of each kind of suite, and says how each is run and judged.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { ending } from "./simulation.js";
import { canonical, firstDisagreement, firstMissedSample, readCurves, span } from "./trajectory.js";

/** @typedef {import("./simulation.js").Simulation} Simulation */
/**
 * @typedef {object} Trial
 * @property {string[]} args Those of `simulate`.
 * @property {(run: Simulation) => string | undefined} fault Why the run does not pass, if it does not.
 */
/**
 * A trial that needs no command, since it runs the engine itself.
 * @typedef {{ judge(): { note: string, stats: Record<string, unknown> } }} OwnTrial
 */
/**
 * The models by name. A model's reference is read only when its turn comes.
 * @typedef {Map<string, () => Trial | OwnTrial>} Cases
 */

/** Copies of the reference results often lack the larger files, and the score should not depend on the copy. */
const LARGEST_REFERENCE = 4 * 2 ** 20;

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");

/**
 * @param {string} folder
 * @param {string} suffix
 * @returns {string[]} Paths from the folder.
 */
const filesIn = (folder, suffix) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(suffix));

/**
 * A trial in which each signal must agree with its reference.
 * @template Reference
 * @param {string[]} args
 * @param {Map<string, Reference>} references
 * @param {(reference: Reference, result: import("./trajectory.js").Curve) => number | undefined} firstDifference
 * @returns {Trial}
 */
function comparison(args, references, firstDifference) {
  const signals = [...references].filter(([name]) => name !== "time");
  return {
    args: [...args, ...signals.flatMap(([name]) => ["--variable", name])],
    fault(run) {
      if (run.curves.size === 0) return ending(run);
      for (const [name, reference] of signals) {
        const result = run.curves.get(name);
        if (!result) return `no column ${name}`;
        const time = firstDifference(reference, result);
        if (time !== undefined) return `${name} differs from time ${time}`;
      }
      return undefined;
    },
  };
}

/**
 * Runs at the settings with which the reference was made.
 * @param {string} model
 * @param {string} file
 * @returns {Trial}
 */
function exampleTrial(model, file) {
  const references = readCurves(read(file));
  const [, end] = span(references.get("time") ?? { times: [], values: [] });
  const creation = read(join(dirname(file), "creation.txt"));
  const setting = (/** @type {string} */ key) =>
    Number(creation.match(new RegExp(`^${key}\\s*=\\s*([-+.\\deE]+)`, "m"))?.[1]);
  const args = [
    ...["--model", model, `--start-time=${setting("StartTime")}`, `--stop-time=${Math.min(setting("StopTime"), end)}`],
    ...(setting("Interval") > 0 ? ["--interval", String(setting("Interval"))] : []),
    ...["--tolerance", String(setting("Tolerance"))],
  ];
  return comparison(args, references, firstDisagreement);
}

/**
 * The standard library's examples. The reference of `Modelica.A.B` is `Modelica/A/B/B.csv`.
 * @param {string} results A copy of MAP-LIB_ReferenceResults.
 * @returns {Cases}
 */
export function standardExamples(results) {
  const files = filesIn(results, ".csv")
    .filter((file) => file.startsWith(`Modelica${sep}`) && basename(file, ".csv") === basename(dirname(file)))
    .filter((file) => statSync(join(results, file)).size < LARGEST_REFERENCE);
  return new Map(
    files.map((file) => {
      const model = dirname(file).replaceAll(sep, ".");
      return [model, () => exampleTrial(model, join(results, file))];
    }),
  );
}

/**
 * An illegal model passes only if it is diagnosed at a source position: "unsupported" or a crash is not enough.
 * @param {Simulation} run
 * @returns {boolean}
 */
const isDiagnosed = ({ exit, messages }) => (exit === 1 || exit === 3) && /\.mo:\d+:\d+.*error:/i.test(messages);

/**
 * The compliance suite. Each name starts with "legal" or "illegal", and all are compiled strictly.
 * @param {string} folder The package ModelicaCompliance.
 * @returns {Cases}
 */
export function complianceTests(folder) {
  /** @type {Cases} */
  const cases = new Map();
  for (const file of filesIn(folder, ".mo").filter((file) => file !== "Template.mo")) {
    const text = read(join(folder, file));
    const [, shouldPass] = text.match(/TestCase\s*\(\s*shouldPass\s*=\s*(true|false)/) ?? [];
    if (!shouldPass) continue;
    const inner = /^package /m.test(text) ? `.${text.match(/^\s*model\s+(\S+)/m)?.[1]}` : "";
    const model = `ModelicaCompliance.${file.slice(0, -".mo".length).replaceAll(sep, ".")}${inner}`;
    const isLegal = shouldPass === "true";
    cases.set(`${isLegal ? "legal" : "illegal"} ${model}`, () => ({
      args: [folder, "--model", model, "--strict"],
      fault: (run) => ((isLegal ? run.curves.size > 0 : isDiagnosed(run)) ? undefined : ending(run)),
    }));
  }
  return cases;
}

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|\/\/[^\n]*|\/\*.*?\*\//gs;
const CLASS_START =
  /\b(partial\s+)?(model|block|class|package|record|function|connector)\s+(?:extends\s+)?(\w+)(\s*=)?/;
const OUTLINE = new RegExp(`${CLASS_START.source}|\\bend\\s+(\\w+)\\s*;|\\b(StopTime)\\s*=`, "g");

/**
 * The full names of a file's models whose own annotation has a stop time. They are found without the engine, so that a
 * fault in its parser cannot shorten the suite.
 * @param {string} source
 * @returns {string[]}
 */
function experimentsIn(source) {
  const text = source.replace(STRING_OR_COMMENT, " ");
  const within = text.match(/^\s*within\s+([\w.]+)/)?.slice(1) ?? [];
  const open = [];
  const found = [];
  for (const [, partial, kind, name, isShort, ended, stopTime] of text.matchAll(OUTLINE)) {
    if (name && !isShort) open.push({ name, runs: !partial && (kind === "model" || kind === "block") });
    if (ended && ended === open.at(-1)?.name) open.pop();
    if (stopTime && open.at(-1)?.runs) found.push([...within, ...open.map(({ name }) => name)].join("."));
  }
  return found;
}

/**
 * The examples of a library that keeps samples as Buildings does, in lines of `name=[evenly spaced values]`.
 * @param {string} folder The library's package.
 * @returns {Cases}
 */
export function sampledExamples(folder) {
  const sources = filesIn(folder, ".mo").filter((file) => !file.startsWith(`Resources${sep}`));
  /** @type {Cases} */
  const cases = new Map();
  for (const model of sources.flatMap((file) => experimentsIn(read(join(folder, file))))) {
    const file = join(folder, "Resources/ReferenceResults/Dymola", `${model.replaceAll(".", "_")}.txt`);
    if (!existsSync(file)) continue;
    cases.set(model, () => {
      const lines = [...read(file).matchAll(/^(\S[^=\n]*)=\[(.*)\]\s*$/gm)];
      const samples = new Map(lines.map(([, name = "", list = ""]) => [canonical(name), list.split(",").map(Number)]));
      return comparison(["--library", folder, "--model", model], samples, firstMissedSample);
    });
  }
  return cases;
}
