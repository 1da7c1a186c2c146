// The page as a user handles it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { encodeLink } from "../../wasm-bindings/workspace/link.ts";
import { BUILT_PAGE, ROOT, serve } from "./site.js";

export { expect };

export class Orrery {
  page: Page;
  url: string;
  /** Uncaught errors, breaches of the security policy and requests to other hosts. */
  faults: string[] = [];
  opened = 0;

  constructor(page: Page, url: string) {
    this.page = page;
    this.url = url;
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.faults.push(message.text()));
    page.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") this.faults.push(request.url());
    });
  }

  async linkTo(text: string, fields = {}) {
    return `${this.url}#${await encodeLink({ name: "Test", files: [{ path: "Test.mo", text }], ...fields })}`;
  }

  async open(text: string, fields: Record<string, unknown> = {}) {
    // A second link changes only the fragment, so the last run would still read as done.
    const name = `Test${this.opened++ || ""}`;
    await this.page.goto(await this.linkTo(text, { name, ...fields }));
    await expect(this.field("Workspace name")).toHaveValue(String(fields.name ?? name));
    await this.finished();
  }

  async finished(phase = "done") {
    await expect(this.page.locator(".status")).toHaveAttribute("data-phase", phase, { timeout: 60_000 });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  async enter(label: string, value: string) {
    await this.field(label).fill(value);
    await this.field(label).press("Enter");
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  async menu(opener: string, item: string) {
    await this.button(opener).first().click();
    await this.button(item).click();
  }

  get problems() {
    return this.page.getByRole("region", { name: "Problems" });
  }

  get alert() {
    return this.page.locator(".notices").getByRole("alert");
  }

  get code() {
    return this.page.locator(".editor .view-lines").first();
  }

  /** Puts the caret at the start of a line, plus `right` characters. */
  async goTo(line: number, right = 0) {
    await this.code.click();
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${right + 1}`);
    await this.page.keyboard.press("Enter");
    await expect(this.page.locator(".active-line-number")).toHaveText(String(line));
    // Monaco's closed box still takes Enter until a timer has run, and a busy browser handles keys before timers.
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  async paste(text: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.code.click();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  legend(label: string) {
    const start = new RegExp(`^${label.replace(/[^\w\s]/g, "\\$&")}[-–\\d]`);
    return this.page.locator(".legend li").filter({ hasText: start }).locator(".readout").first();
  }

  /** The legend shows four digits, at the cursor's time, which rests at the end. */
  async expectValue(label: string, value: number) {
    const error = async () => Math.abs(Number.parseFloat(await this.legend(label).innerText()) - value);
    await expect.poll(error, `${label} should read ${value}`).toBeLessThan(6e-4 * Math.abs(value) + 1e-9);
  }

  chartPixels(index = 0) {
    return this.page
      .locator(".chart canvas")
      .nth(index)
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  /** Where the 3D view is strongly red, as fractions of its size, and in how many pixels. */
  async redInScene() {
    const png = await this.page.locator(".scene-canvas").screenshot();
    return this.page.evaluate(async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      let [x, y, count] = [0, 0, 0];
      for (let i = 0; i < width * height; i++) {
        if (data[4 * i] - Math.max(data[4 * i + 1], data[4 * i + 2]) < 90) continue;
        [x, y, count] = [x + (i % width), y + Math.floor(i / width), count + 1];
      }
      return { x: x / count / width, y: y / count / height, count };
    }, png.toString("base64"));
  }

  async sharedLink() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.button("Close").click();
    return link;
  }

  async download(action: () => Promise<unknown>) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return { path, name: download.suggestedFilename(), bytes: readFileSync(path) };
  }

  async drop(files: Record<string, string | Uint8Array>, target = "main") {
    const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((list) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of list)
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
      return transfer;
    }, encoded);
    await this.page.dispatchEvent(target, "drop", { dataTransfer });
  }

  async dropLibrary(zip: Uint8Array) {
    await this.drop({ "library.zip": zip });
    await this.button("Use it as a library").click();
  }

  async saved() {
    await expect(this.page.locator(".saved")).toHaveAttribute("data-state", "saved");
  }
}

/** Runs the `orrery` command. */
export function command(...args: string[]) {
  const env = { ...process.env, ORRERY_LIBRARIES: test.info().outputPath("installed") };
  return execFileSync(process.execPath, [join(ROOT, "wasm-bindings/dist/orrery.js"), ...args], {
    encoding: "utf8",
    env,
  });
}

type Fixtures = { orrery: Orrery; stranger: (address: string) => Promise<Orrery> };

export const test = base.extend<Fixtures, { site: Awaited<ReturnType<typeof serve>> }>({
  site: [
    async ({ browserName: _ }, use) => {
      const site = await serve(BUILT_PAGE);
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  orrery: async ({ page, site }, use) => {
    const orrery = new Orrery(page, site.url);
    await use(orrery);
    expect(orrery.faults).toEqual([]);
  },
  /** Opens an address in a browser that shares nothing with the first. */
  stranger: async ({ browser, site }, use) => {
    const opened: Orrery[] = [];
    await use(async (address) => {
      const other = new Orrery(await (await browser.newContext()).newPage(), site.url);
      opened.push(other);
      await other.page.goto(address);
      return other;
    });
    for (const other of opened) await other.page.context().close();
    expect(opened.flatMap((other) => other.faults)).toEqual([]);
  },
});
