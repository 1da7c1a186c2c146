import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DECAY, sandbox } from "./support.ts";

const FILES = {
  "M.mo": DECAY,
  "P/package.mo": `package P model T Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t",
    fileName = "P/u.csv"); end T; end P;`,
  "P/u.csv": "0,0\n2,8\n",
};

test.each([
  ["simulate M.mo --output M.mo", /not a \.mo file/],
  ["export M.mo --output ./M.mo", /is an input/],
  ["simulate M.mo --output link.txt", /is an input/],
  ["simulate M.mo --stats link.txt", /is an input/],
  ["simulate P --output P/u.csv", /is an input/],
  ["simulate M.mo --output r.txt --stats ./r.txt", /both name/],
  ["simulate M.mo --output r.xlsx", /writes a \.csv file, not a \.xlsx file/],
  ["spectrum M.mo --variable x --output r.mat", /writes a \.csv file, not a \.mat file/],
  ["simulate M.mo --files M.mo", /takes a folder/],
  ["export M.mo --output m.fmu", /not a \.fmu file/],
  ["linearize M.mo --output r.mat", /not a \.mat file/],
  ["explain M.mo --output r.json", /not a \.json file/],
])("%s is refused, and writes nothing", (line, message) => {
  const { folder, orrery } = sandbox(FILES);
  symlinkSync("M.mo", join(folder, "link.txt"));
  expect(orrery(...line.split(" "))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  for (const [path, text] of Object.entries(FILES)) expect(readFileSync(join(folder, path), "utf8")).toBe(text);
  expect(readdirSync(folder).sort()).toEqual(["M.mo", "P", "link.txt"]);
});

test("a name that promises no other format is written, again and again", () => {
  const { folder, orrery } = sandbox(FILES);
  for (const name of ["P/r.CSV", "P/r.CSV", "r.out"]) {
    expect(orrery("simulate", "P", "--output", name).status).toBe(0);
    expect(readFileSync(join(folder, name), "utf8")).toMatch(/^"time"/);
  }
});
