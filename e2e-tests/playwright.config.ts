import { defineConfig } from "@playwright/test";
import { findBrowser } from "./support/site.js";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../test-results",
  // Software WebGL keeps every core busy.
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: findBrowser("chromium", "chromium-browser", "google-chrome") },
    viewport: { width: 1280, height: 720 },
    actionTimeout: 20_000,
    // Tests of the opening motion and of offline use turn these back on.
    contextOptions: { reducedMotion: "reduce" },
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
});
