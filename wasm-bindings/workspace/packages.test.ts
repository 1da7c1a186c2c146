import { expect, test } from "vitest";
import { foreignNames } from "./mentions.ts";
import { homeOf, inPackageOrder, withOrderKept } from "./packages.ts";

const filesOf = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));
const LAB = filesOf({
  "Lab 1.0/README.md": "",
  "Lab 1.0/A.mo": "within Lab; model A end A;",
  "Lab 1.0/Sub/package.mo": "within Lab; package Sub end Sub;",
  "Lab 1.0/package.order": "Z\r\nSub\r\nA",
  "Lab 1.0/Z.mo": "within Lab; model Z end Z;",
  "Lab 1.0/package.mo": '// package Old\npackage Lab "a model of" end Lab;',
});

test("files are listed as package.order says", () => {
  const names = inPackageOrder(LAB).map(({ path }) => path.slice(8));
  expect(names).toEqual(["package.mo", "Z.mo", "Sub/package.mo", "A.mo", "package.order", "README.md"]);
});

test.each([
  ["within Lab.Sub; model B model Inner end Inner; end B;", "Lab 1.0/Sub/B.mo"],
  ["within Lab; type T = Real;", "Lab 1.0/T.mo"],
  ["within Lab; model B", undefined],
  ["within Lab; model B end B; model C end C;", undefined],
  ["within Other; model B end B;", undefined],
])("%s belongs in %s", (text, home) => {
  expect(homeOf({ path: "Untitled.mo", text }, LAB)).toBe(home);
});

test.each([
  [undefined, "Lab 1.0/B.mo", "Z\r\nSub\r\nA\r\nB\r\n"],
  ["Lab 1.0/Z.mo", "Lab 1.0/Y.mo", "Y\r\nSub\r\nA"],
  ["Lab 1.0/Z.mo", "Lab 1.0/Sub/Z.mo", "Sub\r\nA"],
  ["Lab 1.0/Sub/package.mo", undefined, "Z\r\nA"],
])("package.order follows a file from %s to %s", (from, to, order) => {
  expect(withOrderKept(LAB, from, to)[3].text).toBe(order);
});

test("a library is named by code and resource addresses, but not by prose or by the workspace's own package", () => {
  const text = `model M "Like Prose.A" // Comment.B
    extends .Global.C; Lab.A a(file = "modelica://Data/t.txt"); Complex z; lower.D d; Real y = a.Member.x;
  end M;`;
  const names = foreignNames([...LAB, { path: "M.mo", text }], "Runs.Example");
  for (const name of ["Global", "Data", "Complex", "lower", "Runs"]) expect(names).toContain(name);
  for (const name of ["Prose", "Comment", "Lab", "Member"]) expect(names).not.toContain(name);
});
