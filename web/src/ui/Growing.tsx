// A list of thousands grows as it is scrolled, so that it costs about what is in view.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const FIRST_SHOWN = 50;

/** Holds the place of the rest of a list, and tells when that has come near the part of the pane that is in view. */
export function Gap({ onNear }: { onNear: () => void }): JSX.Element {
  const gap = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!gap.current) return;
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && onNear(), {
      root: gap.current.closest(".scroll"),
      rootMargin: "600px",
    });
    observer.observe(gap.current);
    return () => observer.disconnect();
  }, []);
  return <li ref={gap} class="later" aria-hidden="true" />;
}

interface Props<Item> {
  items: Item[];
  show: (item: Item) => ComponentChildren;
}

/** It doubles each time, so that the scroll bar soon reaches its end. */
export function Growing<Item>({ items, show }: Props<Item>): JSX.Element {
  const [count, setCount] = useState(FIRST_SHOWN);
  return (
    <>
      {items.slice(0, count).map(show)}
      {count < items.length && <Gap key={count} onNear={() => setCount(2 * count)} />}
    </>
  );
}
