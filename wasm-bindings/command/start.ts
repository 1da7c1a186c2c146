#!/usr/bin/env node
// The command's entry. The engine comes first, so that V8 translates it on another core while the rest loads.
import { compileWithHints, keepOneCoreFree } from "./hints.ts";

const engine = compileWithHints(import.meta.dirname);
const { main } = await import("./main.ts");
keepOneCoreFree();
await main(engine);
