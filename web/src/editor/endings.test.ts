import { expect, test } from "vitest";
import { keepLineEndings } from "./endings.ts";

test.each([
  ["a changed line", "a\nB\nc\nd", "a\r\nB\nc\r\nd"],
  ["an added line", "a\nnew\nb\nc\nd", "a\r\nnew\nb\nc\r\nd"],
  ["a deleted line", "a\nc\nd", "a\r\nc\r\nd"],
  ["no change", "a\nb\nc\nd", "a\r\nb\nc\r\nd"],
])("mixed line endings survive %s", (_, edited, expected) => {
  expect(keepLineEndings("a\r\nb\nc\r\nd", edited)).toBe(expected);
});
