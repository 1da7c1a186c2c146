// Compiles external functions with Clang, which runs in WebAssembly on files held in memory.
import type { Command, Tree } from "@yowasp/clang";
import { FLAGS, PRELUDE, SUPPORT, UTILITIES_HEADER } from "./recipe.ts";
import { type CBuild, type CFunction, Outcome } from "./types.ts";

export type Compiler = (functions: CFunction[]) => Promise<CBuild>;

/** One unit for all, as in other tools, so that functions may share what a header defines. */
function unitOf(functions: CFunction[]): string {
  const includes = new Map<string, string>();
  const calls = new Map<string, string>();
  for (const { id, name, include, call } of functions) {
    if (!includes.has(include.trim())) includes.set(include.trim(), `#line 1 "Include of ${name}"\n${include}\n`);
    calls.set(
      id,
      `__attribute__((export_name("${id}"))) void ${id}(void** orrery_values) {
orrery_begin(orrery_values);
#line 1 "call of ${name}"
${call}}\n`,
    );
  }
  return [PRELUDE, ...includes.values(), ...calls.values()].join("");
}

function treeOf(files: Record<string, string>): Tree {
  const root: Tree = Object.create(null);
  for (const [path, text] of Object.entries(files)) {
    const names = path.split("/").slice(1);
    let folder = root;
    for (const name of names.slice(0, -1)) {
      folder[name] ??= Object.create(null);
      folder = folder[name] as Tree;
    }
    folder[names.at(-1) ?? ""] = text;
  }
  return root;
}

/** `open` gives a file of the compiler as the build stored it. This takes over `fetch`, so it needs a thread of its own. */
export async function loadCompiler(
  open: (name: string) => Promise<ReadableStream<BufferSource>>,
  onProgress: (fraction: number) => void = () => {},
): Promise<Compiler> {
  globalThis.fetch = async (url) => {
    // The files are gzipped, since hosts do not compress them, but not named so, since some hosts would unpack those.
    const packed = await open(`${String(url).split("/").at(-1)}.bin`);
    return new Response(packed.pipeThrough(new DecompressionStream("gzip")), {
      headers: { "content-type": "application/wasm" },
    });
  };
  const { commands, Exit } = await import("@yowasp/clang");
  const clang: Command = commands.clang;
  await clang(undefined, {}, { fetchProgress: ({ doneLength, totalLength }) => onProgress(doneLength / totalLength) });

  return async (functions) => {
    const files = Object.assign({}, ...functions.map(({ files }) => files), {
      "/orrery/ModelicaUtilities.h": UTILITIES_HEADER,
      "/orrery/support.c": SUPPORT,
      "/orrery/model.c": unitOf(functions),
    });
    const sources = new Set(["/orrery/model.c", "/orrery/support.c", ...functions.flatMap(({ sources }) => sources)]);
    const decoder = new TextDecoder();
    let messages = "";
    const collect = (bytes: Uint8Array | null): void => {
      if (bytes) messages += decoder.decode(bytes, { stream: true });
    };
    try {
      const options = { stdout: collect, stderr: collect, decodeASCII: false };
      const made = await clang([...sources, ...FLAGS, "-o", "model.wasm"], treeOf(files), options);
      return { wasm: new Uint8Array(made?.["model.wasm"] as Uint8Array) };
    } catch (error) {
      // The linker names a scratch file, once for each use of what it lacks.
      const lines = messages
        .replaceAll("/files/", "")
        .replaceAll(/^wasm-ld: error: \S+\.o: /gm, "error: ")
        .split("\n");
      const message = lines.filter((line, k) => line !== lines[k - 1]).join("\n");
      return { outcome: Outcome.error, message: error instanceof Exit ? message.trimEnd() : `${message}${error}` };
    }
  };
}

/** As few modules as will hold the functions. Those that do not compile, even alone, are left out. */
export async function compileAhead(
  compile: Compiler,
  functions: CFunction[],
): Promise<{ wasm: Uint8Array; ids: string[] }[]> {
  const modules: { wasm: Uint8Array; members: CFunction[] }[] = [];
  const place = async (added: CFunction[]): Promise<void> => {
    for (let index = 0; index <= modules.length; index++) {
      const members = [...(modules[index]?.members ?? []), ...added];
      const built = await compile(members);
      if ("wasm" in built) {
        modules[index] = { wasm: built.wasm, members };
        return;
      }
      // Halves are tried before a further module, since a model can use only one.
      if (added.length > 1) break;
    }
    if (added.length === 1) return;
    await place(added.slice(0, added.length >> 1));
    await place(added.slice(added.length >> 1));
  };
  if (functions.length > 0) await place(functions);
  return modules.map(({ wasm, members }) => ({ wasm, ids: members.map(({ id }) => id) }));
}
