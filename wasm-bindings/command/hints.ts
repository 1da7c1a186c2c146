// V8 translates a function on its first call, which is most of the time of a small model. `engine.hints` names the
// functions that a model usually needs (scripts/hints.js), so that V8 translates those in the background.

// An import would load parts of these modules that are not needed yet.
const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
const { availableParallelism } = process.getBuiltinModule("node:os");
const { setFlagsFromString } = process.getBuiltinModule("node:v8");

/** Later versions read hints in another format. */
const LAST_V8_WITH_HINTS = 12;

/** A custom section, and its place in an engine of that size. */
interface Hints {
  engineBytes: number;
  offset: number;
  section: string;
}

export function compileWithHints(folder: string): WebAssembly.Module {
  let wasm = readFileSync(`${folder}/engine.wasm`);
  const flags = [
    "--wasm-lazy-validation",
    // V8 would otherwise spend half of a short command optimising compiler code that never runs again.
    "--wasm-tiering-budget=30000000",
    // A short run waits for its optimised code, which comes sooner without these and is hardly slower.
    "--no-wasm-loop-unrolling",
    "--no-wasm-loop-peeling",
  ];
  const path = `${folder}/engine.hints`;
  const takesHints = availableParallelism() > 1 && Number.parseInt(process.versions.v8, 10) <= LAST_V8_WITH_HINTS;
  const hints: Hints | undefined = takesHints && existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  if (hints?.engineBytes === wasm.length) {
    const section = Buffer.from(hints.section, "base64");
    wasm = Buffer.concat([wasm.subarray(0, hints.offset), section, wasm.subarray(hints.offset)]);
    flags.push("--experimental-wasm-compilation-hints");
  }
  setFlagsFromString(flags.join(" "));
  const engine = new WebAssembly.Module(wasm);
  // A model's own code runs again and again, so its module gets V8's usual budget.
  setFlagsFromString("--wasm-tiering-budget=1800000");
  return engine;
}

/**
 * V8 optimises on four threads however few cores there are, which holds up the very run that it is meant to speed up.
 * Threads that are already translating the hinted functions go on until they are done.
 */
export function keepOneCoreFree(): void {
  setFlagsFromString(`--wasm-num-compilation-tasks=${Math.max(availableParallelism() - 1, 1)}`);
}
