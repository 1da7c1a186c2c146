// Gets a model's C code compiled under Node, where the engine's call can wait for it. Loaded only when there is some.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { deserialize } from "node:v8";
import { CLANG_FOLDER, RECIPE } from "./recipe.ts";
import { programOf } from "./sandbox.ts";
import { type CBuild, type CFailure, type CProgram, Outcome } from "./types.ts";

function runCompiler<Answer>(functions: string, mode = ""): Answer | CFailure {
  const script = join(import.meta.dirname, "c-compiler.js");
  const clang = join(import.meta.dirname, "../../web/dist", CLANG_FOLDER);
  const options = { input: functions, maxBuffer: 2 ** 30 };
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [script, clang, mode], options);
  if (status === 0) return deserialize(stdout);
  return { outcome: Outcome.missing, message: `the C compiler in ${clang} did not run: ${error ?? stderr}` };
}

function cachePath(functions: string): string {
  const name = createHash("sha256").update(RECIPE).update(functions).digest("hex");
  return join(process.env.ORRERY_CACHE ?? join(homedir(), ".cache/orrery"), "c", `${name}.wasm`);
}

function store(path: string, wasm: Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, wasm);
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without a cache, the next command compiles again.
  }
}

export function load(functions: string): CProgram | CFailure {
  const path = cachePath(functions);
  try {
    return programOf(readFileSync(path), functions);
  } catch {
    const built = runCompiler<CBuild>(functions);
    if (!("wasm" in built)) return built;
    store(path, built.wasm);
    return programOf(built.wasm, functions);
  }
}

export function compileAhead(functions: string): { wasm: Uint8Array; ids: string[] }[] | CFailure {
  return runCompiler(functions, "ahead");
}
