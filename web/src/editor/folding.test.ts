import { expect, test } from "vitest";
import { documentationLines } from "./folding.ts";

test("documentation is found across strings and comments that hold parentheses", () => {
  const text = `model M "Documentation(" // Documentation(
  /* (
  */ annotation(experiment(), Documentation(info = "a) \\" b
c", figures = {
    Figure()}),
  Icon());
end M; "never closed (`;
  expect(documentationLines(text)).toEqual([{ start: 3, end: 5 }]);
});
