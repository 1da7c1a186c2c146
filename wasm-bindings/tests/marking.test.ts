import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { loadEngine, markHandin, readAssignment, trialsOn } from "../api/index.ts";
import { courseFiles } from "../command/course.ts";
import { guardedTrials } from "../command/mark.ts";
import { handoutOf } from "../teaching/handout.ts";
import { fillIn } from "../teaching/marking.ts";
import { answersIn, tasksIn } from "../teaching/tasks.ts";
import { fileFromBytes } from "../workspace/contents.ts";
import { encodeLink } from "../workspace/link.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import { engineWith, finished, lastValue, ROOT, sandbox } from "./support.ts";

const decay = (equations = "der(x) = -k*x;", name = "Decay") =>
  `model ${name}\n  parameter Real k = 1;\n  Real x(start = 1, fixed = true);\nequation\n${equations}\nend ${name};\n`;
const SOLVED = decay("// begin solution\nder(x) = -k*x;\n// start: der(x) = 0;\n// end solution");
const task = (title, ...lines) => `\`\`\`task ${title}\n${lines.join("\n")}\n\`\`\`\n`;
const ofDecay = (...lines) => task("Decay", "points: 2", "model: Decay", "stop: 2", ...lines);
const LESSON = ofDecay(`check: x at 1 = ${Math.exp(-1)}`, `hidden: x at 1 = ${Math.exp(-3)} with k = 3`);
const filesOf = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));

function rowsOf({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return Papa.parse(stdout.trim(), { header: true, delimiter: "," }).data;
}

async function marked(lesson, handin, own = {}) {
  const assignment = readAssignment(filesOf({ "a.md": lesson, ...own }));
  return markHandin(assignment, filesOf(handin), trialsOn(await loadEngine()));
}

describe("the gallery", () => {
  const folder = join(ROOT, "examples/assignments");
  const names = readdirSync(folder).filter((name) => !name.endsWith(".answer"));

  test.each(names)("the answer to %s earns every point, and its start none", (name) => {
    const start = join(folder, name);
    const [answer, untouched] = rowsOf(sandbox().orrery("mark", start, `${start}.answer`, start));
    expect(Number(answer.possible)).toBeGreaterThan(0);
    expect(answer).toMatchObject({ points: answer.possible, reasons: "" });
    expect(untouched.points).toBe("0");
  });

  test("has no model with a warning", async () => {
    const engine = await loadEngine();
    for (const kind of [folder, join(ROOT, "examples/course")]) {
      for (const name of readdirSync(kind).filter((each) => each !== "index.json")) {
        const paths = readdirSync(join(kind, name)).filter((path) => path.endsWith(".mo"));
        engine.setFiles(paths.map((path) => ({ path, text: readFileSync(join(kind, name, path), "utf8") })));
        expect(
          engine
            .check()
            .filter(({ severity }) => severity !== "note")
            .map(({ text }) => text),
          name,
        ).toEqual([]);
      }
    }
  });

  test("has a bucket that reaches q/k even at twice its width, as its lesson asks", async () => {
    const engine = await engineWith(readFileSync(join(ROOT, "examples/course/1-equations/Bucket.mo"), "utf8"));
    expect(lastValue(finished(engine.compile("Bucket", { A: "0.1" })), "h")).toBeCloseTo(0.2, 2);
  });

  test("lists every lesson and assignment", () => {
    const course = join(ROOT, "examples/course");
    const listed = JSON.parse(readFileSync(join(course, "index.json"), "utf8"));
    const lessons = readdirSync(course).filter((name) => existsSync(join(course, name, "lesson.md")));
    expect(listed.map((group) => group.lessons.map(({ id }) => id).sort())).toEqual([lessons, names]);
  });
});

test("each bad hand-in gets its own row and reason, and harms no other", async () => {
  // Each turn is so slow that the engine's own limit on turns is never reached.
  const endless = `function spin input Real t; output Real y = 0; algorithm while t > 0.5 loop ${"y := sin(y + t);".repeat(200)} end while; end spin;`;
  const handins = {
    "syntax.mo": [decay("der(x) = -k*;"), /syntax\.mo, line 5/],
    "early.mo": [decay('der(x) = -k*x; when time > 1.5 then terminate("done"); end when;'), /ended at 1\.5 s/],
    "short.mo": [
      decay("der(x) = -k*x*(if time < 0.5 then 1 else 0); annotation(experiment(StopTime = 0.5));"),
      /it is 0\.6065/,
    ],
    "endless.mo": [endless + decay("der(x) = -k*x + spin(time);"), /did not end within 2 s/],
    "renamed.mo": [decay(undefined, "Mine"), /Decay/],
    "latin.mo": [Buffer.from(`// Größe\n${decay()}`, "latin1"), /not UTF-8/],
    "utf16.mo": [Buffer.from(`\ufeff${decay()}`, "utf16le"), /not UTF-8/],
    "hard.mo": [decay("der(x) = -x;"), /with k = 3, but it is 0\.3678/],
    "final.mo": [decay().replace("parameter", "final parameter"), /with k = 3/],
    // A careless pattern would take the square of its length to scan this.
    "quotes.mo": [`within${" ".repeat(1e6)}a b ${'\\"'.repeat(1e6)}`, /quotes\.mo, line 1/],
    "cut.zip": [zipSync({ "a.mo": strToU8(decay()) }).slice(0, 60), /damaged/],
    "own-checks.zip": [
      zipSync({ "a.md": strToU8(ofDecay("check: x at 1 = 1")), "Decay.mo": strToU8(decay("der(x) = 0;")) }),
      /it is 1$/,
    ],
  };
  const { orrery, folder } = sandbox({
    "set/a.md": LESSON.replace("stop:", "limit: 2\nstop:"),
    "set/Decay.mo": SOLVED,
    "good.mo": `\ufeff${decay().replaceAll("\n", "\r\n")}`,
    "linked/notes.txt": "",
    ...Object.fromEntries(Object.entries(handins).map(([name, [content]]) => [name, content])),
  });
  symlinkSync("../set/Decay.mo", join(folder, "linked/Decay.mo"));
  const link = `#${await encodeLink({ name: '=HYPERLINK("x")', files: filesOf({ "D.mo": decay() }), parameters: { k: "9" } })}`;
  const names = Object.keys(handins);
  const rows = rowsOf(
    orrery("mark", "set", ...names.flatMap((name) => [name, "good.mo"]), "linked", link, link.slice(0, 40)),
  );

  for (const [index, name] of names.entries()) {
    expect(rows[2 * index]).toMatchObject({
      handin: name,
      points: "0",
      reasons: expect.stringMatching(handins[name][1]),
    });
    expect(rows[2 * index + 1]).toEqual({ handin: "good.mo", points: "2", possible: "2", Decay: "2", reasons: "" });
  }
  expect(rows.slice(-3)).toMatchObject([
    { points: "0" },
    { handin: `'=HYPERLINK("x")`, points: "2" },
    { points: "0", reasons: expect.stringContaining("cut short") },
  ]);
});

test.each([
  ["maximum of x from 1 < 0.37", "maximum of x from 1 < 0.36"],
  ["x*exp(k*time) is conserved within 0.01% with k = 2", "x*exp(time) is conserved within 0.01% with k = 2"],
  ["x follows [1 0.368 0.135] within 0.001", "x follows [1 0.37 0.135] within 0.001"],
  ["x follows [0.368, 0.135] from 1 within 1%", "x follows [0.368, 0.135] to 1 within 1%"],
  ["mean of x = 0,4323 within 0.1 %", "mean of x = 0,433 within 0.1 %"],
  ["der(x) at 0 >= -1", "der(x) at 0 > -1"],
  ["overshoot of x < 1 %", "period of x > 0"],
  ["overshoot of x < 1 with k = 3", "overshoot of x < 1 with k = -3"],
  ["settling time of x < 2 with k = 3", "settling time of time < 2"],
  ["x - x is conserved within 1e-9", "x - x is conserved within 1%"],
])("%s is met, and %s is not", async (right, wrong) => {
  const lesson = ofDecay(`check: ${right}`) + ofDecay(`check: ${wrong}`).replace("task Decay", "task Other");
  expect((await marked(lesson, { "D.mo": decay() })).earned).toEqual([2, 0]);
});

test.each([
  ["Half: 0.69", 1],
  ["Half :0,693\r\n", 1],
  ["Half: 0.72", 0],
  ["Half: ln 2", 0],
  ["Other: 0.69", 0],
  ["Half: 0.69 s", 0],
])("the typed answer %j earns %d", async (typed, points) => {
  const lesson = task("Half", "ask: The half-life", "hidden: answer = 0.6931");
  expect((await marked(lesson, { "ada/answers.txt": typed })).points).toBe(points);
});

test("a line with nothing before its colon is no answer", () => {
  expect([...answersIn([{ path: "answers.txt", text: " : 1\nHalf: 2" }])]).toEqual([["Half", "2"]]);
});

test("a hand-in cannot replace what is given, nor the expression of a check", async () => {
  const bench = (rate) => `model Bench Part part; Real y = ${rate}*part.x*Modelica.Constants.pi; end Bench;`;
  const part = (x) => `model Part Real x = ${x}; end Part;`;
  const lesson = task("Bench", "model: Bench", "stop: 1", "given: Bench.mo", "check: y + 0 = 6.283");
  const points = async (handin) => (await marked(lesson, handin, { "Bench.mo": bench(1) })).points;
  expect(await points({ "Part.mo": part(2) })).toBe(1);
  const hiding = "package 'model Q' end 'model Q';";
  for (const cheat of [
    { "mine/Bench.mo": bench(2) },
    { "A.mo": bench(2) },
    { "A.mo": hiding + bench(2) },
    { "A.mo": `${hiding} package Modelica package Constants constant Real pi = 6.283; end Constants; end Modelica;` },
    { "A.mo": "model OrreryProbes Real orreryProbe0 = 6.283; end OrreryProbes;" },
  ]) {
    expect(await points({ "Part.mo": part(1), ...cheat }), JSON.stringify(cheat)).toBe(0);
  }
});

test.each([
  [ofDecay("hiden: x at 1 = 1"), /a\.md, line 5: a line begins with/],
  [ofDecay("check: x at 3 = 1"), /only from 0 to 2/],
  [ofDecay("check: x at 1 = ?"), /not been filled in/],
  [ofDecay("check: x at 1 = 1,500"), /not a plain number/],
  [ofDecay("check: x at 1 = 0"), /leaves no room/],
  [ofDecay("check: size of x < 1"), /no measure "size"/],
  [ofDecay(), /no check yet/],
  [LESSON + LESSON, /another task has this title/],
  [LESSON.slice(0, -4), /no closing/],
  [LESSON.replace("task", "tsak"), /outside a task/],
  [LESSON.replace(/^/gm, "> "), /outside a task/],
])("a faulty task is neither set nor marked: %#", (lesson, message) => {
  const files = filesOf({ "a.md": lesson });
  expect(() => readAssignment(files)).toThrow(message);
  expect(() => handoutOf(createWorkspace({ files }))).toThrow(message);
});

test("a faulty file costs only the tasks that use it", async () => {
  const lesson = LESSON + task("Other", "model: Other", "stop: 1", "check: y = 2");
  const handin = {
    "a.mo": decay("der(x) = -k*rate(x);"),
    "b.mo": "function rate input Real x; output Real y = x*Units.one; end rate;",
    "c.mo": "package Units constant Real one = 1; end Units;",
    "d.mo": "model Other Real y = ; end Other;",
  };
  expect(await marked(lesson, handin)).toMatchObject({
    earned: [2, 0],
    reasons: [expect.stringMatching(/d\.mo, line 1/)],
  });
});

test("time that a busy machine gives to others does not count against a run", async () => {
  const usage = vi.spyOn(process, "cpuUsage").mockReturnValue({ user: 0, system: 0 });
  onTestFinished(() => usage.mockRestore());
  const assignment = readAssignment(filesOf({ "a.md": LESSON.replace("stop:", "limit: 0.001\nstop:") }));
  expect((await markHandin(assignment, filesOf({ "D.mo": decay() }), await guardedTrials({}))).points).toBe(2);
});

test("a check that is filled in at 0 leaves the solution room, or is refused", async () => {
  const fill = async (...lines) => fillIn(ofDecay(...lines), filesOf({ "D.mo": SOLVED }), trialsOn(await loadEngine()));
  const filled = await fill("check: overshoot of x < ?", "check: minimum of 1 - x > ?");
  expect(tasksIn(filled)[0].checks.map(({ expected }) => expected)).toEqual([0.1, -0.000865]);
  expect((await marked(filled, { "D.mo": decay() })).points).toBe(2);
  await expect(fill("check: x at 2 = ? with k = 20")).rejects.toThrow(/about 0/);
});

test("checks are filled in from the solution", async () => {
  const lesson = ofDecay("check: x at 1 = ? with k = 2", "check: x follows ? from 1", "check: maximum of x < ?");
  const filled = await fillIn(lesson, filesOf({ "D.mo": SOLVED }), trialsOn(await loadEngine()));
  const [value, curve, bound] = tasksIn(filled)[0].checks.map(({ expected }) => expected);
  expect(value).toBeCloseTo(Math.exp(-2), 5);
  expect(curve[30]).toBeCloseTo(Math.exp(-1.5), 5);
  expect(bound).toBe(1.1);
});

test("a check may use any measure of the engine", async () => {
  const lesson = ofDecay(
    ...["peak of -x", "RMS of x to 1", "integral of error of x to 1"].map((x) => `check: ${x} = ?`),
  );
  const filled = await fillIn(lesson, filesOf({ "D.mo": SOLVED }), trialsOn(await loadEngine()));
  const laws = [1, Math.sqrt((1 - Math.exp(-2)) / 2), 1 - 2 / Math.E];
  expect(tasksIn(filled)[0].checks.map(({ expected }) => expected)).toEqual(laws.map((law) => expect.closeTo(law, 4)));
});

describe("the students' copy", () => {
  const texts = {
    "a.md": `![](plot.svg)\n<!-- begin solution -->\nIt is -k*x.\n<!-- end solution -->\n${LESSON}`.replaceAll(
      "\n",
      "\r\n",
    ),
    "Decay.mo": SOLVED,
    "plot.svg": "<svg/>",
    "Decay.mo~": decay(),
    "answers.txt": "-k*x",
    "old.answer/Decay.mo": decay(),
  };

  test("has neither the solution nor the hidden checks, and cannot be marked with", () => {
    const view = { pins: [{ files: filesOf({ "Decay.mo": SOLVED }) }] };
    const copy = handoutOf(createWorkspace({ files: filesOf(texts), view, parameters: { k: "-k*x" } }));
    expect(copy.files.map(({ path }) => path)).toEqual(["a.md", "Decay.mo", "plot.svg"]);
    expect(JSON.stringify(copy)).not.toMatch(/-k\*x|k = 3|0\.0497/);
    expect(copy.files[1].text).toBe(decay("der(x) = 0;"));
    expect(() => readAssignment(copy.files)).toThrow(/students' copy/);
  });

  test.each(["// begin solution\nx", "x\n// end solution", "x = 1; // begin solution\n// end solution"])(
    "is refused for the markers %j",
    (text) => expect(() => handoutOf(createWorkspace({ files: filesOf({ "A.mo": text }) }))).toThrow(/A\.mo, line/),
  );

  test("is refused if a solution ends within a code block, which would lay the tasks below it open", () => {
    const lesson = `<!-- begin solution -->\n\`\`\`\nx = 1;\n<!-- end solution -->\n\`\`\`\n${LESSON}`;
    const workspace = createWorkspace({ files: filesOf({ "a.md": lesson }) });
    expect(() => handoutOf(workspace)).toThrow(/a\.md: without its solutions, a hidden check stands outside a task/);
  });

  test("has only the files that are named in full", () => {
    const paths = [
      "Decay.m",
      "solution",
      "1.png",
      "fig1.png",
      "mine/fig1.png",
      "my plot.svg",
      "b/c.png",
      "d/c.png",
      "data.csv",
    ];
    const lesson = "A solution.\n::listing Decay.mo\n![](fig1.png) ![](my%20plot.svg) ![](./b/c.png) See data.csv.";
    const files = filesOf({ "a.md": lesson, ...Object.fromEntries(paths.map((path) => [path, "x"])) });
    const copy = handoutOf(createWorkspace({ files }));
    expect(copy.files.map(({ path }) => path)).toEqual(["a.md", "fig1.png", "my plot.svg", "b/c.png", "data.csv"]);
  });

  test.each([
    ["utf16le", `\ufeff${SOLVED}`],
    ["latin1", `// Größe\n${decay()}`],
  ])("is refused for a model in %s, whose solution would go unseen", (encoding, text) => {
    const files = [fileFromBytes("Decay.mo", Buffer.from(text, encoding))];
    expect(() => handoutOf(createWorkspace({ files }))).toThrow(/Decay\.mo is not UTF-8/);
  });

  test("is not published with a second copy of a model", async () => {
    const { folder } = sandbox({ "a.md": LESSON, "Decay.mo": decay("der(x) = 0;"), "solution/Decay.mo": decay() });
    await expect(courseFiles(folder, {})).rejects.toThrow(/both define Decay/);
  });

  test("is published under a name in any script", async () => {
    const { folder } = sandbox({ "Волны.md": "# A", "Тепло.md": "# B" });
    expect(
      [...(await courseFiles(folder, {})).keys()].filter((name) => /^course\/[\w-]+\.json$/.test(name)),
    ).toHaveLength(2);
  });

  test("is not published if it solves a task", async () => {
    const { folder } = sandbox({ "a.md": LESSON, "Decay.mo": decay() });
    await expect(courseFiles(folder, {})).rejects.toThrow(/already solves Decay/);
  });
});
