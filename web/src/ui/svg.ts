import DOMPurify from "dompurify";

/** The engine escapes what it draws, but the text came from a link, so this is a second guard. */
export function cleanSvg(svg: string): Element {
  const clean = DOMPurify.sanitize(svg, {
    USE_PROFILES: { svg: true },
    ADD_ATTR: ["dominant-baseline", "vector-effect"],
    FORBID_TAGS: ["style", "a"],
    RETURN_DOM_FRAGMENT: true,
  });
  return clean?.firstElementChild ?? document.createElementNS("http://www.w3.org/2000/svg", "svg");
}
