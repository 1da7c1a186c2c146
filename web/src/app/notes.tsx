// Where lessons join the page. Their code is fetched only for a workspace that has one.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { holdsSecrets, isLesson, isModel } from "../../../wasm-bindings/workspace/kinds.ts";
import { lazy } from "../ui/lazy.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { phonePage } from "../ui/preferences.ts";
import { files, opened, view } from "../workspace/state.ts";

const Lesson = lazy(async () => (await import("../lesson/Lesson.tsx")).Lesson);
const Notes = lazy(async () => (await import("../notes/Notes.tsx")).Notes);
const Handout = lazy(async () => (await import("../notes/Handout.tsx")).Handout);
const ShareDialog = lazy(async () => (await import("../sharing/ShareDialog.tsx")).ShareDialog);

const hasNotes = computed(() => files.value.some(({ path }) => isLesson(path)));

/** A lesson needs no model, so the lack of one is no problem while it is read. */
export const readsProse = computed(
  () => view.source.value === "lesson" && hasNotes.value && !files.value.some(({ path }) => isModel(path)),
);

export const LessonTab = (): JSX.Element => (hasNotes.value ? <Notes key={opened.value} /> : <Lesson />);

/** A solution is passed on only by choice. */
export const Share = (): JSX.Element => (files.peek().some(holdsSecrets) ? <Handout /> : <ShareDialog />);

export function newLesson(): void {
  import("../notes/writing.ts").then(({ addLesson }) => addLesson(), notifyError);
}

/** A phone opens on the results, unless there is a lesson to read or a study to see. */
export function followLessons(): void {
  opened.subscribe(() => {
    const tab = view.source.peek();
    if (tab === "study" || (tab === "lesson" && hasNotes.peek())) phonePage.value = "model";
  });
}
