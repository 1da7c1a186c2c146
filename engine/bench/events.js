// How the cost of a run grows with the number of parts that have events of their own.
import { measure, show } from "./measure.js";

/**
 * @param {number} n
 * @param {string} variable
 * @returns {{ seconds: number, megabytes: number }}
 */
function bounce(n, variable) {
  const figure = measure(["engine/bench/Balls.mo", `--set=n=${n}`, `--variable=${variable}`], 1);
  return { seconds: figure("whole_s"), megabytes: figure("megabytes") };
}

/** @returns {void} */
export function balls() {
  const few = bounce(1000, "ball[1].h");
  const many = bounce(10000, "ball[1].h");
  show("10,000 balls: whole command", many.seconds, "s", 10);
  show("time at ten times the balls", many.seconds / few.seconds, "times", 12);
  if (many.megabytes > 0) {
    show("10,000 balls: peak memory", many.megabytes, "MB", 500);
    show("memory at ten times the balls", many.megabytes / few.megabytes, "times", 12);
  }
  show("10,000 balls: their total energy", bounce(10000, "energy").seconds, "s");
}
