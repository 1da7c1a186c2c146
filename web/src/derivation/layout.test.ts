import { expect, test } from "vitest";
import { cross, layOut, liesBetween } from "./layout.ts";

const links = (text) => text.split(" ").map((link) => link.split("-").map(Number));

test.each([
  ["a circuit", 7, "0-1 1-2 1-3 1-4 4-5 4-6"],
  ["a quarter car", 10, "0-1 1-2 1-3 3-4 3-5 5-6 5-7 6-8 6-9"],
  ["a loop of junctions", 8, "0-1 1-2 2-3 1-4 4-3 3-5 2-6 4-7"],
  ["a junction with seven bonds", 8, "0-1 1-2 1-3 1-4 1-5 1-6 1-7"],
  ["separate parts and a lone element", 8, "0-1 1-2 1-3 4-5 5-6"],
])("%s is drawn with nothing in the way of a bond", (_, count, text) => {
  const cells = layOut(count, links(text));
  expect(new Set(cells.map(String)).size).toBe(count);
  const lines = links(text).map(([from, to]) => [cells[from], cells[to]]);
  for (const [a, b] of lines) {
    expect(cells.some((cell) => liesBetween(a, b, cell))).toBe(false);
    expect(lines.some(([c, d]) => cross(a, b, c, d))).toBe(false);
  }
});

test("power runs from left to right along the longest run", () => {
  expect(layOut(4, links("2-0 0-3 3-1")).join(" ")).toBe("1,0 3,0 0,0 2,0");
});

test("a junction with more bonds than it has places around it still gives each its own", () => {
  const star = Array.from({ length: 50 }, (_, leaf) => [0, leaf + 1]);
  expect(new Set(layOut(51, star).map(String)).size).toBe(51);
});
