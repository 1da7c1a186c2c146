import katex from "katex";
import renderMathInElement from "katex/contrib/auto-render";
import "katex/dist/katex.min.css";

/** Without `trust`, KaTeX makes no links and loads no pictures. A limit on sizes keeps a formula off the rest of the page. */
const OPTIONS = { throwOnError: false, strict: false, maxSize: 20 };

export function typesetTex(element: HTMLElement, tex: string, displayMode: boolean): void {
  katex.render(tex, element, { ...OPTIONS, displayMode });
}

/** A single dollar is left alone, since libraries write it for money and for `$Id$`. */
export function typesetWithin(element: HTMLElement): void {
  renderMathInElement(element, OPTIONS);
}
