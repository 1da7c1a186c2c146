// No run may be confirmed and wrong. docs/building.md says how to choose the runs.
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { FAMILIES, memberOf, sourceOf, worstError } from "./families.ts";
import { engineWith } from "./support.ts";

const RUNS = Number(process.env.ORRERY_PROPERTY_RUNS ?? 3 * FAMILIES.length);
const FIRST_SEED = Number(process.env.ORRERY_PROPERTY_SEED ?? 0);
const SOLVER = process.env.ORRERY_PROPERTY_SOLVER ?? "auto";
const WRONG = 0.005;
/** Or a runtime that confirmed nothing would pass. */
const LEAST_CONFIRMED = 0.95;
/** In milliseconds. A run that crawls counts as unconfirmed, so that its seed is printed. */
const PATIENCE = 30_000;
const TIMEOUT = 120_000 + 2000 * RUNS;

/** These need more than a usual run does: two coarse passes agree on a wrong curve, or one row is at risk. */
const HARD_SEEDS = process.env.ORRERY_PROPERTY_RUNS ? [] : [504, 775, 1199, 1421, 1524, 2714, 3428, 6198, 6741];
const SEEDS = [...Array.from({ length: RUNS }, (_, k) => FIRST_SEED + k), ...HARD_SEEDS];

/** A seed chooses its family too, so that it is all one needs to repeat a run. */
const seedsOf = (family) => SEEDS.filter((seed) => FAMILIES[seed % FAMILIES.length] === family);

/** `faults` says how the result is wrong, and `doubt` why it is not confirmed. */
function judge(model, member) {
  const outputs = Object.keys(member.exact);
  const run = model.start({ stopTime: member.stopTime, solver: SOLVER }, { outputs });
  const first = run.advance(PATIENCE);
  const { status, confirmation, diagnostics } = first.confirming ? run.advance(PATIENCE) : first;
  const [times, ...columns] = run.values(["time", ...outputs]);
  run.dispose();
  if (!confirmation?.confirmed) return { faults: [], doubt: `${status}: ${diagnostics.at(-1)?.message}` };
  const faults = outputs
    .map((name, k) => ({ name, ...worstError(member, name, times, columns[k]) }))
    .filter(({ error }) => error > WRONG)
    .map(({ name, time, found, expected }) => `${name} is ${found} at ${time}, and should be ${expected}`);
  if (!(times.at(-1) >= member.stopTime * (1 - 1e-9))) faults.push(`it ends at ${times.at(-1)}`);
  return { faults };
}

async function runFamily(family) {
  const engine = await engineWith(sourceOf(family, memberOf(family, 0)));
  let model = engine.compile("M");
  const outcomes = [];
  for (const seed of seedsOf(family)) {
    const member = memberOf(family, seed);
    const parameters = Object.fromEntries(Object.entries(member.parameters).map(([name, x]) => [name, String(x)]));
    if (!model.tune(parameters)) {
      model.dispose();
      model = engine.compile("M", parameters);
    }
    const label = `seed ${seed} (${family.name}), to ${member.stopTime}, with ${JSON.stringify(member.parameters)}`;
    outcomes.push({ label, ...judge(model, member) });
    // Vitest's worker must answer its parent now and then.
    await setImmediate();
  }
  return outcomes;
}

const known = new Map();
const outcomesOf = (family) => known.get(family) ?? known.set(family, runFamily(family)).get(family);
const chosen = FAMILIES.filter((family) => seedsOf(family).length > 0);

test.each(chosen)("no run of $name is confirmed and wrong", { timeout: TIMEOUT }, async (family) => {
  const outcomes = await outcomesOf(family);
  const wrong = outcomes.flatMap(({ label, faults }) => faults.map((fault) => `${label}: ${fault}`));
  expect(wrong.length, wrong.join("\n")).toBe(0);
});

test("nearly all runs are confirmed, and some of each family", { timeout: TIMEOUT }, async () => {
  const outcomes = [];
  for (const family of chosen) outcomes.push(...(await outcomesOf(family)));
  const doubts = outcomes.filter(({ doubt }) => doubt).map(({ label, doubt }) => `${label}: ${doubt}`);
  expect(1 - doubts.length / outcomes.length, doubts.join("\n")).toBeGreaterThanOrEqual(LEAST_CONFIRMED);
  for (const family of chosen) {
    const anyConfirmed = (await outcomesOf(family)).some(({ doubt }) => !doubt);
    expect(anyConfirmed, `${family.name}\n${doubts.join("\n")}`).toBe(true);
  }
});

test("the judge sees an error just past the limit, a missed count and a value that is not a number", () => {
  const errorOf = (member, times, values) =>
    worstError(member, "x", Float64Array.from(times), Float64Array.from(values)).error;
  const ramp = { stopTime: 1, exact: { x: (time) => 100 + 2 * time } };
  expect(errorOf(ramp, [0, 0.5, 1], [100, 101.011, 102])).toBeCloseTo(0.0055, 9);
  expect(errorOf(ramp, [0, 0.5, 1], [100, Number.NaN, 102])).toBe(Infinity);
  const count = { stopTime: 4, exact: { x: Math.floor }, slack: 0.01 };
  expect(errorOf(count, [0.995, 1.005], [1, 0])).toBe(0);
  expect(errorOf(count, [1.02], [0])).toBe(0.25);
});
