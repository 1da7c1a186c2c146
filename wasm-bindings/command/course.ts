// Turns a folder of lessons into the files of a site's course.
import { basename, resolve } from "node:path";
import { workspaceAmong } from "../teaching/handins.ts";
import { handoutOf, isAnswer } from "../teaching/handout.ts";
import { titleOf } from "../teaching/lesson.ts";
import { markModels } from "../teaching/marking.ts";
import { tasksOf } from "../teaching/tasks.ts";
import { folderOf, isLesson } from "../workspace/kinds.ts";
import { readingView } from "../workspace/reading.ts";
import { createWorkspace, FORMAT, type Workspace } from "../workspace/workspace.ts";
import { type Options, usageError } from "./arguments.ts";
import { isFolder } from "./disk.ts";
import { existingPath } from "./inputs.ts";
import { asUsage, guardedTrials } from "./mark.ts";
import { entriesUnder } from "./workspaces.ts";

const link = (title: string, id = ""): string => `[${title.replace(/[[\]\\]/g, "\\$&")}](#course${id && `=${id}`})`;

/** Letters of any script become those that an address and a file name can hold. */
const idOf = (path: string): string =>
  path
    .replace(/\.md$/i, "")
    .replace(/[^\p{ASCII}]/gu, (letter) => Number(letter.codePointAt(0)).toString(36))
    .replace(/[^A-Za-z\d]+/g, "-");

/** By file name, the students' copy of each lesson and the contents. A lesson takes along the files of its folder. */
export async function courseFiles(root: string, options: Options): Promise<Map<string, string>> {
  if (!isFolder(existingPath(root))) throw usageError(`--course takes a folder, which ${root} is not`);
  const all = [...(await asUsage(root, () => entriesUnder(root)))].filter(([path]) => !isAnswer(path));
  const paths = all.map(([path]) => path).filter(isLesson);
  if (paths.length === 0) throw usageError(`${root} holds no lesson, which is a file that ends in .md`);
  paths.sort(new Intl.Collator("en", { numeric: true }).compare);
  const homeOf = (path: string): string | undefined =>
    paths
      .map(folderOf)
      .filter((folder) => path.startsWith(folder))
      .sort((a, b) => b.length - a.length)[0];

  const simulate = await guardedTrials(options);
  const lessons = [];
  for (const path of paths) {
    const folder = folderOf(path);
    const own = all.filter(([other]) => homeOf(other) === folder && (other === path || !isLesson(other)));
    const entries = new Map(own.map(([other, bytes]) => [other.slice(folder.length), bytes]));
    const whole = await asUsage(`${root}/${folder}`, () => workspaceAmong(entries, path));
    const workspace = await asUsage(`${root}/${folder}`, () => handoutOf(whole));
    const { solved } = await markModels({ tasks: tasksOf(whole.files), files: whole.files }, workspace.files, simulate);
    if (solved.length > 0) {
      const advice = 'put "// begin solution" and "// end solution" around what students are to write';
      throw usageError(`${root}/${path}: the students' copy already solves ${solved.join(", ")}; ${advice}`);
    }
    const file = workspace.files.find((each) => isLesson(each.path)) ?? { path, text: "" };
    const id = idOf(path);
    lessons.push({ id, title: titleOf(file), file, workspace });
  }

  const written = new Map<string, string>();
  const write = (name: string, workspace: Workspace): void => {
    if (written.has(name)) throw usageError(`two lessons would both be published as ${name}; rename one`);
    written.set(name, JSON.stringify({ format: FORMAT, ...workspace }));
  };
  for (const [index, { id, title, file, workspace }] of lessons.entries()) {
    const next = lessons[index + 1];
    file.text += `\n\n${link("Contents")}${next ? ` · Next: ${link(next.title, next.id)}` : ""}\n`;
    write(`course/${id}.json`, { ...workspace, name: title });
  }
  const name = basename(resolve(root));
  const text = `# ${name}\n\n${lessons.map(({ id, title }) => `- ${link(title, id)}\n`).join("")}`;
  const files = [{ path: "contents.md", text }];
  write("course.json", createWorkspace({ name, files, view: readingView(files) }));
  return written;
}
