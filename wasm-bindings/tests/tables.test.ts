import { expect, test } from "vitest";
import { loadEngine } from "../api/index.ts";

/** The table's output halfway between its two rows. */
async function halfway(text, modifiers = "", path = "data.csv") {
  const engine = await loadEngine();
  const model = `model M
    Modelica.Blocks.Sources.CombiTimeTable table(tableOnFile = true, tableName = "t", fileName = "${path}"${modifiers});
  end M;`;
  engine.setFiles([
    { path: "M.mo", text: model },
    { path, text },
  ]);
  const run = engine.compile().start({ stopTime: 0.25 });
  const { diagnostics } = run.advance();
  return diagnostics[0] ?? run.values(["table.y[1]"])[0].at(-1);
}

test.each([
  ["no heading", "0,1.5\n0.5,2.5\n"],
  ["a heading", "time,x\n0,1.5\n0.5,2.5\n"],
  ["semicolons and decimal commas", "\ufeffZeit;x\r\n0;1,5\r\n0,5;2,5\r\n;\r\n"],
  ["a minus sign", "0,−1.5\n0.5,5.5\n"],
  ["tabs", "time\tx\n0\t1.5\n0.5\t2.5"],
  ["quoted decimal commas", 'time,x\n0,"1,5"\n"0,5","2,5"\n'],
  ["a title, units and a footer", "Lab 3\n\ntime,T\n[s],[\ufffdC]\n0,1.5\n0.5,2.5\nEnd of log\n"],
  ["a column of remarks", "time,x,remark\n0,1.5,start\n0.5,2.5,\n"],
])("a table with %s reads as the clean one", async (_, text) => {
  expect(await halfway(text)).toBeCloseTo(2, 12);
});

test("a column of text may lie between those that are used, and a file may end in .tsv", async () => {
  expect(await halfway("t\twho\tx\n0\tAda\t1.5\n0.5\tBo\t2.5\n", ", columns = {3}", "data.tsv")).toBeCloseTo(2, 12);
});

test.each([
  ["time,x\n0,1\n1,high\n2,3\n", 'data.csv, line 3: in column 2, "high" is not a number'],
  ["time,x\n0,high\n1,2\n2,3\n", 'line 2: in column 2, "high"'],
  ["time,x\n0,1,5\n1,2,5\n", "is a decimal comma splitting numbers?"],
  ["time;x\n0;1,500\n1;2,250\n", "1,500 could have decimals or a thousands separator"],
  ["time;x\n0;1.500\n1;2.250\n", "1.500 could have decimals or a thousands separator"],
  ["time;x\n0;1,5\n1;2.5\n", 'line 3: in column 2, "2.5"'],
  ["time,x\n0:00,1\n0:30,2\n", 'line 2: in column 1, "0:00"'],
])("a doubtful table is refused with its cause, at its declaration (%#)", async (text, cause) => {
  expect(await halfway(text)).toMatchObject({
    message: expect.stringContaining(cause),
    range: { file: "M.mo", line: 2 },
  });
});
