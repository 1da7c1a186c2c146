// Writes the model in which one component, `part`, has a rig on each of its ports.
import { recipeFor } from "./recipes.js";

/** @typedef {import("../../../wasm-bindings/api/index.ts").Engine} Engine */
/** @typedef {Record<string, string>} Values Modelica text by parameter name. */

/** @type {[RegExp, string][]} By the class of the port. Real and Integer outputs need none. */
const RIGS = [
  [/Real(Vector)?Input$/, "RealSource"],
  [/Boolean(Vector)?Input$/, "BooleanSource"],
  [/Integer(Vector)?Input$/, "IntegerSource"],
  [/BooleanOutput$/, "Counter"],
  [/Pin$/, "Supply"],
  [/HeatPort/, "Bath"],
  [/Rotational/, "Flywheel"],
  [/Translational/, "Slider"],
  [/Frame/, "Arm"],
];

/**
 * @param {string} name
 * @param {Values} values
 * @returns {string}
 */
function declaration(name, values) {
  const modifiers = Object.entries(values).map(([parameter, value]) => `${parameter} = ${value}`);
  return `${name} part(${modifiers.join(", ")}) annotation(Placement(transformation(extent = {{-100, -100}, {100, 100}})));`;
}

/**
 * The ports that the component has with these values, by their names within it.
 * @param {Engine} engine
 * @param {string} name
 * @param {Values} values
 * @returns {import("../../../wasm-bindings/api/index.ts").Port[]}
 */
export function portsOf(engine, name, values) {
  engine.setFiles([{ path: "Bench.mo", text: `model Bench ${declaration(name, values)} end Bench;` }]);
  const ports = engine.editor.diagram("Bench").components[0]?.ports ?? [];
  return ports.map((port) => ({ ...port, name: port.name.slice("part.".length) }));
}

/**
 * @param {Engine} engine
 * @param {string} name
 * @param {string} port
 * @returns {string[]} An expression for each of the port's dimensions.
 */
function sizesOf(engine, name, port) {
  engine.setFiles([{ path: "Bench.mo", text: `model Bench ${name} part; Real x = part.\n${port}; end Bench;` }]);
  const signature = engine.editor.hover({ file: "Bench.mo", line: 2, column: 1 })?.signature ?? "";
  const subscripts = /\[(.*)\]/.exec(signature)?.[1]?.replace(/\(.*?\)/g, "");
  return subscripts?.split(",").map((_, d) => `size(part.${port}, ${d + 1})`) ?? [];
}

/**
 * @param {Engine} engine
 * @param {string} name Of the component's class.
 * @param {Values} values
 * @returns {string} The model `Bench`.
 */
export function bench(engine, name, values) {
  const { rigs, context, equations } = recipeFor(name);
  const lines = [declaration(name, values), context];
  const connections = [equations];
  for (const [place, port] of portsOf(engine, name, values).entries()) {
    const chosen = rigs[port.name] ?? RIGS.find(([pattern]) => pattern.test(port.className))?.[1];
    if (!chosen) continue;
    const [rig, ...settings] = chosen.split(/, (?=\w+ = )/);
    const sizes = sizesOf(engine, name, port.name);
    const element = [place, ...sizes.map((_, d) => `i${d}/${d + 2}`)].join(" + ");
    const k = sizes.reduceRight((inner, size, d) => `{${inner} for i${d} in 1:${size}}`, element);
    const modifiers = [`k = ${k}`, ...settings.map((setting) => (sizes.length > 0 ? `each ${setting}` : setting))];
    lines.push(`Rigs.${rig} at_${port.name}${sizes.length > 0 ? `[${sizes}]` : ""}(${modifiers.join(", ")});`);
    connections.push(`connect(part.${port.name}, at_${port.name}.port);`);
  }
  return ["model Bench", ...lines, "equation", ...connections, "end Bench;"].join("\n");
}
