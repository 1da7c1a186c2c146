// Markdown with TeX and computed values. HTML in it stays text.
import { Marked, type TokenizerAndRendererExtension } from "marked";

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Keeps what stands between delimiters from Markdown, and leaves it in a span for later. */
function verbatim(name: string, start: RegExp, pattern: RegExp): TokenizerAndRendererExtension {
  return {
    name,
    level: "inline",
    start: (source) => start.exec(source)?.index,
    tokenizer(source) {
      const [raw, ...groups] = pattern.exec(source) ?? [];
      return raw ? { type: name, raw, text: groups.join("") } : undefined;
    },
    renderer: ({ text }) => `<span class="${name}">${escaped(text)}</span>`,
  };
}

const DISPLAYED = /^(?:\$\$(.+?)\$\$|\\\[(.+?)\\\])/s;

const markdown = new Marked({
  renderer: { html: ({ text }) => escaped(text) },
  tokenizer: { html: () => undefined, tag: () => undefined },
  extensions: [
    // A line of a formula may begin with a sign that would begin a list.
    {
      ...verbatim("tex-lines", /^(\$\$|\\\[)/m, DISPLAYED),
      level: "block",
      start: (source) => /\n(\$\$|\\\[)/.exec(source)?.index,
    },
    verbatim("tex-display", /\$\$|\\\[/, DISPLAYED),
    // As in Pandoc, so that "$5 or $6" is money.
    verbatim("tex", /\$|\\\(/, /^(?:\$(?![\s$])((?:\\.|[^\\$])+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\))/s),
    verbatim("computed", /\{\{/, /^\{\{(.+?)\}\}/s),
  ],
});

export const toHtml = (text: string): string => markdown.parse(text, { async: false });
