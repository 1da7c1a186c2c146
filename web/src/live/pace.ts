// Turns the seconds of the wall into the times that a live run is asked to reach.
import { roundStep } from "../units/numbers.ts";

const FRAME_S = 1 / 60;
/** A longer wait for a frame counts as this long, so that time never leaps. */
const LONGEST_FRAME_S = 0.25;
const JUDGED_S = 1;
/** A run that keeps at least this share of its speed is keeping up. */
const KEEPING_UP = 0.9;

/** Round times keep a recording short. `rate` is in seconds of the model for each of the wall. */
function rounded(time: number, rate: number): number {
  const step = 10 ** (Math.floor(Math.log10(rate * FRAME_S)) - 1);
  return Number((Math.round(time / step) * step).toPrecision(14));
}

/** The time after a single step, which is about a frame. */
export const stepped = (time: number, rate: number): number => rounded(time + roundStep(rate * FRAME_S), rate);

export class Pace {
  /** The share of the chosen speed that the run has made lately, if it does not keep up. */
  slowed: number | undefined;
  /** What rounding took from the last frame. */
  #remainder = 0;
  #waited = 0;
  #made = 0;
  /** No frame has been timed since it last rested. */
  isResting = true;

  /** It counts from the time that was reached, so time that was lost stays lost, and the run never races. */
  next(reached: number, seconds: number, rate: number): number {
    const exact = reached + this.#remainder + Math.min(seconds, LONGEST_FRAME_S) * rate;
    const time = Math.max(reached, rounded(exact, rate));
    this.#remainder = exact - time;
    return time;
  }

  /** `made` is how far the model went in these seconds. */
  note(made: number, seconds: number, rate: number): void {
    this.isResting = false;
    this.#waited += seconds;
    this.#made += made / rate;
    if (this.#waited < JUDGED_S) return;
    const share = this.#made / this.#waited;
    this.slowed = share < KEEPING_UP ? share : undefined;
    this.#waited = this.#made = 0;
  }

  rest(): void {
    this.isResting = true;
    this.slowed = undefined;
    this.#waited = this.#made = this.#remainder = 0;
  }
}
