import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../assistant/ask.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { cleanSvg } from "../ui/svg.ts";
import "./browser.css";

export function ClassIcon({ name }: { name: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const { value: svg } = useAnswer(() => ask("icon", name), [name]);
  useEffect(() => element.current?.replaceChildren(svg ? cleanSvg(svg) : ""), [svg]);
  return <span ref={element} class="class-icon" aria-hidden="true" />;
}
