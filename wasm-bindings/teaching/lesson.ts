// Divides a lesson's Markdown into prose, figures and tasks. docs/teaching.md gives the syntax.
import type { SourceFile } from "../api/types.ts";
import { nameOf } from "../workspace/kinds.ts";
import { readNumber } from "../workspace/numbers.ts";

/** A file of a workspace. It has `base64` if it is not UTF-8 text. */
export interface StoredFile extends SourceFile {
  base64?: string;
}

export interface Block {
  kind: "prose" | "directive" | "task" | "break";
  /** Of its first line, counted from 0. */
  line: number;
  /** A task's include its fences. */
  lines: string[];
}

/** A fault in what the lecturer wrote. The message is for them. */
export class LessonError extends Error {}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
export const TASK_FENCE = /^\s*[`~]{3,}\s*task\b/i;

/** Prose is divided at each heading of the first two levels, since a slide begins there. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let fence: string | undefined;
  let before = "";
  for (const [line, content] of linesOf(text).entries()) {
    const open = blocks.at(-1);
    if (fence) {
      open?.lines.push(content);
      if (content.trim().startsWith(fence) && /^[`~]+$/.test(content.trim())) fence = undefined;
      continue;
    }
    fence = FENCE.exec(content)?.[1];
    let kind: Block["kind"] = "prose";
    if (fence && TASK_FENCE.test(content)) kind = "task";
    else if (/^ {0,3}::\w/.test(content)) kind = "directive";
    // Straight under text, dashes make it a heading.
    else if (/^-{3,}\s*$/.test(content) && (before.trim() === "" || open?.kind !== "prose")) kind = "break";
    if (kind === "prose" && open?.kind === "prose" && !beginsSlide(content)) open.lines.push(content);
    else if (content.trim() !== "") blocks.push({ kind, line, lines: [content] });
    before = content;
  }
  return blocks;
}

export const beginsSlide = (line: string): boolean => /^#{1,2}\s/.test(line);

/** Its first heading, or else its file's name. */
export function titleOf({ path, text }: { path: string; text: string }): string {
  const heading = blocksOf(text).find(({ lines }) => beginsSlide(lines[0] ?? ""))?.lines[0];
  return heading?.replace(/^#+/, "").trim() ?? nameOf(path).replace(/\.md$/i, "");
}

/** Divides at the commas that no brackets or quotes enclose. One that is never closed runs to the end. */
export function listItems(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"?|./g)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    items.push(...(token === "," && depth === 0 ? [items.pop() ?? "", ""] : [items.pop() + token]));
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Takes a tail such as `with k = 2, m = 1` off a line. */
export function withoutParameters(line: string): [head: string, parameters: Record<string, string>] {
  const [, head = line, tail = ""] = /^(.*?)\swith\s(.*)$/.exec(line) ?? [];
  const entries = listItems(tail).map((item) => {
    const [, name, value] = /^([^=]+)=(.+)$/.exec(item) ?? [];
    if (!name || !value) throw new LessonError(`"with" takes NAME = VALUE, not "${item}"`);
    return [name.trim(), value.trim()];
  });
  return [head.trim(), Object.fromEntries(entries)];
}

export function numberIn(typed: string): number {
  const value = readNumber(typed);
  if (value === undefined) throw new LessonError(`"${typed.trim()}" is not a plain number, such as 1500 or 1.5`);
  return value;
}
