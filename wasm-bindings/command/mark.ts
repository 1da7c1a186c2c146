// The command that marks hand-ins.
import { createContext, Script } from "node:vm";
import { type Engine, OrreryError } from "../api/index.ts";
import { marksAsCsv, type Row, rowOf } from "../teaching/handins.ts";
import { LessonError } from "../teaching/lesson.ts";
import { readAssignment } from "../teaching/marking.ts";
import { type Simulate, tookTooLong, trialsOn } from "../teaching/trial.ts";
import { WorkspaceError } from "../workspace/workspace.ts";
import { type Options, usageError } from "./arguments.ts";
import { writeOutput } from "./disk.ts";
import { existingPath, isLink, loadJob } from "./inputs.ts";
import { readWorkspace } from "./workspaces.ts";

/** Faults in the lecturer's own files are bad usage. */
export async function asUsage<Result>(path: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof LessonError || error instanceof WorkspaceError)) throw error;
    throw usageError(isLink(path) ? error.message : `${path}: ${error.message}`);
  }
}

/** A script's timeout ends even a loop in WebAssembly. An engine that a hand-in has ended or changed is not used again. */
export async function guardedTrials(options: Options): Promise<Simulate> {
  const load = async (): Promise<{ engine: Engine; run: ReturnType<typeof trialsOn>; libraries: number }> => {
    const { engine } = await loadJob([], { ...options, model: "" });
    return { engine, run: trialsOn(engine), libraries: engine.libraries().length };
  };
  let loaded: Awaited<ReturnType<typeof load>> | undefined = await load();
  const [script, context] = [new Script("call()"), createContext()];
  return async (trial, seconds) => {
    // The limit is on the processor's time. A run that a busy machine kept waiting starts again, with longer on the clock.
    for (let allowed = seconds; ; ) {
      loaded ??= await load();
      const { engine, run, libraries } = loaded;
      context.call = () => run(trial, Number.POSITIVE_INFINITY);
      const before = process.cpuUsage();
      try {
        return script.runInContext(context, { timeout: Math.ceil(1000 * Math.min(allowed, 1e6)) });
      } catch (error) {
        if (!(error instanceof OrreryError) || error.failure === "internal") loaded = undefined;
        if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        const { user, system } = process.cpuUsage(before);
        const share = (user + system) / 1e6 / seconds;
        if (share > 0.8) throw tookTooLong(seconds);
        allowed *= 1.2 / Math.max(share, 0.1);
      } finally {
        if (loaded && engine.libraries().length !== libraries) loaded = undefined;
      }
    }
  };
}

export async function mark([source, ...handins]: string[], options: Options): Promise<void> {
  if (source === undefined || handins.length === 0) {
    throw usageError("mark takes an assignment and at least one hand-in; see orrery --help");
  }
  const assignment = await asUsage(source, async () => readAssignment((await readWorkspace(source)).files));
  for (const path of handins) if (!isLink(path)) existingPath(path);
  const simulate = await guardedTrials(options);
  const rows: Row[] = [];
  for (const [position, path] of handins.entries()) {
    const handin = { name: isLink(path) ? undefined : path, open: () => readWorkspace(path) };
    rows.push(await rowOf(assignment, handin, position, simulate));
  }
  await writeOutput(options.output, [marksAsCsv(assignment, rows)]);
}
