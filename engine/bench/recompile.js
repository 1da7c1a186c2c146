// Prints the seconds that an engine which has already compiled a model takes to compile it again, as the page does
// after each edit. Only the parsed libraries and V8's translations are kept from one compilation to the next.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../wasm-bindings/scripts/shell.js";

const EDITS = 40;
/** The edits that a median is taken of. */
const WINDOW = 7;

/** @type {{ file?: string, model: string, changes?: Record<string, number>, library?: string }} */
const { file, model, changes = {}, library } = JSON.parse(process.argv[2] ?? "");
/** @type {import("../../wasm-bindings/api/index.ts")} */
const { loadEngine } = await import(pathToFileURL(join(ROOT, "wasm-bindings/dist/index.js")).href);
const engine = await loadEngine({
  fileSystem: {
    read: (path) => (existsSync(path) ? readFileSync(path) : undefined),
    list: (path) =>
      readdirSync(path, { withFileTypes: true }).map((entry) => entry.name + (entry.isDirectory() ? "/" : "")),
  },
});
if (library) engine.addLibrary(library);
const text = file ? readFileSync(file, "utf8") : "";
const parameters = Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, String(value)]));
const times = Array.from({ length: 1 + EDITS }, (_, edit) => {
  const began = performance.now();
  engine.setFiles([{ path: "Model.mo", text: `${text}\n// Edit ${edit}` }]);
  const compiled = engine.compile(model, parameters);
  compiled.start().dispose();
  compiled.dispose();
  return (performance.now() - began) / 1000;
});
// V8 optimises the compiler during the first edits, on threads that compete with it for the cores.
const [first, later] = [times.slice(1, 1 + WINDOW), times.slice(-WINDOW)].map(
  (window) => window.toSorted((a, b) => a - b)[WINDOW >> 1],
);
console.log(JSON.stringify({ first, later }));
