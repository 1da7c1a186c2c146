// Keeps the results in step with the workspace: it tells the scheduler what happens, and carries out its commands.

import { batch, effect, untracked } from "@preact/signals";
import { orreryError } from "../../../wasm-bindings/api/errors.ts";
import { OrreryError } from "../../../wasm-bindings/api/types.ts";
import { EngineClient, Interrupted } from "../engine/client.ts";
import { neededLibraries, withMissingLibraries } from "../storage/libraries.ts";
import { notifyError } from "../ui/Notices.tsx";
import { chosenModel, opened, overrides, settings, sources, view } from "../workspace/state.ts";
import { sameFiles } from "./inputs.ts";
import * as jobs from "./jobs.ts";
import { live } from "./live.ts";
import { fillColumns } from "./runs.ts";
import { cancellation, type Event, hasJob, type Job, type Timeout, transition } from "./scheduler.ts";
import * as state from "./state.ts";
import { coversWatched, watched, watchedDerivatives } from "./watching.ts";

const timers = new Map<Timeout, ReturnType<typeof setTimeout>>();

export const run = (): void => send({ type: "run" });
export const stop = (): void => send({ type: "stop" });

function send(event: Event): void {
  // The benchmark reads this.
  if (event.type === "paused") performance.mark("orrery:edited");
  const [next, ...commands] = transition(state.schedule.peek(), event);
  state.schedule.value = next;
  for (const command of commands) {
    if (command.type === "start") void perform(command.job);
    else if (command.type === "impose") state.simulator.impose(command.milliseconds);
    else {
      clearTimeout(timers.get(command.event));
      timers.set(command.event, setTimeout(send, command.milliseconds, { type: command.event }));
    }
  }
}

function work(job: Job): Promise<jobs.Report> {
  if (job === "confirm") return jobs.confirm();
  if (job === "restore") return jobs.restore();
  // Live has a worker of its own. This one still compiles, for the sliders and the list of problems.
  return jobs.update(job !== "compile" && !live.peek(), () => send({ type: "compiled" }));
}

async function perform(job: Job): Promise<void> {
  // Leave the effect that asked, so that what the job reads is not tracked.
  await Promise.resolve();
  const report = await work(job).catch(fail);
  batch(() => {
    if (report.outcome) state.completed.value++;
    send({ type: "ended", ...report, unconfirmed: jobs.unconfirmedRun() !== undefined });
  });
  void complete();
}

function fail(error: unknown): jobs.Report {
  if (error instanceof Interrupted || cancellation(state.schedule.peek()) === "now") return {};
  const cause = error instanceof OrreryError ? error : orreryError("internal", "page", String(error));
  state.reported.value = withMissingLibraries(cause.diagnostics);
  return { outcome: "failed" };
}

/** Between jobs, gets whatever is shown but not at hand. */
async function complete(): Promise<void> {
  await fillColumns(() => !hasJob(state.schedule.peek())).catch(
    (error: unknown) => error instanceof Interrupted || notifyError(error),
  );
  if (jobs.missingPins().length > 0) send({ type: "missing" });
}

/** A derivative that comes to be shown needs a run of its own, but must not undo Stop, or start a run that waits for Run. */
function mayRunForDerivative(): boolean {
  return state.busy.value || (state.phase.value !== "stopped" && !state.stale.value);
}

export function startRunner(): void {
  EngineClient.buildC = async (functions) => (await import("../storage/c-code.ts")).buildC(functions);
  const read = () => ({
    opened: opened.value,
    model: chosenModel.value,
    libraries: neededLibraries.value,
    sources: sources.value,
    settings: settings.value,
    overrides: overrides.value,
    sweep: view.sweep.value,
    derivatives: watchedDerivatives.value,
  });
  let last: ReturnType<typeof read> | undefined;
  effect(() => {
    const now = read();
    const before = last;
    last = now;
    if (now.opened === 0) return;
    untracked(() => {
      if (now.opened !== before?.opened || now.model !== before.model) {
        state.clearResults();
        if (now.opened !== before?.opened) state.pinned.value = [];
        run();
      } else if (now.libraries !== before.libraries || now.settings !== before.settings || now.sweep !== before.sweep) {
        run();
      } else if (!coversWatched(before.derivatives) && mayRunForDerivative()) {
        run();
      } else if (now.overrides !== before.overrides && now.overrides !== jobs.pruned) {
        send({ type: "tuned" });
      } else if (!sameFiles(now.sources, before.sources)) {
        send({ type: "typed" });
      } else if (state.diagnosed.value === before.sources) {
        state.diagnosed.value = now.sources;
      }
    });
  });
  view.pins.subscribe((pins = []) => {
    const kept = state.pinned.peek().filter(({ pin }) => pins.includes(pin));
    if (kept.length < state.pinned.peek().length) state.pinned.value = kept;
    void complete();
  });
  watched.subscribe(() => void complete());
}
