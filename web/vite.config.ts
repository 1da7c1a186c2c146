import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

// Monaco writes inline styles. Other hosts are reached only for `?src=`, once the user has agreed.
const POLICY = `default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self' 'unsafe-inline';
  img-src 'self' data: blob:; font-src 'self'; connect-src 'self' https: http://localhost:* http://127.0.0.1:*;
  base-uri 'none'; form-action 'none'`;

const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
};

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: {
    target: ["safari16.4", "chrome111", "firefox121"],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
  },
  plugins: [
    contentSecurityPolicy,
    VitePWA({
      manifest: false,
      injectRegister: false,
      strategies: "injectManifest",
      srcDir: "src/storage",
      filename: "sw.ts",
      injectManifest: {
        rollupFormat: "iife",
        globPatterns: ["**/*.{html,js,css,wasm,svg,woff2,ttf}"],
        // Every browser takes KaTeX's fonts as WOFF2.
        globIgnores: ["**/KaTeX*.ttf"],
        maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
      },
    }),
  ],
});
