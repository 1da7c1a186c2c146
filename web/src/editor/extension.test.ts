import { expect, test } from "vitest";
import { pathFor } from "./extension.ts";

test("a text's language chooses its file's extension", () => {
  expect(pathFor("A.mo", "using Modia\n@model Tank begin\nend")).toBe("A.jl");
  expect(pathFor("A.jl", "@engeemodel Coil begin end")).toBe("A.ngpc");
  expect(pathFor("A.ngpc", "model M\n  Real x = 1;\nend M;")).toBe("A.mo");
});

test("a text that is unclear or already right keeps its name", () => {
  expect(pathFor("A.jl", "@model Tank begin\nend")).toBeUndefined();
  expect(pathFor("A.mo", "model M\n/*\n@model Tank begin\n*/\nend M;")).toBeUndefined();
  expect(pathFor("A.jl", "")).toBeUndefined();
  expect(pathFor("data.csv", "@model Tank begin")).toBeUndefined();
});
