// What the command and the engine find beyond the text that they are given, and what they say when they do not.
import { describe, expect, test } from "vitest";
import { loadEngine } from "../api/index.ts";
import { encodeLink } from "../workspace/link.ts";
import { DECAY, engineWith, finished, lastValue, sandbox, table } from "./support.ts";

test.each([
  ["Modelica.Fluid.Vessels.OpenTank tank;", "not-built-in"],
  ["import Modelica.Fluid; Fluid.System system;", "not-built-in"],
  ["import Modelica.Electrical.*; Machines.Losses.Core core;", "not-built-in"],
  ["Modelica.Blocks.Math.Gain gain(rare = 1);", "not-built-in"],
  ["Modelica.Blocks.Sources.Sine sine(f = 1); Real y = sine.part.y;", "not-built-in"],
  ["extends Modelica.Blocks.Sources.Sine(f = 1); Real z = part.y;", "not-built-in"],
  ["Modelica.Blocks.Continuous.Integrator i(initType = Modelica.Blocks.Types.Init.Rare);", "not-built-in"],
  ["extends Modelica.Icons.Example; Real y = nothing;", "unknown-name"],
  ["model A end A; A a(rare = 1);", "unknown-name"],
])("`%s` gets the code %s", async (body, code) => {
  const engine = await engineWith(`model M ${body} end M;`);
  expect(engine.check().map((problem) => problem.code)).toEqual([code]);
});

const reading = (file, name = "M") => `model ${name}
  Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t", fileName = "${file}");
  Real y = u.y[1];
end ${name};`;
const rising = (slope) => `0,0\n2,${2 * slope}\n`;

describe("a table's file", () => {
  const COURSE = {
    "Course/package.mo": "package Course end Course;",
    "Course/Week1/package.mo": "within Course; package Week1 end Week1;",
    "Course/Week1/M.mo": `within Course.Week1; ${reading("d.csv")}`,
    "Course/Week1/d.csv": rising(1),
    "Course/Week2/package.mo": "within Course; package Week2 end Week2;",
    "Course/Week2/M.mo": `within Course.Week2; ${reading("d.csv")}`,
    "Course/Week2/d.csv": rising(2),
    "Course/Heir.mo": "within Course; model Heir extends Week2.M; end Heir;",
    "Course/Both.mo": "within Course; model Both Week1.M a; Week2.M b; end Both;",
  };

  test("is found beside the model, or below it, from any working folder", () => {
    const files = {
      "m.mo": reading("d.csv"),
      "d.csv": rising(3),
      "lab/m.mo": reading("d.csv"),
      "lab/d.csv": rising(4),
    };
    const { orrery } = sandbox({ ...files, "lab/n.mo": reading("data/e.csv", "N"), "lab/data/e.csv": rising(5) });
    const y = (...args) => table(orrery("simulate", ...args)).y.at(-1);
    expect([y("m.mo"), y("lab/m.mo"), y("lab", "--model", "M"), y("lab/n.mo")]).toEqual([3, 4, 4, 5]);
    expect(y("lab/m.mo", "d.csv"), "one that is given comes first").toBe(3);
    expect(orrery("simulate", "m.mo", "--output", "d.csv").stderr).toMatch(/would be overwritten/);
  });

  test("is the one in the model's own subpackage, and a doubtful one is refused", async () => {
    const { orrery } = sandbox(COURSE);
    const y = (model) => table(orrery("simulate", "Course", "--model", `Course.${model}`)).y.at(-1);
    expect([y("Week1.M"), y("Week2.M"), y("Heir")]).toEqual([1, 2, 2]);
    expect(orrery("simulate", "Course", "--model", "Course.Both").stderr).toMatch(
      /"d\.csv" may mean Course\/Week1\/d\.csv or Course\/Week2/,
    );
    const engine = await loadEngine();
    engine.setFiles(Object.entries(COURSE).map(([path, text]) => ({ path, text })));
    expect(lastValue(finished(engine.compile("Course.Week2.M")), "y")).toBe(2);
  });

  test("is not read if it is hidden, outside the folder, no table, or named by a link", async () => {
    const names = ["../d.csv", ".d.csv", ".private/d.csv", "d.key"];
    const { orrery } = sandbox({
      ...Object.fromEntries(names.map((name) => [`lab/${name}`, rising(1)])),
      ...Object.fromEntries(names.map((name, index) => [`lab/m${index}.mo`, reading(name)])),
    });
    const base64 = btoa(reading("d.csv"));
    const links = [{ text: reading("d.csv") }, { text: "", base64 }].map(
      async (file) => `#${await encodeLink({ files: [{ path: "M.mo", ...file }] })}`,
    );
    for (const path of [...names.map((_, index) => `lab/m${index}.mo`), ...(await Promise.all(links))]) {
      expect(orrery("simulate", path).stderr, path).toMatch(/there is no file/);
    }
  });
});

test("a script is called a script, with a command that does the same; a table that ends in .mos is not", () => {
  const { orrery } = sandbox({
    "lab/Decay.mo": DECAY,
    "lab/run.mos": 'loadFile("Decay.mo");\nsimulate(Decay, stopTime = 2, simflags = "-override k=0.5");\nplot(x);',
    "m.mo": reading("weather.mos"),
    "weather.mos": "#1\ndouble t(2,2)\n0 0\n2 8\n",
  });
  for (const args of [["simulate", "lab/run.mos"], ["lab/run.mos"]]) {
    const { status, stderr } = orrery(...args);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/run\.mos is a script/)]);
    const [, words] = /^ {2}orrery (.*)/m.exec(stderr);
    expect(table(orrery(...words.split(" "))).x.at(-1)).toBeCloseTo(Math.exp(-1), 4);
  }
  expect(table(orrery("simulate", "m.mo", "weather.mos")).y.at(-1)).toBe(4);
});
