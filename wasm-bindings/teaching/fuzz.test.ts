// The gallery's lessons, assignments and answers, damaged. Each is either read rightly or refused with a message.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { toHtml } from "../../web/src/notes/markdown.ts";
import { loadEngine, OrreryError } from "../api/index.ts";
import { below, damaged, fuzz, oneOf, TIMEOUT } from "../tests/fuzzing.ts";
import { ROOT } from "../tests/support.ts";
import { fileFromBytes } from "../workspace/contents.ts";
import { holdsSecrets, isLesson, SOLUTION_MARKER } from "../workspace/kinds.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import { parseReading } from "./checks.ts";
import { marksAsCsv } from "./handins.ts";
import { handoutOf } from "./handout.ts";
import { blocksOf, LessonError, linesOf, listItems, titleOf, withoutParameters } from "./lesson.ts";
import { fillIn, markHandin, possiblePoints, readAssignment } from "./marking.ts";
import { answersIn, answersText, tasksIn, tasksOf } from "./tasks.ts";
import { trialsOn } from "./trial.ts";

const foldersIn = (kind) =>
  readdirSync(join(ROOT, "examples", kind))
    .filter((name) => !name.includes("."))
    .map((name) => join(ROOT, "examples", kind, name));
const filesIn = (folder) => readdirSync(folder).map((name) => fileFromBytes(name, readFileSync(join(folder, name))));

/** As its lecturer has it, with the answer in place of what students start from. */
function solved(folder) {
  const start = filesIn(folder);
  const marked = ({ path, text }) => {
    const given = linesOf(start.find((file) => file.path === path)?.text ?? "").map((line) => `// start: ${line}`);
    return path.endsWith(".mo") ? ["// begin solution", text, ...given, "// end solution"].join("\n") : text;
  };
  const answers = filesIn(`${folder}.answer`).map((file) => ({ ...file, text: marked(file) }));
  return [...start.filter(({ path }) => isLesson(path)), ...answers];
}

const SEEDS = [...foldersIn("course").map(filesIn), ...foldersIn("assignments").map(solved)];
const SEED_LINES = SEEDS.flat().flatMap(({ path, text }) => (isLesson(path) ? linesOf(text).filter(Boolean) : []));
const ODD_LINES = [
  ..."```|````|~~~|```task|~~~ task T|```task =1+1|---|# |::model|::chart|$$|> ```task Quoted|    ```".split("|"),
  ..."withheld: 1|given: assignment.md|limit: 1e-9|ask: a|hidden: answer = 1|- hidden: answer = 1|hint: ```".split("|"),
  ..."check: time at 1 = ?|check: time follows ?|check: 1 is conserved|hidden: maximum of time < ?".split("|"),
  ..."<!-- begin solution -->|<!-- end solution -->|// begin solution|// end solution|// start: hidden: a".split("|"),
  ..."| a | b |\n|---|---|\n| c | d |,[a]: javascript:b,![a](b.png),1. a".split(","),
  "<!-- begin solution -->\n```modelica\nx = 1;\n```\n<!-- end solution -->",
];
const ODD_WORDS = [
  ..."0 -1 0,5 1,500 1e-320 1e308 1e999 ? % = < >= : , ; [ ] ( ) ` ``` * _ > - # $ $$ {{ }} \\ \\[ \\( &lt;".split(" "),
  ..."with within from to at of follows answer time __proto__ constructor x[1] =1+1 @a <!-- -->".split(" "),
  ...["", " ", "\t", "\r", "\n", "\u2028", "\u00a0", "\ufeff", "\ud800", '"', '\\"', "is conserved", "with a = 1"],
  ...["<script>", "<img src=a onerror=b>", '" onclick="a', "<https://a.example>", '[a](b "c")'],
];

/** One change to a line or to a word, most often within a task. */
function changed(text) {
  const lines = text.split("\n");
  const fields = [...lines.keys()].filter((index) => /^(\w+:|```|::|\S+ \w+ solution)/.test(lines[index]));
  const at = fields.length > 0 && below(3) > 0 ? oneOf(fields) : below(lines.length);
  const words = lines[at].split(" ");
  const withWord = (word) => [words.toSpliced(below(words.length + 1), below(2), word).join(" ")];
  const flood = (piece) => piece.repeat(Math.ceil(oneOf([50, 500, 5000, 50_000]) / (piece.length + 1)));
  const changes = [
    () => [],
    () => [lines[at], oneOf(SEED_LINES)],
    () => [lines[at], oneOf(ODD_LINES)],
    () => [oneOf(ODD_WORDS) + lines[at]],
    () => withWord(oneOf(ODD_WORDS)),
    () => withWord(oneOf(oneOf(SEED_LINES).split(" "))),
    () => [lines[at].replace(/-?[\d.]+/g, (number) => (below(8) ? number : oneOf(ODD_WORDS.slice(0, 8))))],
    () => ["<!-- begin solution -->", lines[at], ...lines.splice(at + 1, below(12)), "<!-- end solution -->"],
    () => [...lines.splice(at + 1, 1), lines[at]],
    () => [damaged(Buffer.from(lines[at])).toString()],
  ];
  const floods = [
    () => withWord(flood(oneOf(ODD_WORDS) + oneOf(["", " ", oneOf(ODD_WORDS)]))),
    () => [flood(oneOf(ODD_WORDS) + oneOf(["", " "])) + lines[at]],
    () => [flood(`${lines[at]}\n`)],
  ];
  const replacement = oneOf(below(30) ? changes : floods)();
  return lines.toSpliced(at, 1, ...replacement).join("\n");
}

function damagedFiles() {
  const files = [...oneOf(SEEDS)];
  for (let edits = 1 + below(4); edits > 0; edits--) {
    const at = below(4) ? files.findIndex(({ path }) => isLesson(path)) : below(files.length);
    const { path, text } = files[at];
    files[at] = below(20) ? { path, text: changed(text) } : fileFromBytes(path, damaged(Buffer.from(text)));
  }
  return files;
}

/** Undefined if it is refused with a message for the lecturer. */
async function unlessRefused(read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof LessonError)) throw error;
  }
}

const MARKDOWN_TAG = new RegExp(
  "</?(a|blockquote|br|code|del|em|h[1-6]|hr|img|input|li|ol|p|pre|span|strong|table|tbody|t[dhr]|thead|ul)" +
    '( (align|alt|checked|class|disabled|href|src|start|title|type)="[^"<>]*")*>',
  "g",
);

async function checkLesson(file) {
  const lines = linesOf(file.text);
  const blocks = blocksOf(file.text);
  for (const { line, lines: own } of blocks) expect(own).toEqual(lines.splice(line, own.length, ...own.map(() => "")));
  expect(lines.join("").trim(), "lines that are in no block").toBe("");
  expect(tasksIn(linesOf(file.text).join("\r\n"))).toEqual(tasksIn(file.text));
  expect(titleOf(file)).not.toContain("\n");
  for (const { kind, lines: own } of blocks) {
    const text = own.join("\n");
    if (kind === "directive") await unlessRefused(() => listItems(withoutParameters(text)[0]));
    const html = kind === "prose" ? toHtml(text) : "";
    expect(html.replace(MARKDOWN_TAG, ""), "HTML stays text").not.toContain("<");
    expect(html, "only a limit stops it").not.toMatch(/^<p class="fault">(?!.*( over \d+ | call stack ))/);
    for (const [, reading] of text.matchAll(/\{\{(.{1,200}?)\}\}/g)) await unlessRefused(() => parseReading(reading));
  }
}

/** What students see of a task, apart from where it stands. */
const asSet = ({ line, checks, withheld, ...task }) => ({
  ...task,
  checks: checks.filter(({ hidden }) => !hidden).map((check) => ({ ...check, line: 0 })),
});

async function checkHandout(files) {
  const copy = await unlessRefused(() => handoutOf(createWorkspace({ files })));
  if (!copy) return false;
  expect(copy.files.filter(holdsSecrets)).toEqual([]);
  // A lecturer may leave any part of a lesson out.
  if (files.some(({ path, text }) => isLesson(path) && SOLUTION_MARKER.test(text))) return true;
  expect(tasksOf(copy.files).map(asSet), "students get the tasks that are marked").toEqual(tasksOf(files).map(asSet));
  expect(handoutOf(copy)).toEqual(copy);
  return true;
}

function checkAnswers(files) {
  const answers = answersIn(files);
  expect(answersIn([{ path: "answers.txt", text: answersText(answers) }])).toEqual(answers);
  const typed = new Map(tasksOf(files).map(({ title }) => [title, "1.5"]));
  expect(answersIn([{ path: "answers.txt", text: answersText(typed) }])).toEqual(typed);
}

const trial = trialsOn(await loadEngine());

/** Marking turns any failure into a reason, so those that are our own fault are kept here. */
async function checkMarking(files) {
  const bugs = [];
  const simulate = (wanted) => {
    try {
      return trial(wanted, 0);
    } catch (error) {
      if (!(error instanceof OrreryError) || error.failure === "internal") bugs.push(error);
      throw error;
    }
  };
  const lesson = files.find(({ path }) => isLesson(path)).text;
  const filled = await fillIn(lesson, files, simulate).catch((error) => {
    if (error.constructor !== Error && !(error instanceof LessonError || error instanceof OrreryError)) throw error;
    return lesson;
  });
  expect(tasksIn(filled).map(({ checks }) => checks.length)).toEqual(tasksIn(lesson).map((t) => t.checks.length));
  const assignment = await unlessRefused(() => readAssignment(files));
  const mark = assignment && (await markHandin(assignment, files, simulate));
  expect(bugs).toEqual([]);
  if (!mark) return;
  expect(mark.points).toBeLessThanOrEqual(possiblePoints(assignment.tasks));
  expect(mark.reasons).toHaveLength(mark.earned.filter((points) => points === 0).length);
  const name = oneOf(ODD_WORDS) + oneOf(ODD_WORDS);
  const { data } = Papa.parse(marksAsCsv(assignment, [{ ...mark, name }]).slice(0, -1), { delimiter: "," });
  expect(data.map((row) => row.length)).toEqual([0, 0].map(() => assignment.tasks.length + 4));
  expect(data.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
}

test("a lesson that is accepted can be shown, set and marked", TIMEOUT, async () => {
  const share = await fuzz(200, async (round) => {
    const files = damagedFiles();
    for (const file of files.filter(({ path }) => isLesson(path))) await checkLesson(file);
    // A run costs as much as many readings.
    if (round % 10 === 0) await checkMarking(files);
    if (!(await checkHandout(files))) return false;
    checkAnswers(files);
    return true;
  });
  expect(share).toBeGreaterThan(0.1);
});
