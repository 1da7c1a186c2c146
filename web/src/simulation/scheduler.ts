// Decides what the simulating worker does next. It is a pure state machine: runner.ts feeds it and obeys it.

export const TYPING_PAUSE_MS = 250;
/** A slider that has been still for this long is taken to be at rest. */
export const REST_MS = 150;
/** How long a call may go on once it is no longer wanted: after Stop, and after a change. */
export const STOP_GRACE_MS = 300;
export const CHANGE_GRACE_MS = 3000;

/** `outdated` means compiled but not run. */
export type Outcome = "done" | "failed" | "stopped" | "outdated";
export type Phase = Outcome | "compiling" | "running" | "confirming";

/** The jobs that follow a change. `tune` is `simulate` for a slider. */
export type Update = "compile" | "simulate" | "tune";
export type Job = Update | "confirm" | "restore";
/** `soon` lets a job show something first, so that a dragged slider is followed. */
export type Cancellation = "now" | "soon";

/** One job has the worker at a time, and only the latest change follows it. */
export type Activity =
  | { is: "idle" | "resting" | "confirming" | "restoring"; outcome: Outcome }
  | { is: "compiling" | "running"; job: Update }
  | { is: "yielding"; cancelled: Cancellation; next: Update }
  | { is: "stopping" };

export interface Schedule {
  activity: Activity;
  /** The text has changed, and the pause that compiles it has not come yet. */
  typing: boolean;
  /** The last run was long or was stopped, so an edit waits for Run. */
  slow: boolean;
}

export type Timeout = "paused" | "rested";

export type Event =
  /** `run` is the Run button or a change of the model, libraries, settings or sweep. */
  | { type: "run" | "tuned" | "typed" | "stop" | Timeout }
  /** A pinned run is not in the worker, and is needed. */
  | { type: "missing" }
  | { type: "compiled" }
  /** A job that was cut short has no outcome. `unconfirmed` says that some run has yet to be confirmed. */
  | { type: "ended"; outcome?: Outcome; slow?: boolean; unconfirmed?: boolean };

export type Command =
  | { type: "start"; job: Job }
  /** Ends the worker if its present calls take this much longer. */
  | { type: "impose"; milliseconds: number }
  /** Replaces any earlier wait for the same event. */
  | { type: "wait"; milliseconds: number; event: Timeout };

type Step = [Schedule, ...Command[]];

export const INITIAL: Schedule = { activity: { is: "idle", outcome: "outdated" }, typing: false, slow: false };

export function hasJob({ activity }: Schedule): boolean {
  return activity.is !== "idle" && activity.is !== "resting";
}

/** Whether the job under way should give up. */
export function cancellation({ activity }: Schedule): Cancellation | undefined {
  if (activity.is === "stopping") return "now";
  return activity.is === "yielding" ? activity.cancelled : undefined;
}

export function phaseOf({ activity }: Schedule): Phase {
  switch (activity.is) {
    case "idle":
    case "restoring":
      return activity.outcome;
    case "resting":
    case "confirming":
      return activity.outcome === "done" ? "confirming" : activity.outcome;
    case "yielding":
      return activity.next === "tune" ? "running" : "compiling";
    case "stopping":
      return "stopped";
    default:
      return activity.is;
  }
}

export function transition(schedule: Schedule, event: Event): Step {
  const { activity } = schedule;
  switch (event.type) {
    case "run":
      return request(schedule, "simulate");
    case "tuned":
      return request(schedule, "tune");
    case "typed":
      return [
        { ...schedule, typing: true },
        { type: "wait", milliseconds: TYPING_PAUSE_MS, event: "paused" },
      ];
    case "paused":
      return schedule.typing ? request(schedule, schedule.slow ? "compile" : "simulate") : [schedule];
    case "rested":
      return activity.is === "resting" ? confirm(schedule, activity.outcome) : [schedule];
    case "missing":
      if (activity.is !== "idle") return [schedule];
      return [
        { ...schedule, activity: { ...activity, is: "restoring" } },
        { type: "start", job: "restore" },
      ];
    case "compiled":
      return activity.is === "compiling" ? [{ ...schedule, activity: { ...activity, is: "running" } }] : [schedule];
    case "stop":
      return stop(schedule);
    case "ended":
      return end({ ...schedule, slow: event.slow ?? schedule.slow }, event.outcome, event.unconfirmed);
  }
}

function begin(schedule: Schedule, job: Update): Step {
  return [
    { ...schedule, activity: { is: "compiling", job } },
    { type: "start", job },
  ];
}

function request(before: Schedule, next: Update): Step {
  // Every job reads the text as it stands, so there is no more need to wait for a pause.
  const schedule = { ...before, typing: false };
  if (!hasJob(schedule)) return begin(schedule, next);
  const { is } = schedule.activity;
  const mayShow = is === "compiling" || is === "running" || cancellation(schedule) === "soon";
  return [
    { ...schedule, activity: { is: "yielding", next, cancelled: next === "tune" && mayShow ? "soon" : "now" } },
    { type: "impose", milliseconds: CHANGE_GRACE_MS },
  ];
}

function confirm(schedule: Schedule, outcome: Outcome): Step {
  return [
    { ...schedule, activity: { is: "confirming", outcome } },
    { type: "start", job: "confirm" },
  ];
}

function stop(before: Schedule): Step {
  const { is } = before.activity;
  if (is === "idle") return [before];
  if (is === "resting") return [{ ...before, activity: { is: "idle", outcome: "stopped" } }];
  const slow = before.slow || is === "compiling" || is === "running" || is === "yielding";
  return [
    { typing: before.typing, slow, activity: { is: "stopping" } },
    { type: "impose", milliseconds: STOP_GRACE_MS },
  ];
}

function end(schedule: Schedule, reported: Outcome | undefined, unconfirmed = false): Step {
  const { activity } = schedule;
  const idle = (outcome: Outcome): Step => [{ ...schedule, activity: { is: "idle", outcome } }];
  switch (activity.is) {
    case "yielding":
      return begin(schedule, activity.next);
    case "stopping":
      return idle("stopped");
    case "confirming":
      // Confirming can reveal a failure, but does not take one back.
      return idle(reported === "done" ? activity.outcome : (reported ?? "stopped"));
    case "restoring":
      // After Stop, nothing is confirmed until the user asks for a run.
      return unconfirmed && activity.outcome === "done" ? confirm(schedule, "done") : idle(activity.outcome);
    case "compiling":
    case "running":
      if (!reported || !unconfirmed) return idle(reported ?? "stopped");
      if (activity.job !== "tune") return confirm(schedule, reported);
      return [
        { ...schedule, activity: { is: "resting", outcome: reported } },
        { type: "wait", milliseconds: REST_MS, event: "rested" },
      ];
    default:
      return [schedule];
  }
}
