import { type ReadonlySignal, signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "./Button.tsx";

interface Notice {
  text: string;
  /** An alert stays until it is dismissed, as does a notice with an action. */
  alert?: boolean;
  /** So does this one, although it reports no fault. */
  stays?: boolean;
  /** From 0 to 1, or undefined while that is not known. */
  progress?: ReadonlySignal<number | undefined>;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 6000;
const PROMPT_MS = 400;
const notices = signal<Notice[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Gives a function that takes the notice back. */
export function notify(text: string, options: Omit<Notice, "text"> = {}): () => void {
  const notice = { text, ...options };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice];
  if (!notice.alert && !notice.stays && !notice.action) setTimeout(() => dismiss(notice), SHOWN_MS);
  return () => dismiss(notice);
}

/** Says what is going on, if `work` takes long enough to wonder. */
export function notifyWhile<Value>(text: string, work: Promise<Value>): Promise<Value> {
  const notice = { text };
  const timer = setTimeout(() => {
    notices.value = [...notices.peek().filter((other) => other.text !== text), notice];
  }, PROMPT_MS);
  return work.finally(() => {
    clearTimeout(timer);
    dismiss(notice);
  });
}

export function notifyError(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), { alert: true });
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice row" role={notice.alert ? "alert" : undefined}>
          <span class="grow">{notice.text}</span>
          {notice.progress && <progress aria-label={notice.text} value={notice.progress.value} />}
          {notice.action && (
            <Button
              label={notice.action.label}
              look="outlined"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            />
          )}
          <Button label="Dismiss" icon={X} look="icon small" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
