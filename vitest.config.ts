import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["wasm-bindings/**/*.test.ts", "engine/**/*.test.ts", "web/{plugins,src}/**/*.test.ts"],
    testTimeout: 120_000,
    server: { deps: { external: [/wasm-bindings\/dist\//] } },
  },
});
