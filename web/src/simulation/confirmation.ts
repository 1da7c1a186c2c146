// What the page says about how far a run can be trusted.
import { formatNumber, roundStep } from "../units/numbers.ts";
import type { Result } from "./result.ts";

/** In per cent. A smaller estimate says more about rounding than about the run. */
const FINEST = 1e-4;

type Checked = Pick<Result, "confirmation" | "confirming" | "label" | "settings">;

const isUnconfirmed = ({ confirmation }: Checked): boolean => confirmation?.confirmed === false;

/** Rounded down, so that it claims no more than is known. */
function timeText(time: number): string {
  const step = 10 ** (Math.floor(Math.log10(Math.abs(time) || 1)) - 2);
  return `${formatNumber(Math.floor(time / step + 1e-9) * step)} s`;
}

function extentOf({ confirmation, settings }: Checked): string {
  return confirmation && confirmation.until > settings.startTime ? ` beyond ${timeText(confirmation.until)}` : "";
}

/** For the status line, once all runs have been checked. `others` are those drawn beside the main one. */
export function verdictOn(main: Checked, others: Checked[]): string {
  if (!main.confirmation?.confirmed) return `Unconfirmed${extentOf(main)}`;
  const confirmed = [main, ...others].flatMap(({ confirmation }) => (confirmation?.confirmed ? [confirmation] : []));
  const worst = Math.max(FINEST, ...confirmed.map(({ errorEstimate }) => 100 * errorEstimate));
  const rest = others.length + 1 - confirmed.length;
  const exception = rest > 0 ? `, but for ${rest} other run${rest > 1 ? "s" : ""}` : "";
  return `Confirmed to ${Number(roundStep(worst * (1 - 1e-9)).toPrecision(1))} %${exception}`;
}

export interface Doubt {
  /** The time up to which the run is confirmed. */
  until: number;
  why: string;
}

/** That of the main run, and that of whichever other run is the first to be in doubt, if it is so earlier. */
export function doubtsAbout(main: Checked, others: Checked[]): Doubt[] {
  const untilOf = (run: Checked): number =>
    isUnconfirmed(run) ? (run.confirmation?.until ?? 0) : Number.POSITIVE_INFINITY;
  const [earliest] = others.filter((run) => untilOf(run) < untilOf(main)).sort((a, b) => untilOf(a) - untilOf(b));
  return [main, ...(earliest ? [earliest] : [])].filter(isUnconfirmed).map((run) => {
    const cause =
      run.confirmation?.reason === "sensitive"
        ? "errors grow until no tolerance settles it"
        : "checking it further would take too long";
    return {
      until: untilOf(run),
      why: `${run === main ? "Unconfirmed" : `${run.label} is unconfirmed`}${extentOf(run)}: ${cause}`,
    };
  });
}
