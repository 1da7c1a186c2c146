// The lessons that an address names: the gallery's as `#lesson=NAME`, and a site's as `#course=NAME`.
import { handoutOf } from "../../../wasm-bindings/teaching/handout.ts";
import { titleOf } from "../../../wasm-bindings/teaching/lesson.ts";
import { isLesson, nameOf } from "../../../wasm-bindings/workspace/kinds.ts";
import { readingView } from "../../../wasm-bindings/workspace/reading.ts";
import {
  createWorkspace,
  parseWorkspace,
  type Workspace,
  WorkspaceError,
} from "../../../wasm-bindings/workspace/workspace.ts";

const texts = import.meta.glob<string>(["../../../examples/{course,assignments}/*/*", "!**/*.answer/*"], {
  query: "?raw",
  import: "default",
  eager: true,
});

/** An assignment opens as its students' copy, unless the `lecturer`'s is wanted. */
function galleryLesson(id: string, lecturer: boolean): Workspace {
  const files = Object.entries(texts)
    .filter(([path]) => path.split("/").at(-2) === id)
    .map(([path, text]) => ({ path: nameOf(path), text }));
  const lesson = files.find(({ path }) => isLesson(path));
  if (!lesson) throw new WorkspaceError(`This link names the lesson "${id}", which this Orrery does not have.`);
  const workspace = createWorkspace({ name: titleOf(lesson), files, view: readingView(files) });
  return lecturer ? workspace : handoutOf(workspace);
}

async function siteLesson(id: string | undefined): Promise<Workspace> {
  const response = await fetch(id ? `course/${id}.json` : "course.json").catch(() => undefined);
  const stored = await response?.json().catch(() => undefined);
  if (!response) throw new WorkspaceError("The lesson could not be fetched. Check the connection.");
  if (!response.ok || !stored) throw new WorkspaceError(`This site has no ${id ? `lesson "${id}"` : "course"}.`);
  return parseWorkspace(stored.format, stored);
}

export async function addressedLesson(fragment: string): Promise<Workspace> {
  const [, place, id, lecturer] = /^#(\w+)(?:=([\w-]+))?(&lecturer)?/.exec(fragment) ?? [];
  return place === "course" ? await siteLesson(id) : galleryLesson(id ?? "", lecturer !== undefined);
}
