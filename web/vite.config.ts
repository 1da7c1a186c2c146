import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { BROWSERS, bootScript, oldestBrowsers } from "./plugins/browsers.ts";
import { sandboxScript } from "./plugins/sandbox.ts";

// Monaco writes inline styles. Other hosts are reached only for `?src=`, once the user has agreed.
// A sandboxed embed carries its worker, engine and font inside its script.
const POLICY = `default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; style-src 'self' 'unsafe-inline';
  img-src 'self' data: blob:; font-src 'self' data:; manifest-src 'self';
  connect-src 'self' data: https: http://localhost:* http://127.0.0.1:*;
  base-uri 'none'; form-action 'none'`;

const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
};

/** `sw.ts` keeps these for offline use only once a lesson has been opened. */
const LESSON_CODE = /\/(src\/notes\/|src\/opening\/course|wasm-bindings\/teaching\/(?!trial))/;

export default defineConfig({
  base: "./",
  worker: { format: "es", plugins: () => [oldestBrowsers] },
  build: {
    target: BROWSERS,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        chunkFileNames: ({ moduleIds }) =>
          `assets/${moduleIds.some((id) => LESSON_CODE.test(id)) ? "lessons-" : ""}[name]-[hash].js`,
      },
    },
  },
  plugins: [
    contentSecurityPolicy,
    oldestBrowsers,
    bootScript,
    sandboxScript,
    VitePWA({
      manifest: false,
      injectRegister: false,
      strategies: "injectManifest",
      srcDir: "src/storage",
      filename: "sw.ts",
      injectManifest: {
        rollupFormat: "iife",
        globPatterns: ["**/*.{html,js,css,wasm,svg,png,webmanifest,woff2,ttf}"],
        // Every browser takes KaTeX's fonts as WOFF2, and a sandboxed frame has no service worker.
        globIgnores: ["**/KaTeX*.ttf", "sandbox.js"],
        maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
      },
    }),
  ],
});
