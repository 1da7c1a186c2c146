// Compiles the C code of a site's libraries, so that its visitors need not fetch the compiler.
import { cUnderNode } from "../api/c-host.ts";
import { openChannel } from "../api/channel.ts";
import { MemoryFileSystem } from "../api/index.ts";
import type { CompiledAhead } from "../c/types.ts";
import { readArchive } from "../workspace/zip.ts";
import { usageError } from "./arguments.ts";

const DECLARES_EXTERNAL = /^[^"/\n]*\bexternal\b/m;

/** Gives the files to put among the site's libraries, by name. There are none if the libraries have no C code. */
export async function compileLibraries(
  libraries: { packages: string[]; zip: Uint8Array }[],
): Promise<Map<string, Uint8Array | string>> {
  const memory = new MemoryFileSystem();
  const ask = await openChannel(memory);
  const names: string[] = [];
  for (const [index, { packages, zip }] of libraries.entries()) {
    const entries = readArchive(zip, () => true, { trusted: true });
    memory.mount(`/${index}`, entries);
    ask("addLibrary", { path: `/${index}` });
    const declares = ([path, bytes]: [string, Uint8Array]): boolean =>
      path.endsWith(".mo") && DECLARES_EXTERNAL.test(new TextDecoder().decode(bytes));
    // The engine has its own versions of the standard library's routines.
    if (!packages.includes("Modelica") && [...entries].some(declares)) names.push(...packages);
  }
  const functions = ask<string>("cCode", { names }).result;
  if (functions === "[]") return new Map();

  const modules = cUnderNode().compileAhead(functions);
  if ("message" in modules) throw usageError(modules.message);
  const compiled = new Set(modules.flatMap(({ ids }) => ids));
  for (const { id, name } of JSON.parse(functions) as { id: string; name: string }[]) {
    if (!compiled.has(id)) process.stderr.write(`warning: the C function ${name} does not compile\n`);
  }
  const index = modules.map(({ ids }, number): CompiledAhead => ({ file: `c-${number}.wasm`, ids }));
  return new Map<string, Uint8Array | string>([
    ...modules.map(({ wasm }, number) => [`c-${number}.wasm`, wasm] as const),
    ["c.json", JSON.stringify(index)],
  ]);
}
