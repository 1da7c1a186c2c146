import { expect, test } from "vitest";
import { cancellation, hasJob, INITIAL, phaseOf, STOP_GRACE_MS, transition } from "./scheduler.ts";

const DRAWN = { type: "ended", outcome: "done", unconfirmed: true };
const DONE = { type: "ended", outcome: "done" };
const CUT_SHORT = { type: "ended" };

function play(...events) {
  let schedule = INITIAL;
  const commands = [];
  for (const event of events) {
    const [next, ...more] = transition(schedule, typeof event === "string" ? { type: event } : event);
    schedule = next;
    commands.push(...more);
  }
  const jobs = commands.filter(({ type }) => type === "start").map(({ job }) => job);
  return { schedule, commands, jobs, phase: phaseOf(schedule), cancelled: cancellation(schedule) };
}

test("a run is compiled, drawn and then confirmed at once", () => {
  const events = ["run", "compiled", DRAWN, DONE];
  const phases = events.map((_, count) => play(...events.slice(0, count + 1)).phase);
  expect(phases).toEqual(["compiling", "running", "confirming", "done"]);
  expect(play(...events).jobs).toEqual(["simulate", "confirm"]);
});

test("a dragged slider is followed, and confirmed only once it rests", () => {
  expect(play("tuned", "compiled", "tuned", "tuned")).toMatchObject({ jobs: ["tune"], cancelled: "soon" });
  const drag = ["tuned", "compiled", "tuned", "tuned", DRAWN, "compiled", DRAWN, "tuned", "rested", "compiled", DRAWN];
  expect(play(...drag)).toMatchObject({ jobs: ["tune", "tune", "tune"], phase: "confirming" });
  expect(play(...drag, "rested").jobs.at(-1)).toBe("confirm");
});

test("a slider does not wait for a confirmation, nor revive a job that was cancelled", () => {
  expect(play("run", "compiled", DRAWN, "tuned").cancelled).toBe("now");
  expect(play("run", "run", "tuned").cancelled).toBe("now");
  expect(play("run", "stop", "tuned", CUT_SHORT).jobs).toEqual(["simulate", "tune"]);
});

test("typing runs at its pause, unless another job has read the text by then", () => {
  expect(play("typed", "typed").jobs).toEqual([]);
  expect(play("typed", "typed", "paused").jobs).toEqual(["simulate"]);
  expect(play("typed", "run", "compiled", DONE, "paused").jobs).toEqual(["simulate"]);
});

test("after a slow or stopped run an edit only compiles, until a run is quick again", () => {
  const edit = ["typed", "paused"];
  const slow = ["run", "compiled", { ...DONE, slow: true }];
  expect(play(...slow, ...edit).jobs.at(-1)).toBe("compile");
  expect(play("run", "stop", CUT_SHORT, ...edit).jobs.at(-1)).toBe("compile");
  expect(play(...slow, "run", "compiled", { ...DONE, slow: false }, ...edit).jobs.at(-1)).toBe("simulate");
  expect(play("run", "compiled", DRAWN, "stop", CUT_SHORT, ...edit).jobs.at(-1)).toBe("simulate");
});

test("Stop drops what was to follow, whatever the job then reports", () => {
  const stopped = play("run", "tuned", "stop", DRAWN, "rested");
  expect(stopped).toMatchObject({ jobs: ["simulate"], phase: "stopped" });
  expect(stopped.commands.at(-1)).toEqual({ type: "impose", milliseconds: STOP_GRACE_MS });
  expect(play("tuned", "compiled", DRAWN, "stop", "rested")).toMatchObject({ jobs: ["tune"], phase: "stopped" });
});

test("a failure stands while the other runs are confirmed, and confirming can reveal one", () => {
  const failed = { type: "ended", outcome: "failed" };
  expect(play("run", "compiled", { ...failed, unconfirmed: true }).phase).toBe("failed");
  expect(play("run", "compiled", { ...failed, unconfirmed: true }, DONE).phase).toBe("failed");
  expect(play("run", "compiled", DRAWN, failed).phase).toBe("failed");
});

test("a pin that is made again leaves the outcome as it was", () => {
  expect(play("run", "stop", CUT_SHORT, "missing", DRAWN)).toMatchObject({
    jobs: ["simulate", "restore"],
    phase: "stopped",
  });
  expect(play("run", "missing").jobs).toEqual(["simulate"]);
});

test("in every state that can be reached, one job runs at most, and the machine comes to rest", () => {
  const names = ["run", "tuned", "typed", "paused", "rested", "missing", "stop"].map((type) => ({ type }));
  const reports = [{ type: "compiled" }, DRAWN, DONE, CUT_SHORT, { type: "ended", outcome: "failed", slow: true }];
  const reached = new Map([[JSON.stringify(INITIAL), INITIAL]]);
  for (const schedule of reached.values()) {
    for (const event of hasJob(schedule) ? [...names, ...reports] : names) {
      const [next, ...commands] = transition(schedule, event);
      const started = commands.filter(({ type }) => type === "start").length;
      const running = Number(hasJob(schedule)) - Number(event.type === "ended") + started;
      expect(running, JSON.stringify([schedule, event])).toBe(Number(hasJob(next)));
      reached.set(JSON.stringify(next), next);
    }
    let settled = schedule;
    for (const event of [{ type: "paused" }, { type: "rested" }, DONE, DONE]) [settled] = transition(settled, event);
    expect(settled, JSON.stringify(schedule)).toMatchObject({ typing: false, activity: { is: "idle" } });
  }
  expect(new Set([...reached.values()].map(({ activity }) => activity.is)).size).toBe(8);
});
