// Makes an author's HTML safe to show. Nothing in it is fetched.
import DOMPurify from "dompurify";
import { strFromU8 } from "fflate";

// Prose only: no styles or forms, with which a link could imitate the page.
const TAGS = `a b blockquote br caption code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre span strong sub
  sup table tbody td th thead tr tt u ul var
  math menclose mfrac mi mmultiscripts mn mo mover mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable
  mtd mtext mtr munder munderover`.split(/\s+/);

const PICTURE_TYPES: Record<string, string> = { svg: "svg+xml", jpg: "jpeg" };

/** The bytes of the picture that a `src` names, if the workspace or a library has it. */
export type FindPicture = (name: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;

async function showPicture(image: HTMLImageElement, find: FindPicture): Promise<void> {
  const name = image.getAttribute("src") ?? "";
  const type = /\.(png|jpe?g|gif|webp|svg)$/i.exec(name)?.[1].toLowerCase();
  if (/^data:image\//i.test(name)) return;
  image.removeAttribute("src");
  const bytes = type && !/^(https?:)?\/\//i.test(name) && (await find(name));
  // In an `img`, an SVG runs no script and fetches nothing.
  if (bytes) image.src = `data:image/${PICTURE_TYPES[type] ?? type};base64,${btoa(strFromU8(bytes, true))}`;
  else image.replaceWith(image.alt && `[${image.alt}]`);
}

export function sanitise(html: string, find: FindPicture, attributes: string[] = []): DocumentFragment {
  const content =
    DOMPurify.sanitize(html, {
      ALLOWED_TAGS: TAGS,
      ALLOWED_ATTR: ["href", "src", "alt", "colspan", "rowspan", "start", "display", "mathvariant", ...attributes],
      ALLOW_DATA_ATTR: false,
      ALLOW_ARIA_ATTR: false,
      ALLOWED_URI_REGEXP: /^(https?:|mailto:|modelica:|[^:]*$)/i,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  for (const element of content.querySelectorAll("[href]:not(a)")) element.removeAttribute("href");
  for (const image of content.querySelectorAll("img")) void showPicture(image, find);
  return content;
}

/** `follow` gives what a click on one of the page's own links does. Any other link must lead to the web, or is text. */
export function prepareLinks(content: ParentNode, follow: (href: string) => (() => void) | undefined): void {
  for (const link of content.querySelectorAll("a")) {
    const href = link.getAttribute("href") ?? "";
    const action = follow(href);
    if (action) {
      link.onclick = (event) => {
        event.preventDefault();
        action();
      };
    } else if (/^(https?|mailto):/i.test(href)) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else link.replaceWith(...link.childNodes);
  }
}

export const linkedClass = (href: string): string | undefined => /^modelica:\/\/\/?([\w.]+)(#|$)/i.exec(href)?.[1];
