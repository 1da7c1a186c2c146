// A live run in the form in which the page shows any run.
import type { Result } from "../simulation/result.ts";
import { view } from "../workspace/state.ts";
import type { Rows } from "./rows.ts";
import type { Take } from "./takes.ts";
import { scrolled, triggered } from "./trigger.ts";

/** The rows that the charts show at the time `now`. Its start and stop time are the ends of their axis. */
export function shownRun(take: Take, rows: Rows, now: number, width: number): Omit<Result, "diagnostics" | "printed"> {
  const { id, model, scene, settings, inputs } = take;
  const { trigger = "", level } = view.scope.peek() ?? {};
  const values = rows.column(trigger);
  const [startTime, stopTime] =
    (values && triggered(rows.time, values, now, width, level)) ?? scrolled(rows.time[0], now, width);
  const { columns, poses } = rows.between(startTime, now);
  return {
    ...inputs,
    id,
    model,
    scene,
    columns,
    // The simulating worker has nothing of it.
    worker: -1,
    label: "",
    status: "running",
    pass: 1,
    confirming: false,
    finished: false,
    asked: inputs.chosen,
    settings: { ...settings, startTime, stopTime },
    time: columns.get("time") as Float64Array,
    poses: scene.shapes.length > 0 ? poses : undefined,
  };
}
