import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Example, GROUPS } from "../../../wasm-bindings/workspace/examples.ts";
import { openWorkspace } from "../opening/open.ts";
import { closeDialog, Dialog } from "../ui/Dialog.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { matches, SearchField } from "../ui/SearchField.tsx";
import { exampleFiles, exampleWorkspace } from "../workspace/examples.ts";
import { CourseGroup, courseGroups } from "./Course.tsx";
import { HEIGHT, releaseThumbnailEngine, type Stroke, thumbnailOf, WIDTH } from "./thumbnail.ts";
import "./gallery.css";

function Thumbnail({ example }: { example: Example }): JSX.Element {
  const element = useRef<SVGSVGElement>(null);
  const [strokes, setStrokes] = useState<Stroke[]>();
  useEffect(() => {
    let visible = false;
    const observer = new IntersectionObserver((entries) => {
      visible = entries.at(-1)?.isIntersecting ?? false;
      if (visible) void thumbnailOf(example, () => visible).then((drawn) => drawn && setStrokes(drawn));
    });
    if (element.current) observer.observe(element.current);
    return () => {
      visible = false;
      observer.disconnect();
    };
  }, [example]);
  return (
    <svg ref={element} class="thumbnail" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
      {strokes?.map(({ points, colour, width, square }, index) => (
        <path
          key={index}
          d={`M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}${points.length === 1 ? "h0" : ""}`}
          stroke={colour}
          stroke-width={width}
          stroke-linecap={square ? "square" : points.length === 2 ? "butt" : "round"}
        />
      ))}
    </svg>
  );
}

/** By id, for the search. An example that cannot be fetched is still found by its title. */
async function allDocumentation(): Promise<Record<string, string>> {
  const entries = GROUPS.flatMap(({ examples }) => examples).map(async (example) => {
    const [file] = await exampleFiles(example).catch(() => []);
    return [example.id, /<html>.*<\/html>/s.exec(file?.text ?? "")?.[0] ?? ""];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export function Gallery(): JSX.Element {
  const query = useSignal("");
  useEffect(() => releaseThumbnailEngine, []);
  const documentation = useSignal<Record<string, string>>({});
  useEffect(() => {
    void allDocumentation().then((all) => {
      documentation.value = all;
    });
  }, []);
  const prose = ({ id }: Example): string => documentation.value[id] ?? "";
  const groups = GROUPS.map(({ title, examples }) => ({
    title,
    examples: examples.filter((example) => matches(query.value, title, example.title, example.summary, prose(example))),
  })).filter(({ examples }) => examples.length > 0);
  const course = courseGroups(query.value);
  const open = (example: Example): void => {
    closeDialog();
    exampleWorkspace(example.id)
      .then((workspace) => openWorkspace(workspace, { fragment: `example=${example.id}` }))
      .catch(notifyError);
  };
  return (
    <Dialog
      title="Examples"
      wide
      tools={
        <SearchField label="Search the examples" query={query} autofocus={!matchMedia("(pointer: coarse)").matches} />
      }
    >
      {groups.map(({ title, examples }) => (
        <section key={title} class="gallery-group">
          <h3>{title}</h3>
          <ul>
            {examples.map((example) => (
              <li key={example.id}>
                <button type="button" class="card" onClick={() => open(example)}>
                  <Thumbnail example={example} />
                  <strong>{example.title}</strong>
                  <span class="muted">{example.summary}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
      {course.map((group) => (
        <CourseGroup key={group.title} {...group} />
      ))}
      {groups.length + course.length === 0 && <p class="empty">No example matches.</p>}
    </Dialog>
  );
}
