import type { JSX } from "preact";
import { model } from "../simulation/state.ts";
import { Documentation } from "./Documentation.tsx";

export function Lesson(): JSX.Element {
  const shown = model.value;
  if (!shown?.documentation.info) {
    return (
      <p class="empty">
        To give a model a lesson, write it in <code>annotation(Documentation(info = "…"))</code>.
      </p>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article class="scroll lesson" tabIndex={0}>
      <h2>{shown.documentation.description || shown.name}</h2>
      <Documentation info={shown.documentation.info} />
    </article>
  );
}
