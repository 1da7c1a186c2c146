import type { JSX } from "preact";
import groups from "../../../examples/course/index.json";
import { closeDialog } from "../ui/Dialog.tsx";
import { matches } from "../ui/SearchField.tsx";

export function courseGroups(query: string): typeof groups {
  return groups
    .map(({ title, lessons }) => ({
      title,
      lessons: lessons.filter((lesson) => matches(query, title, lesson.title, lesson.summary)),
    }))
    .filter(({ lessons }) => lessons.length > 0);
}

export function CourseGroup({ title, lessons }: (typeof groups)[number]): JSX.Element {
  return (
    <section class="gallery-group">
      <h3>{title}</h3>
      <ul>
        {lessons.map(({ id, title, summary }) => (
          <li key={id}>
            <a class="card lesson-card" href={`#lesson=${id}`} onClick={closeDialog}>
              <strong>{title}</strong>
              <span class="muted">{summary}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
