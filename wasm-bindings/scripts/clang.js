// Builds what compiles and runs a model's own C code. None of it is loaded by a model that has none.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CACHE, ROOT } from "./shell.js";

const PACKAGE = join(ROOT, "node_modules/@yowasp/clang");

/**
 * Gzipping takes seconds, so it is done once for each version.
 * @param {string} name
 * @returns {string} The folder of the gzipped files.
 */
function packedClang(name) {
  const folder = join(CACHE, name);
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(join(PACKAGE, "gen")).filter((file) => /\.(wasm|tar)$/.test(file))) {
    const packed = join(folder, `${file}.bin`);
    if (existsSync(packed)) continue;
    // Renaming is one step, so another build that shares the cache never sees half a file.
    const draft = `${folder}.${process.pid}`;
    writeFileSync(draft, gzipSync(readFileSync(join(PACKAGE, "gen", file))));
    renameSync(draft, packed);
  }
  return folder;
}

/**
 * Clang goes into the page's folder, where the command finds it too. It is added after the page is built, which keeps it
 * out of the offline cache.
 * @returns {Promise<void>}
 */
export async function buildCCompiler() {
  const { build } = await import("esbuild");
  const name = `clang-${JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8")).version}`;
  const folder = join(ROOT, "web/dist", name);
  if (!existsSync(folder)) cpSync(packedClang(name), folder, { recursive: true });

  /** @type {(entry: string, outfile: string, options: import("esbuild").BuildOptions) => Promise<unknown>} */
  const bundle = (entry, outfile, options) =>
    build({
      absWorkingDir: ROOT,
      entryPoints: [`wasm-bindings/c/${entry}`],
      outfile,
      bundle: true,
      format: "esm",
      target: "es2022",
      platform: "node",
      ...options,
    });
  await bundle("compiler-worker.ts", join(folder, "worker.js"), { minify: true });
  // Under a URL that is not a file's, the package asks `fetch` for its files.
  await bundle("compiler-process.ts", "wasm-bindings/dist/c-compiler.js", {
    define: { "import.meta.url": '"clang:/"' },
  });
  // Only CommonJS can be loaded in the middle of a call.
  await bundle("node.ts", "wasm-bindings/dist/c-node.cjs", {
    format: "cjs",
    define: { "import.meta.dirname": "__dirname" },
  });
}
