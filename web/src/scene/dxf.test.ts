import { expect, test } from "vitest";
import { trianglesInDxf } from "./dxf.ts";

const face = (...corners) => [
  [0, "3DFACE"],
  [8, "layer"],
  ...corners.flatMap((corner, k) => corner.map((value, axis) => [10 * (axis + 1) + k, value])),
];
const section = (name, ...entities) => [[0, "SECTION"], [2, name], ...entities.flat(), [0, "ENDSEC"]];

test("a face is one triangle or two, and only the faces among the entities count", () => {
  const [a, b, c, d] = ["001", "201", "231", "031"].map((digits) => [...digits].map(Number));
  const line = [[0, "LINE"], ...face(d, d).slice(1)];
  const groups = [
    ...section("BLOCKS", face(d, c, b)),
    ...section("ENTITIES", face(a, b, c, d), line, face(a, b, d, d), face(b, c, d, b)),
  ];
  const text = groups.map(([code, value]) => `${String(code).padStart(3)}\r\n${value}\r\n`).join("");
  expect(trianglesInDxf(text)).toEqual([a, b, c, a, c, d, a, b, d, b, c, d].flat());
});
