// Going into Live, and out of it.
import { batch, effect, signal } from "@preact/signals";
import { pause, playhead } from "../simulation/clock.ts";
import { live } from "../simulation/live.ts";
import { run } from "../simulation/runner.ts";
import { liveRun } from "../simulation/state.ts";
import { unfinished } from "../storage/autosave.ts";
import { notifyError } from "../ui/Notices.tsx";
import { opened, view } from "../workspace/state.ts";
import { Session } from "./session.ts";
import { Takes } from "./takes.ts";

/** The same as `live`, with all that the views of this folder need. */
export const session = signal<Session | undefined>();

/** If it is `waiting`, the clock starts at the user's first move. */
export async function startLive(waiting: boolean): Promise<void> {
  const workspace = opened.peek();
  let current: Session | undefined;
  let ending: Promise<void> | undefined;
  let closed = false;

  const close = (): void => {
    closed = true;
    stopWatching();
    takes.close();
    current?.close();
    batch(() => {
      session.value = live.value = liveRun.value = unfinished.value = undefined;
      playhead.value = Number.POSITIVE_INFINITY;
      pause();
      if (opened.peek() === workspace) view.live.value = false;
    });
  };
  const finish = async (ended: Session): Promise<void> => {
    ended.close();
    const keep = await takes.keeping(ended.take.peek()).catch(() => {
      notifyError("The engine has stopped, so the live run could not be kept.");
    });
    if (closed) return;
    batch(() => {
      close();
      keep?.();
    });
    run();
  };
  const end = async (): Promise<void> => {
    ending ??= current && finish(current);
    await ending;
  };
  const takes = new Takes(() => {
    unfinished.value = end;
  });
  const stopWatching = effect(() => {
    if (opened.value !== workspace) close();
  });

  try {
    current = new Session(takes, await takes.open(), end);
    batch(() => {
      view.zoom.value = undefined;
      if (current?.controls.peek().length) view.controls.value = "parameters";
      session.value = live.value = current;
    });
    await current.start(waiting);
  } catch (error) {
    if (closed) return;
    close();
    notifyError(`Live could not start: ${(error as Error).message}`);
  }
}
