import type { JSX } from "preact";
import type { ClassDetails } from "../../../wasm-bindings/api/editor-types.ts";
import { ask } from "../assistant/ask.ts";
import { documentationOf } from "../assistant/documentation.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { chosenClass } from "../simulation/state.ts";
import { browseClass } from "../workspace/navigation.ts";
import { sources } from "../workspace/state.ts";
import { Documentation } from "./Documentation.tsx";

async function describe(name: string): Promise<ClassDetails> {
  const details = await ask("describe", name);
  return { ...details, info: await documentationOf(details) };
}

/** Read from the text, since an exercise is often a model that does not compile yet. */
export function Lesson(): JSX.Element | null {
  const name = chosenClass.value;
  const answer = useAnswer(async () => (name ? describe(name) : null), [name, sources.value]);
  const shown = answer.value;
  if (shown === undefined && !answer.error) return null;
  if (!shown?.info) {
    return (
      <p class="empty">
        To give a model a lesson, write it in <code>annotation(Documentation(info = "…"))</code>. For notes with live
        figures, choose <b>Add a lesson</b> in the menu.
      </p>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article class="scroll lesson" tabIndex={0}>
      <h2>{shown.description || shown.name}</h2>
      <Documentation info={shown.info} onClass={browseClass} />
    </article>
  );
}
