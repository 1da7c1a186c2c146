// Runs each component of the built-in library beside its namesake in the Modelica Standard Library.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { COMMAND } from "../../../wasm-bindings/scripts/steps.js";
import { span, valueAt } from "../trajectory.js";
import { bench, portsOf } from "./bench.js";
import { draw, shiftedStarts } from "./draws.js";
import { recipeFor } from "./recipes.js";

/** @typedef {import("../../../wasm-bindings/api/index.ts").Engine} Engine */
/** @typedef {import("../../../wasm-bindings/api/index.ts").Variable} Variable */
/** @typedef {import("../trajectory.js").Curve} Curve */
/** @typedef {import("./bench.js").Values} Values */
/** @typedef {{ ours: Engine, standard: Engine, timeout: number }} Pair */
/** @typedef {{ error?: string, parameters: Variable[], curves: Map<string, Curve> }} Outcome */

const PACKAGES = ["Blocks", "Electrical.Analog", "Mechanics", "Thermal.HeatTransfer"];
const NOT_COMPONENTS = /\.(Examples|Interfaces|Internal|Icons|BaseClasses|UsersGuide)$/;
const RIGS = { path: "Rigs.mo", text: readFileSync(join(import.meta.dirname, "Rigs.mo"), "utf8") };
const SETTINGS = { stopTime: 2.937, interval: 0.0113, tolerance: 1e-9 };
/** Of a curve's greatest magnitude. One engine runs both libraries, so they agree far better than two tools would. */
const AGREEMENT = 1e-4;
/** A curve that should be zero holds the solver's error instead. */
const NOISE = 1e-7;
/** A draw that the standard library cannot run is replaced, up to so many times for each that is wanted. */
const ATTEMPTS = 4;

/** @type {import("../../../wasm-bindings/api/index.ts").FileSystem} */
const DISK = {
  read: (path) => (existsSync(path) ? readFileSync(path) : undefined),
  list: (folder) =>
    existsSync(`${folder}/`)
      ? readdirSync(folder, { withFileTypes: true }).map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
      : [],
};

/**
 * @param {string[]} libraries
 * @returns {Promise<Engine>}
 */
async function engineWith(libraries) {
  const { loadEngine } = await import(pathToFileURL(join(dirname(COMMAND), "index.js")).href);
  const engine = await loadEngine({ fileSystem: DISK });
  for (const library of libraries) engine.addLibrary(resolve(library));
  return engine;
}

/**
 * @param {Engine} engine
 * @param {string} parent
 * @returns {string[]} The models and blocks that are not partial, at any depth.
 */
function componentsIn(engine, parent) {
  return engine.editor.classes(parent).flatMap(({ name, kind, partial }) => {
    if (kind === "package") return NOT_COMPONENTS.test(name) ? [] : componentsIn(engine, name);
    return (kind === "model" || kind === "block") && !partial ? [name] : [];
  });
}

/**
 * @param {Engine} engine
 * @param {string} text Of the model `Bench`.
 * @param {number} timeout In seconds.
 * @returns {Outcome} With the component's own parameters, and each scalar of it, its ports and the rigs.
 */
function simulate(engine, text, timeout) {
  /** @type {{ dispose(): void }[]} */
  const made = [];
  try {
    engine.setFiles([RIGS, { path: "Bench.mo", text }]);
    const model = engine.compile("Bench");
    made.push(model);
    const run = model.start(SETTINGS, { quick: true });
    made.push(run);
    const { status, diagnostics } = run.advance(1000 * timeout);
    if (status !== "done") throw new Error(diagnostics.findLast((d) => d.severity === "error")?.message ?? "timeout");
    const shown = model.variables().filter((variable) => !variable.protected && variable.type !== "String");
    const parameters = shown
      .filter(({ name, kind }) => kind === "parameter" && /^part\.\w+$/.test(name))
      .map((parameter) => ({ ...parameter, name: parameter.name.slice("part.".length) }));
    const names = shown
      .filter(({ name, kind }) => kind !== "parameter" && kind !== "constant" && /^(part\.\w+$|at_)/.test(name))
      .map(({ name }) => name);
    const [times = [], ...columns] = run.values(["time", ...names]);
    const curves = new Map();
    for (const [place, column] of columns.entries()) {
      const width = column.length / times.length;
      for (let k = 0; k < width; k++)
        curves.set(`${names[place]}${width > 1 ? `[${k + 1}]` : ""}`, {
          times,
          values: column.filter((_, at) => at % width === k),
        });
    }
    return { parameters, curves };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message, parameters: [], curves: new Map() };
  } finally {
    for (const item of made.reverse()) item.dispose();
  }
}

/**
 * @param {Pair} pair
 * @param {string} name
 * @param {Values} values
 * @returns {string | undefined}
 */
function misplacedPort({ ours, standard }, name, values) {
  const ourPorts = portsOf(ours, name, values);
  for (const port of portsOf(standard, name, values)) {
    if (recipeFor(name).exempt.includes(port.name)) continue;
    const ourPort = ourPorts.find((other) => other.name === port.name);
    if (ourPort?.signature !== port.signature) return `port ${port.name} is missing or of another kind`;
    if (Math.hypot(ourPort.at[0] - port.at[0], ourPort.at[1] - port.at[1]) > 1)
      return `port ${port.name} is at ${ourPort.at.map(Math.round)}, not ${port.at.map(Math.round)}`;
  }
  return undefined;
}

/**
 * Only the evenly spaced rows count, since each library has rows of its own for its events.
 * @param {Curve} reference
 * @param {Curve} curve
 * @returns {string | undefined}
 */
function firstGap(reference, curve) {
  const { interval } = SETTINGS;
  const times = Array.from({ length: Math.floor(span(reference)[1] / interval) }, (_, row) => (row + 1) * interval);
  const allowed = NOISE + AGREEMENT * Math.max(...times.map((time) => Math.abs(valueAt(reference, time))));
  const time = times.find((at) => !(Math.abs(valueAt(curve, at) - valueAt(reference, at)) <= allowed));
  if (time === undefined) return undefined;
  const [own, wanted] = [curve, reference].map((either) => valueAt(either, time).toPrecision(6));
  return `is ${own}, not ${wanted}, at time ${time.toPrecision(4)}`;
}

/**
 * @param {Outcome} ours
 * @param {Outcome} standard
 * @param {string[]} exempt
 * @returns {string | undefined}
 */
function difference(ours, standard, exempt) {
  if (ours.error) return ours.error;
  for (const { name, values = [] } of standard.parameters) {
    const own = ours.parameters.find((parameter) => parameter.name === name)?.values;
    const differs = (/** @type {unknown} */ value, /** @type {number} */ k) =>
      Math.abs(Number(value) - Number(own?.[k])) > 1e-9 * Math.abs(Number(value));
    if (own && values.length > 0 && !exempt.includes(name) && (own.length !== values.length || values.some(differs)))
      return `${name} is ${own}, not ${values}`;
  }
  for (const [name, reference] of standard.curves) {
    const curve = ours.curves.get(name);
    if (!curve || exempt.includes(name.replace(/^part\.|\[\d+\]$/g, ""))) continue;
    const gap = firstGap(reference, curve);
    if (gap) return `${name} ${gap}`;
  }
  return undefined;
}

/**
 * @param {Pair} pair
 * @param {string} name
 * @param {{ draws: number, seed: string }} options
 * @returns {{ note: string, stats: { draws: number } }} The first difference, if any, and how many draws agreed.
 */
function compare(pair, name, { draws, seed }) {
  const { given, kept, exempt } = recipeFor(name);
  const trial = (/** @type {Values} */ values) => {
    const text = bench(pair.standard, name, values);
    const standard = simulate(pair.standard, text, pair.timeout);
    if (standard.error) return { standard };
    const ours = simulate(pair.ours, text, pair.timeout);
    return { standard, ours, fault: misplacedPort(pair, name, values) ?? difference(ours, standard, exempt) };
  };
  const unset = pair.standard.editor
    .describe(name)
    .members.filter((m) => m.kind === "parameter" && !m.value && !m.start);
  const base = { ...Object.fromEntries(unset.filter((m) => m.fixed === "").map((m) => [m.name, "1"])), ...given };
  const stats = { draws: 0 };
  const { standard, ours, fault } = trial(base);
  if (!ours || fault) return { note: fault ?? `the standard's does not run: ${standard.error}`, stats };

  const isFree = (/** @type {Variable} */ parameter) =>
    parameter.settable &&
    !kept.includes(parameter.name) &&
    ours.parameters.some((own) => own.name === parameter.name && own.settable);
  const free = standard.parameters.filter(isFree);
  const shifted = shiftedStarts(free);
  const drawn = Array.from({ length: ATTEMPTS * draws }, (_, attempt) => draw(free, `${seed} ${name} ${attempt}`));
  const distinct = new Map([...shifted, ...drawn].map((values) => [JSON.stringify(values), values]));
  distinct.delete("{}");
  for (const values of distinct.values()) {
    if (stats.draws === shifted.length + draws) break;
    const result = trial({ ...base, ...values });
    const said = Object.entries(values).map((entry) => entry.join(" = "));
    if (result.fault) return { note: `${result.fault}, with ${said.join(", ")}`, stats };
    if (result.ours) stats.draws++;
  }
  return { note: distinct.size > 0 && stats.draws === 0 ? "the standard's runs with none of the draws" : "", stats };
}

/**
 * Prints how many of the standard's components are shared.
 * @param {string} folder That of the standard library.
 * @param {{ library: string[], timeout: number, draws: number, seed: string }} options
 * @returns {Promise<import("../cases.js").Cases>}
 */
export async function sharedComponents(folder, { library, timeout, ...options }) {
  const pair = { ours: await engineWith(library), standard: await engineWith([folder]), timeout };
  if (!pair.standard.libraries().includes("Modelica")) throw new Error(`There is no package Modelica in ${folder}.`);
  const shared = PACKAGES.flatMap((part) => {
    const ours = new Set(componentsIn(pair.ours, `Modelica.${part}`));
    const all = componentsIn(pair.standard, `Modelica.${part}`);
    const both = all.filter((name) => ours.has(name));
    console.log(`${part}: ${both.length} of ${all.length} components are shared`);
    return both;
  });
  return new Map(shared.map((name) => [name, () => ({ judge: () => compare(pair, name, options) })]));
}
