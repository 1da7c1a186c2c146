#!/usr/bin/env node
// The command's entry. It sets V8 up for a process that compiles one model and then runs it.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { main } from "./main.ts";

const flags = [
  "--wasm-lazy-validation",
  // V8 would otherwise spend half of a short command optimising compiler code that never runs again.
  "--wasm-tiering-budget=30000000",
  // A short run waits for its optimised code, which comes sooner without these and is hardly slower.
  "--no-wasm-loop-unrolling",
  "--no-wasm-loop-peeling",
  // V8 optimises on four threads however few cores there are, which holds up the run that it is meant to speed up.
  `--wasm-num-compilation-tasks=${Math.max(availableParallelism() - 1, 1)}`,
];
setFlagsFromString(flags.join(" "));
const engine = new WebAssembly.Module(readFileSync(`${import.meta.dirname}/engine.wasm`));
// A model's own code runs again and again, so its module gets V8's usual budget.
setFlagsFromString("--wasm-tiering-budget=1800000");
await main(engine);
