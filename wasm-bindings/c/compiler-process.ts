// The compiler as a process, which lets the engine wait for it. It reads a request and writes the answer; see node.ts.
import { openAsBlob } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { serialize, setFlagsFromString } from "node:v8";
import { compileAhead, loadCompiler } from "./compile.ts";
import type { CFunction } from "./types.ts";

// V8 would otherwise spend more time optimising Clang than Clang spends on the code.
setFlagsFromString("--wasm-lazy-validation --wasm-tiering-budget=500000000");

const [folder = "", mode] = process.argv.slice(2);
const functions = (await json(process.stdin)) as CFunction[];
const compile = await loadCompiler(async (name) => (await openAsBlob(join(folder, name))).stream());
const answer = mode === "ahead" ? await compileAhead(compile, functions) : await compile(functions);
// V8 would go on optimising the compiler.
process.stdout.write(serialize(answer), () => process.exit());
