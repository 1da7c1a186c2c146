// In a frame with `sandbox="allow-scripts"`, the page's own site counts as foreign. Modules, workers and fetches then
// need headers that a plain host does not send, but a classic script does not. So the embed is also built as one.
import { join } from "node:path";
import { build, type Plugin } from "vite";
import { BROWSERS } from "./browsers.ts";

const ROOT = join(import.meta.dirname, "..");

const inlineWorker: Plugin = {
  name: "inline-worker",
  enforce: "pre",
  transform(code, id) {
    if (!id.endsWith("src/engine/client.ts")) return;
    const changed = code.replace(/new Worker\(.*\)/, "new InlineWorker()");
    if (changed === code) this.error("the engine's worker is no longer started here");
    return `import InlineWorker from "./worker.ts?worker&inline";\n${changed}`;
  },
};

/** Emscripten's own way to the module is never taken, but would put a second copy of it into the script. */
const engineOnce: Plugin = {
  name: "engine-once",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("dist/engine.js") ? code.replace(/new URL\(.engine\.wasm.,[^)]*\)/, '""') : null,
};

export const sandboxScript: Plugin = {
  name: "sandbox-script",
  apply: "build",
  async writeBundle({ dir }) {
    const common = { transform: { define: { "import.meta.url": "location.href", "import.meta": "{}" } } };
    await build({
      root: ROOT,
      configFile: false,
      publicDir: false,
      logLevel: "warn",
      plugins: [inlineWorker],
      worker: { format: "iife", plugins: () => [engineOnce], rolldownOptions: common },
      build: {
        outDir: dir,
        emptyOutDir: false,
        target: BROWSERS,
        assetsInlineLimit: () => true,
        modulePreload: false,
        chunkSizeWarningLimit: 20_000,
        reportCompressedSize: false,
        rolldownOptions: {
          ...common,
          input: join(ROOT, "src/sandbox.ts"),
          output: { format: "iife", entryFileNames: "sandbox.js" },
        },
      },
    });
  },
};
