// Markdown with TeX and computed values. HTML in it stays text.
import { Lexer, Marked, type Token, type TokenizerAndRendererExtension } from "marked";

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

const DISPLAYED = /^(?:\$\$(.+?)\$\$|\\\[((?:\\[^[]|[^\\])+?)\\\])/s;
const DISPLAYED_LINE = new RegExp(DISPLAYED.source.replace("^", "\n"), "s");

const markdown = new Marked({
  renderer: { html: ({ text }) => escaped(text) },
  tokenizer: { html: () => undefined, tag: () => undefined },
  extensions: [
    // A line of a formula may begin with a sign that would begin a list.
    {
      ...verbatim("tex-lines", /^(\$\$|\\\[)/m, DISPLAYED),
      level: "block",
      start: (source) => DISPLAYED_LINE.exec(source)?.index,
    },
    verbatim("tex-display", /\$\$|\\\[/, DISPLAYED),
    // As in Pandoc, so that "$5 or $6" is money.
    verbatim("tex", /\$|\\\(/, /^(?:\$(?![\s$])((?:\\.|[^\\$])+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\))/s),
    verbatim("computed", /\{\{/, /^\{\{(.+?)\}\}/s),
  ],
});

const LONGEST_PARAGRAPH = 20_000;
const DEEPEST_NESTING = 12;
/** Marked goes through such a line once for each of its marks, before it enters the first level. */
const FAR_TOO_DEEP = /^(?:[ \t]*(?:>|(?:[*+-]|\d+[.)])[ \t])){100}/m;
const FENCED_CODE = /^```[^`\n]*\n.*?^```$/gms;

/** The time grows faster than the length of a paragraph, and than the depth of lists and quotations. */
class BoundedLexer extends Lexer {
  #depth = 0;

  override blockTokens<List extends Token[]>(source: string, tokens?: List, clipped?: boolean): List {
    if (this.#depth++ > DEEPEST_NESTING || FAR_TOO_DEEP.test(source.replace(FENCED_CODE, "")))
      throw new RangeError(`it nests over ${DEEPEST_NESTING} levels deep`);
    const all = super.blockTokens(source, tokens, clipped) as List;
    this.#depth--;
    return all;
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    // A picture that is written into the text costs little.
    if (source.replace(/data:image\/[\w+/;,=%.-]*/g, "").length > LONGEST_PARAGRAPH)
      throw new RangeError(`a paragraph has over ${LONGEST_PARAGRAPH} characters`);
    return super.inlineTokens(source, tokens);
  }
}

/** What is past a limit, or nests its emphasis deeper than the stack allows, is shown as it is written. */
export function toHtml(text: string): string {
  try {
    return markdown.parser(new BoundedLexer(markdown.defaults).lex(text));
  } catch (error) {
    return `<p class="fault">This is not formatted: ${escaped((error as Error).message)}.</p><pre>${escaped(text)}</pre>`;
  }
}
