import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";

const read = (path) => readFileSync(join(import.meta.dirname, path), "utf8");
const table = read("../../docs/page.md").split("## Folders")[1].split("\n## ")[0];
const order = Array.from(table.matchAll(/^\| `(\w+)` \|/gm), ([, folder]) => folder);

test("a folder imports only those above it in the table of docs/page.md", () => {
  const files = readdirSync(import.meta.dirname, { recursive: true }).filter((path) => /[/\\].*\.tsx?$/.test(path));
  expect(new Set(files.map((path) => path.split(sep)[0]))).toEqual(new Set(order));
  const upwards = files.flatMap((path) =>
    Array.from(read(path).matchAll(/"(\.\.\/[^"]+)"/g), ([, target]) => [path, join(path, "..", target)]).filter(
      (pair) => {
        const [from, to] = pair.map((each) => order.indexOf(each.split(sep)[0]));
        return to > from;
      },
    ),
  );
  expect(upwards).toEqual([]);
});
