// Live as a user handles it.
import { expect, type Orrery } from "./orrery.ts";

export const clock = async ({ page }: Orrery) => Number.parseFloat(await page.locator(".clock").innerText());

export const reading = async (orrery: Orrery, label: string) =>
  Number.parseFloat(await orrery.legend(label).innerText());

export async function goLive(orrery: Orrery) {
  await orrery.button("Live").click();
  await orrery.finished("live");
  await expect(orrery.button("Single step")).toBeVisible();
}

/** Opens a model in Live, as a link does: at its start, and waiting. */
export async function openLive(orrery: Orrery, text: string, view = {}, query = "") {
  await orrery.page.goto((await orrery.linkTo(text, { view: { ...view, live: true } })).replace("#", `${query}#`));
  await expect(orrery.page.getByText(/^Press Play/)).toBeVisible({ timeout: 60_000 });
}

/** Lets the page draw so many frames. */
export function frames({ page }: Orrery, count: number) {
  return page.evaluate(async (total) => {
    for (let frame = 0; frame < total; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Each single step is 0.02 s. */
export async function step(orrery: Orrery, count: number) {
  const until = (await clock(orrery)) + 0.02 * count;
  for (let done = 0; done < count; done++) await orrery.button("Single step").click();
  await expect.poll(() => clock(orrery)).toBeCloseTo(until, 3);
}

export async function runFor(orrery: Orrery, seconds: number) {
  const until = (await clock(orrery)) + seconds;
  await expect.poll(() => clock(orrery), { timeout: 90_000, intervals: [100] }).toBeGreaterThan(until);
}

export async function endLive(orrery: Orrery) {
  await orrery.button("End Live").click();
  await expect(orrery.button("Discard the live run")).toBeVisible();
  await orrery.finished();
}

/** The columns of a CSV file, in its order. */
export function columnsOf(csv: string) {
  const rows = csv
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(",").map(Number));
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

export async function chartColumns(orrery: Orrery) {
  const { bytes } = await orrery.download(() => orrery.menu("Chart options", "Save as CSV"));
  return columnsOf(bytes.toString());
}

/** The times at which a curve rises through zero. */
export function rises(time: number[], values: number[]) {
  return values.flatMap((after, row) => {
    const before = values[row - 1];
    return before < 0 && after >= 0 ? time[row - 1] + (before / (before - after)) * (time[row] - time[row - 1]) : [];
  });
}
