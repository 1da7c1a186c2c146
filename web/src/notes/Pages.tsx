// A lesson's blocks, all at once or a slide at a time.
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { type Block, beginsSlide, blocksOf } from "../../../wasm-bindings/teaching/lesson.ts";
import { Figure } from "./Figure.tsx";
import { Prose } from "./Prose.tsx";
import { parseSetup, type Setup } from "./setups.ts";
import { TaskCard } from "./TaskCard.tsx";

export interface Placed extends Block {
  setup: Setup;
  /** Stays the same while other blocks are edited, so that a figure keeps its run. */
  key: string;
}

const directiveIn = ({ kind, lines }: Block): string[] =>
  (kind === "directive" && /^\s*::(\w+)\s*(.*)$/.exec(lines[0].trimEnd())?.slice(1)) || [];

export function useSlides(text: string): Placed[][] {
  const setups = useRef(new Map<string, Setup>());
  return useMemo(() => {
    const [known, counts] = [setups.current, new Map<string, number>()];
    const numbered = (name: string): string => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return `${counts.get(name)} ${name}`;
    };
    const setupFor = (words: string): Setup => {
      const key = numbered(`::model ${words}`);
      const made = known.get(key) ?? parseSetup(words);
      setups.current.set(key, made);
      return made;
    };
    setups.current = new Map();
    let setup = setupFor("");
    const slides: Placed[][] = [[]];
    for (const block of blocksOf(text)) {
      const [name, words] = directiveIn(block);
      if (block.kind === "break" || beginsSlide(block.lines[0])) slides.push([]);
      const key = numbered(block.kind === "prose" ? "prose" : block.lines[0]);
      if (name === "model") setup = setupFor(words);
      else if (block.kind !== "break") slides.at(-1)?.push({ ...block, setup, key });
    }
    return slides.filter((slide) => slide.length > 0);
  }, [text]);
}

export function Blocks({ blocks }: { blocks: Placed[] }): JSX.Element {
  return (
    <>
      {blocks.map((block) => {
        const { kind, key, line, lines, setup } = block;
        const [name, words] = directiveIn(block);
        return (
          <div key={key} class="block" data-line={line}>
            {kind === "prose" && <Prose text={lines.join("\n")} setup={setup} />}
            {kind === "directive" && <Figure name={name} words={words} setup={setup} />}
            {kind === "task" && <TaskCard block={block} setup={setup} />}
          </div>
        );
      })}
    </>
  );
}
