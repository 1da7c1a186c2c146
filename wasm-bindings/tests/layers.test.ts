import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support.ts";

function includesOf(folder) {
  const path = join(ROOT, "engine", folder);
  return readdirSync(path, { recursive: true })
    .filter((file) => /\.(cpp|h)$/.test(file))
    .flatMap((file) => [...readFileSync(join(path, file), "utf8").matchAll(/^#include ["<](.+)[">]/gm)])
    .map(([, header]) => header);
}

test.each(["vm", "runtime"])("%s includes no stage of the compiler and no private header of SUNDIALS", (folder) => {
  const headers = includesOf(folder);
  expect(headers).toContain("vector");
  const forbidden = /^(syntax|instance|symbolic|flat|structure|codegen|service)\/|_impl\.h$|\/priv\//;
  expect(headers.filter((header) => forbidden.test(header))).toEqual([]);
});
