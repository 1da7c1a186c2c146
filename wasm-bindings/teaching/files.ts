// Which of a workspace's files a model or a lesson uses.
import { bytesOfFile } from "../workspace/bytes.ts";
import { folderOf, isModel, isModelica, nameOf } from "../workspace/kinds.ts";
import { mentionsOf } from "../workspace/mentions.ts";
import { LessonError, type StoredFile } from "./lesson.ts";

export function requireText(file: StoredFile): void {
  if (file.base64 === undefined) return;
  try {
    if (file.text !== "" && new TextDecoder("utf-8", { fatal: true }).decode(bytesOfFile(file))) return;
  } catch {
    // The message below says what is wrong.
  }
  throw new LessonError(`${file.path} is not UTF-8 text`);
}

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];

/**
 * Without the Modelica files to which no chain of names leads from the model or the subjects, so that a fault in one of
 * those costs nothing. A file stays if that is in doubt, and all do if none declares the model.
 */
export function withoutUnused(files: StoredFile[], model: string, subjects: string[]): StoredFile[] {
  const [root = ""] = wordsOf(model);
  if (!files.some((file) => isModel(file.path) && mentionsOf(file).declared.includes(root))) return files;
  const mayGo = ({ path, text }: StoredFile): boolean => isModelica(path) && !/\bend\s*'/.test(text);
  const unused = new Set(files.filter(mayGo));
  const answering = new Map<string, StoredFile[]>();
  for (const file of unused) {
    const { declared, within = "" } = mentionsOf(file);
    for (const name of new Set([...declared, ...wordsOf(`${within} ${file.path.replace(/\.mo$/i, "")}`)])) {
      answering.set(name, [...(answering.get(name) ?? []), file]);
    }
  }
  const staying = files.filter((file) => isModel(file.path) && !unused.has(file));
  const words = new Set([model, ...subjects, ...staying.map(({ text }) => text)].flatMap(wordsOf));
  for (const word of words) {
    for (const file of answering.get(word) ?? []) {
      if (unused.delete(file)) for (const each of wordsOf(file.text)) words.add(each);
    }
  }
  return files.filter((file) => !unused.has(file));
}

/** The folders that a text writes before each whole mention of a file's name. */
function foldersBefore(text: string, name: string): string[] {
  const parts = text.split(name);
  return parts.slice(1).flatMap((after, index) => {
    const [before = ""] = /[\p{L}\p{N}_./%-]*$/u.exec(parts[index]?.slice(-256) ?? "") ?? [];
    const isWhole = /(^|\/)$/.test(before) && !/^\.?[\p{L}\p{N}_~-]/u.test(after);
    return isWhole ? before.replace(/^(\.{0,2}\/)+/, "") : [];
  });
}

/** The paths that a text names, as pictures or links. Of files with one name, those count that the address fits best. */
export function pathsNamedIn({ path: own, text }: StoredFile, paths: string[]): string[] {
  // Without an extension, a name is just a word.
  const names = new Set(paths.map(nameOf).filter((name) => name.includes(".")));
  return [...names].flatMap((name) => {
    const namesakes = paths.filter((path) => nameOf(path) === name);
    const folders = [name, encodeURI(name.toWellFormed())].flatMap((written) => foldersBefore(text, written));
    return [...new Set(folders)].flatMap((folder) => {
      const fits = [
        (path: string): boolean => path === folderOf(own) + folder + name,
        (path: string): boolean => `/${folder}${name}`.endsWith(`/${path}`),
        (path: string): boolean => path.endsWith(`/${folder}${name}`),
      ];
      return fits.map((fit) => namesakes.filter(fit)).find((found) => found.length > 0) ?? namesakes;
    });
  });
}
