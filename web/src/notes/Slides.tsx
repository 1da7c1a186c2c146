import { ChevronLeft, ChevronRight, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { Blocks, type Placed } from "./Pages.tsx";

const STEPS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export function Slides({ slides, onClose }: { slides: Placed[][]; onClose: () => void }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const [wanted, setWanted] = useState(0);
  const index = Math.min(wanted, slides.length - 1);
  useLayoutEffect(() => element.current?.showModal(), []);
  useLayoutEffect(() => element.current?.querySelector<HTMLElement>(".slide")?.focus(), [index]);
  const go = (step: number): void => setWanted(Math.max(0, Math.min(slides.length - 1, index + step)));
  const press = (event: KeyboardEvent): void => {
    // A presenter's remote sends the page keys, which must work while a slider has the focus.
    const keeps = event.key.startsWith("Page") ? "textarea" : "input, textarea, canvas";
    if (!STEPS[event.key] || (event.target as Element).matches(keeps)) return;
    event.preventDefault();
    go(STEPS[event.key]);
  };
  const blocks = slides[index] ?? [];
  const [words, figures] = [true, false].map((prose) => blocks.filter(({ kind }) => (kind === "prose") === prose));
  return (
    <dialog ref={element} class="slides notes" aria-label="Slides" onClose={onClose} onKeyDown={press}>
      <div key={index} class="slide scroll" tabIndex={-1}>
        {[words, figures].map(
          (column, side) =>
            column.length > 0 && (
              <div key={side}>
                <Blocks blocks={column} />
              </div>
            ),
        )}
      </div>
      <div class="row slide-tools">
        <Button label="Previous slide" icon={ChevronLeft} look="icon" onClick={() => go(-1)} />
        <output aria-label="Slide">
          {index + 1} / {slides.length}
        </output>
        <Button label="Next slide" icon={ChevronRight} look="icon" onClick={() => go(1)} />
        <Button label="End the slides" icon={X} look="icon" onClick={() => element.current?.close()} />
      </div>
    </dialog>
  );
}
