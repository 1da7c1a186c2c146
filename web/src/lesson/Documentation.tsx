import DOMPurify from "dompurify";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./lesson.css";

// Prose only: no styles or forms, with which a link could imitate the page, and nothing that is fetched.
const TAGS = `a b blockquote br caption code dd div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre span strong sub sup
  table tbody td th thead tr tt u ul var`.split(/\s+/);

function sanitise(html: string): DocumentFragment {
  const content =
    DOMPurify.sanitize(html, {
      ALLOWED_TAGS: TAGS,
      ALLOWED_ATTR: ["href", "alt", "colspan", "rowspan"],
      ALLOW_DATA_ATTR: false,
      ALLOW_ARIA_ATTR: false,
      ALLOWED_URI_REGEXP: /^(https?:|mailto:|modelica:|[^:]*$)/i,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  for (const image of content.querySelectorAll("img")) image.replaceWith(image.alt && `[${image.alt}]`);
  for (const link of content.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return content;
}

interface Props {
  /** A `Documentation` annotation's `info`: HTML if it starts with <html>, else plain text. */
  info: string;
  /** Follows a `modelica://` link to a class. */
  onClass?: (name: string) => void;
}

export function Documentation({ info, onClass }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const isHtml = /^\s*<html>/i.test(info);
  useLayoutEffect(() => {
    element.current?.replaceChildren(isHtml ? sanitise(info) : info);
    for (const link of element.current?.querySelectorAll("a") ?? []) {
      const href = link.getAttribute("href") ?? "";
      const name = /^modelica:\/\/([\w.]+)(#|$)/i.exec(href)?.[1];
      if (name && onClass) {
        link.onclick = (event) => {
          event.preventDefault();
          onClass(name);
        };
      } else if (!/^(https?|mailto):/i.test(href)) link.replaceWith(...link.childNodes);
    }
  }, [info]);
  return <div ref={element} class={isHtml ? "prose" : "prose plain"} />;
}
