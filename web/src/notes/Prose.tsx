import { type JSX, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { measurementOf, parseReading, type Reading } from "../../../wasm-bindings/teaching/checks.ts";
import { folderOf, isPicture } from "../../../wasm-bindings/workspace/kinds.ts";
import { findPicture } from "../lesson/pictures.ts";
import { linkedClass, prepareLinks, sanitise } from "../lesson/prose.ts";
import { typesetTex } from "../lesson/tex.ts";
import { unitOf } from "../units/display.ts";
import { formatIn, measureUnit } from "../units/measures.ts";
import { browseClass, reveal } from "../workspace/navigation.ts";
import { files, view } from "../workspace/state.ts";
import { quantityIn } from "./Chart.tsx";
import { toHtml } from "./markdown.ts";
import { type Setup, useInView, useTrial } from "./setups.ts";
import { lessons, shownLesson } from "./writing.ts";
import "../lesson/lesson.css";

function Value({ reading, setup }: { reading: Reading; setup: Setup }): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const { value: run, error } = useTrial({ setup, inView: useInView(element) }, [reading.subject], {
    measurements: [measurementOf(reading)],
  });
  const { measure = "final value", subject } = reading;
  let text = "…";
  if (run) {
    const [value] = run.measured;
    const unit = measureUnit(measure, unitOf(quantityIn(run, subject)));
    text = Number.isFinite(value) ? formatIn(value, unit, 3) : "(none)";
  }
  return (
    <span ref={element} class={error ? "fault" : undefined}>
      {error ? `(${error})` : text.replace(/^-/, "−")}
    </span>
  );
}

function computedValue(text: string, setup: Setup): JSX.Element {
  try {
    return <Value reading={parseReading(text.replace(/\s+/g, " ").trim())} setup={setup} />;
  } catch (error) {
    return <span class="fault">({(error as Error).message})</span>;
  }
}

/** A link may lead to a class, to a file of the workspace, or to another of the page's addresses. */
function follow(href: string, folder: string): (() => void) | undefined {
  const name = linkedClass(href);
  if (name) return () => browseClass(name);
  if (/^#(lesson=|example=|course\b|v\d+\.)/.test(href)) return () => location.assign(href);
  const file = files
    .peek()
    .find(({ path }) => encodeURI(path.toWellFormed()) === encodeURI(folder) + href.replace(/^\.\//, ""));
  if (!file) return undefined;
  return () => {
    if (lessons.peek().some(({ path }) => path === file.path)) view.lesson.value = file.path;
    else reveal({ file: file.path, line: 1, column: 1 });
  };
}

export function Prose({ text, setup }: { text: string; setup: Setup }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const pictures =
    text.includes("![") &&
    String(
      files.value
        .filter(({ path }) => isPicture(path))
        .map(({ path, base64, text }) => [path, (base64 ?? text).length]),
    );
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const folder = folderOf(shownLesson.peek()?.path ?? "");
    target.replaceChildren(sanitise(toHtml(text), (name) => findPicture(name, folder), ["class"]));
    prepareLinks(target, (href) => follow(href, folder));
    for (const span of target.querySelectorAll<HTMLElement>(".tex, .tex-display, .tex-lines"))
      typesetTex(span, span.textContent, span.className !== "tex");
    const values = [...target.querySelectorAll(".computed")];
    for (const span of values) {
      const value = computedValue(span.textContent, setup);
      span.replaceChildren();
      render(value, span);
    }
    return () => {
      for (const span of values) render(null, span);
    };
  }, [text, setup, pictures]);
  return <div ref={element} class="prose" />;
}
