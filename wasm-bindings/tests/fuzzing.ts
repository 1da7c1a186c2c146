// Seeded damage to inputs. FUZZ_SECONDS makes a long run of a test, and FUZZ_FROM starts it at another round.
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const FIRST = Number(process.env.FUZZ_FROM ?? 0);
/** No input is large enough to need this long. Only a long run looks, since a short one must pass on any machine. */
const SLOW_SECONDS = 2;

export const TIMEOUT = SECONDS > 0 ? { timeout: 0 } : {};

let state = 0;

/** From SplitMix32, whose neighbouring seeds give unrelated numbers. */
export function below(count) {
  state = (state + 0x9e3779b9) | 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) % count;
}

export const oneOf = (items) => items[below(items.length)];

export function damaged(bytes) {
  const result = [...bytes];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const added = oneOf([[], [below(256)], [255, 255, 255, 127], result.slice(below(result.length + 1)).slice(0, 9)]);
    result.splice(below(result.length + 1), below(2) ? added.length : below(4), ...added);
  }
  return Buffer.from(result);
}

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Makes at least so many rounds, each from a seed of its own. Gives the share for which `attempt` gave true. */
export async function fuzz(least, attempt) {
  const end = processorSeconds() + SECONDS;
  let [rounds, accepted] = [0, 0];
  for (; rounds < least || processorSeconds() < end; rounds++) {
    const [round, before] = [FIRST + rounds, processorSeconds()];
    state = round;
    try {
      accepted += Number(await attempt(round));
      const taken = processorSeconds() - before;
      if (SECONDS > 0 && taken > SLOW_SECONDS) throw new Error(`it took ${taken.toFixed(1)} s`);
    } catch (cause) {
      throw new Error(`To repeat this round, set FUZZ_FROM=${round}`, { cause });
    }
  }
  if (SECONDS > 0) console.log(`${rounds} inputs, of which ${accepted} were accepted`);
  return accepted / rounds;
}
