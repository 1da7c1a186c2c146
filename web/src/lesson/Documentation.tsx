import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { notifyError } from "../ui/Notices.tsx";
import { findPicture } from "./pictures.ts";
import { linkedClass, prepareLinks, sanitise } from "./prose.ts";
import "./lesson.css";

interface Props {
  /** A `Documentation` annotation's `info`: HTML if it starts with <html>, else plain text. */
  info: string;
  /** Follows a `modelica://` link to a class. */
  onClass: (name: string) => void;
}

export function Documentation({ info, onClass }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const isHtml = /^\s*<html>/i.test(info);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    target.replaceChildren(isHtml ? sanitise(info, findPicture) : info);
    prepareLinks(target, (href) => {
      const name = linkedClass(href);
      return name ? () => onClass(name) : undefined;
    });
    if (/\$\$|\\[([]|\\begin\{/.test(info))
      import("./tex.ts").then(({ typesetWithin }) => typesetWithin(target), notifyError);
  }, [info]);
  return <div ref={element} class={isHtml ? "prose" : "prose plain"} />;
}
