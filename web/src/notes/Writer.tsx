import { ListChecks, SquarePlus } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { blocksOf, linesOf } from "../../../wasm-bindings/teaching/lesson.ts";
import { tasksIn } from "../../../wasm-bindings/teaching/tasks.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { Button } from "../ui/Button.tsx";
import { Popover } from "../ui/Popover.tsx";
import { setText } from "../workspace/state.ts";
import { blankTask, modelLine, presentViews } from "./writing.ts";

/** The lesson's text. `onLine` is told where the caret is, for the preview to follow. */
export function Writer({ lesson, onLine }: { lesson: WorkspaceFile; onLine: (line: number) => void }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const touched = useRef(false);
  const caretLine = (): number => {
    const { value = "", selectionStart } = field.current ?? {};
    return linesOf(touched.current ? value.slice(0, selectionStart) : value).length - 1;
  };
  const save = (text: string): void =>
    setText(lesson.path, lesson.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);

  /** After the caret's line, or after the task that it is in. */
  const insert = (text: string, needsModel: boolean): void => {
    const element = field.current;
    if (!element) return;
    const above = blocksOf(element.value).filter(({ line }) => line <= caretLine());
    const last = above.at(-1);
    const after = Math.max(caretLine() + 1, last?.kind === "task" ? last.line + last.lines.length : 0);
    const setup = above.findLast(({ lines }) => /^\s*::model\b/.test(lines[0]))?.lines[0].trim();
    const before = linesOf(element.value).slice(0, after).join("\n");
    const gap = "\n".repeat(2 - Math.min(2, before.length - before.replace(/\n+$/, "").length));
    const added = `${gap}${needsModel && setup !== modelLine() ? `${modelLine()}\n` : ""}${text}\n`;
    element.setRangeText(added, before.length, before.length, "end");
    element.focus();
    save(element.value);
    requestAnimationFrame(() => onLine(caretLine()));
  };
  return (
    <div class="writer">
      <div class="row wrap">
        <Popover label="Insert this view" icon={SquarePlus} look="small">
          {presentViews().map(([label, directive]) => (
            <Button key={directive} label={label} look="item" onClick={() => insert(directive, true)} />
          ))}
          {presentViews().length === 0 && <p class="empty">There is a view once the model runs.</p>}
        </Popover>
        <Button
          label="Insert a task"
          icon={ListChecks}
          look="small"
          onClick={() => insert(blankTask(tasksIn(lesson.text).length + 1), false)}
        />
      </div>
      <textarea
        ref={field}
        aria-label="Text of the lesson"
        spellcheck={false}
        value={lesson.text}
        onFocus={() => {
          touched.current = true;
        }}
        onInput={(event) => save(event.currentTarget.value)}
        onKeyUp={() => onLine(caretLine())}
        onClick={() => onLine(caretLine())}
      />
    </div>
  );
}
