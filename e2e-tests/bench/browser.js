// The browser and the site that all figures are taken with.
import { deflateSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { BUILT_PAGE, findBrowser, serve } from "../support/site.js";

/** @typedef {import("@playwright/test").Page} Page */

// Isolation lets the page measure its memory, the worker's included.
export const site = await serve(BUILT_PAGE, {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
});
export const browser = await chromium.launch({
  executablePath: findBrowser("chromium", "chromium-browser", "google-chrome"),
  args: ["--enable-blink-features=ForceEagerMeasureMemory"],
});

/**
 * @template T
 * @param {string} address
 * @param {(page: Page) => Promise<T>} measure
 * @returns {Promise<T>}
 */
export async function visit(address, measure) {
  const context = await browser.newContext({ serviceWorkers: "block", reducedMotion: "reduce" });
  const page = await context.newPage();
  await page.addInitScript(() => {
    /** Resolves to the time at which a chart has drawn a finished run that it had not drawn before. */
    window.nextCurve = () =>
      new Promise((resolve) => {
        const shown = window.lastRun;
        addEventListener("drawn", function check({ detail }) {
          if (detail === null || detail === shown) return;
          removeEventListener("drawn", check);
          resolve(performance.now());
        });
      });
    addEventListener("drawn", ({ detail }) => {
      window.lastRun = detail ?? window.lastRun;
    });
  });
  site.requests.length = 0;
  await page.goto(site.url + address);
  await page.waitForSelector("[data-phase=done], [data-phase=live]", { state: "attached", timeout: 120_000 });
  await page.waitForLoadState("networkidle");
  const figure = await measure(page);
  await context.close();
  return figure;
}

/** @type {(workspace: object) => string} */
export function linkTo(workspace) {
  const data = deflateSync(JSON.stringify(workspace)).toString("base64url");
  return `#v2.${data.length}.${data}`;
}

/** @type {(values: number[]) => number} */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @type {(name: string) => boolean} */
export const isWanted = (name) => new RegExp(process.env.ORRERY_FIGURES ?? "").test(name);

/** @type {(name: string, value: number, unit: string, target?: number) => void} */
export function report(name, value, unit, target) {
  const verdict = target === undefined ? "" : `   target ${target} ${unit}: ${value <= target ? "met" : "MISSED"}`;
  console.log(`${name.padEnd(52)}${value.toFixed(2).padStart(8)} ${unit}${verdict}`);
}
