import { useSignal } from "@preact/signals";
import { ClipboardCheck, GalleryHorizontal, PenLine, Printer, Send, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { titleOf } from "../../../wasm-bindings/teaching/lesson.ts";
import { tasksIn } from "../../../wasm-bindings/teaching/tasks.ts";
import { holdsSecrets } from "../../../wasm-bindings/workspace/kinds.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { Lesson } from "../lesson/Lesson.tsx";
import { keepLessonsOffline } from "../storage/offline.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { showDialog } from "../ui/Dialog.tsx";
import { lazy } from "../ui/lazy.tsx";
import { notifyWhile } from "../ui/Notices.tsx";
import { dark, narrow, sourceWidened, toggleTheme } from "../ui/preferences.ts";
import { files, view } from "../workspace/state.ts";
import { Blocks, useSlides } from "./Pages.tsx";
import { Slides } from "./Slides.tsx";
import { printing } from "./setups.ts";
import { pending } from "./trials.ts";
import { Writer } from "./Writer.tsx";
import { lessons, shownLesson, writing } from "./writing.ts";
import "./notes.css";

const Handout = lazy(async () => (await import("./Handout.tsx")).Handout);
const HandIn = lazy(async () => (await import("./HandIn.tsx")).HandIn);
const Marking = lazy(async () => (await import("./Marking.tsx")).Marking);

void keepLessonsOffline();

const QUIET_MS = 500;

/** Runs the figures that nobody has scrolled to, and prints on white. */
async function printLesson(): Promise<void> {
  const wasDark = dark.peek();
  if (wasDark) toggleTheme();
  printing.value = true;
  const ready = async (): Promise<void> => {
    // A figure's code may be on its way, before it asks for a run.
    const busy = (): boolean => pending.peek() > 0 || document.querySelector(".figure[data-kind]:empty") !== null;
    const deadline = performance.now() + 60_000;
    do await new Promise((resume) => setTimeout(resume, QUIET_MS));
    while (busy() && performance.now() < deadline);
  };
  await notifyWhile("Running the figures…", ready());
  const restore = (): void => {
    printing.value = false;
    if (wasDark) toggleTheme();
  };
  addEventListener("afterprint", restore, { once: true });
  print();
}

function Chooser(): JSX.Element {
  return (
    <select
      class="field"
      aria-label="Lesson to show"
      value={shownLesson.value?.path ?? ""}
      onChange={(event) => {
        view.lesson.value = event.currentTarget.value;
      }}
    >
      {lessons.value.map((lesson) => (
        <option key={lesson.path} value={lesson.path}>
          {titleOf(lesson)}
        </option>
      ))}
      <option value="">The model's documentation</option>
    </select>
  );
}

function TaskTools({ text }: { text: string }): JSX.Element | null {
  const tasks = tasksIn(text);
  if (tasks.length === 0) return null;
  const isLecturers = files.value.some(holdsSecrets);
  const whole = tasks.every(({ withheld }) => withheld === 0);
  return (
    <>
      {whole && <Button label="Set for students" icon={Users} look="small" onClick={() => showDialog(<Handout />)} />}
      {whole && <Button label="Mark" icon={ClipboardCheck} look="small" onClick={() => showDialog(<Marking />)} />}
      {!isLecturers && (
        <Button label="Hand in" icon={Send} look="small primary" onClick={() => showDialog(<HandIn />)} />
      )}
    </>
  );
}

function Reader({ lesson }: { lesson: WorkspaceFile }): JSX.Element {
  const page = useRef<HTMLElement>(null);
  const presenting = useSignal(false);
  const slides = useSlides(lesson.text);
  // A lesson brings its own figures, and needs the room of the results.
  useLayoutEffect(() => {
    const before = sourceWidened.peek();
    sourceWidened.value = true;
    return () => {
      sourceWidened.value &&= before;
    };
  }, []);
  const showLine = (line: number): void =>
    [...(page.current?.querySelectorAll<HTMLElement>(".block") ?? [])]
      .findLast(({ dataset }) => Number(dataset.line) <= line)
      ?.scrollIntoView({ block: "nearest" });
  const look = narrow.value ? "icon small" : "small";
  const endSlides = (): void => {
    presenting.value = false;
  };
  return (
    <>
      <div class="row wrap notes-tools">
        <Chooser />
        <span class="grow" />
        <Toggle label="Write" icon={PenLine} look={look} on={writing} />
        <Toggle label="Slides" icon={GalleryHorizontal} look={look} on={presenting} />
        <Button label="Print" icon={Printer} look="icon small" onClick={printLesson} />
        <TaskTools text={lesson.text} />
      </div>
      <div class="notes-body">
        {writing.value && <Writer lesson={lesson} onLine={showLine} />}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <article ref={page} class="scroll notes" tabIndex={0} aria-label={titleOf(lesson)}>
          {lesson.base64 !== undefined && (
            <p class="fault">{lesson.path} is not UTF-8 text. Save it as UTF-8 and open it again.</p>
          )}
          {!presenting.value && <Blocks blocks={slides.flat()} />}
        </article>
      </div>
      {presenting.value && <Slides slides={slides} onClose={endSlides} />}
    </>
  );
}

export function Notes(): JSX.Element {
  const lesson = shownLesson.value;
  if (lesson) return <Reader key={lesson.path} lesson={lesson} />;
  return (
    <>
      <div class="row notes-tools">
        <Chooser />
      </div>
      <Lesson />
    </>
  );
}
