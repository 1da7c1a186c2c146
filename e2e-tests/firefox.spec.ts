import puppeteer from "puppeteer-core";
import { encodeLink } from "../wasm-bindings/workspace/link.ts";
import { DECAY } from "./support/models.ts";
import { expect, test } from "./support/orrery.ts";
import { findBrowser } from "./support/site.js";

const executablePath = findBrowser("firefox-esr", "firefox");

// Playwright drives only its own build of Firefox.
test("a link opens, runs and reruns after an edit in Firefox", async ({ site }) => {
  test.skip(!executablePath, "Firefox is not on PATH");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(`${site.url}#${await encodeLink({ files: [{ path: "Decay.mo", text: DECAY }] })}`);
    const readout = () => page.evaluate(() => document.querySelector(".readout")?.textContent);
    await expect.poll(readout, { timeout: 60_000 }).toBe("0.3679 m");

    await page.locator(".view-line ::-p-text(der)").click();
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("*2");
    await expect.poll(readout).toBe("0.1353 m");
  } finally {
    await browser.close();
  }
});
