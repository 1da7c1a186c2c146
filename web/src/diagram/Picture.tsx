import { computed, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { cleanSvg } from "../ui/svg.ts";

interface Props {
  svg: string;
  transform?: ReadonlySignal<string> | string;
  /** What they hold under `name` is shown in place of `svg`. */
  changes?: ReadonlySignal<Record<string, string>>;
  name?: string;
}

/** SVG from the engine. An element that stays the same is kept, and with it the size that its label was given. */
export function Picture({ svg, transform, changes, name = "" }: Props): JSX.Element {
  const group = useRef<SVGGElement>(null);
  const shown = useRef(new Map<string, Element>());
  useLayoutEffect(() => {
    const show = (markup: string): void => {
      const before = shown.current;
      shown.current = new Map();
      const elements = [...cleanSvg(`<svg>${markup}</svg>`).children].map((fresh) => {
        const key = fresh.outerHTML;
        const element = (!shown.current.has(key) && before.get(key)) || fresh;
        shown.current.set(key, element);
        return element;
      });
      group.current?.replaceChildren(...elements);
    };
    return computed(() => (changes && Object.hasOwn(changes.value, name) ? changes.value[name] : svg)).subscribe(show);
  }, [svg]);
  return <g ref={group} transform={transform} />;
}
