// Where things lie in a package that is stored as folders.
import { folderOf, isModel, isModelica, isPackageFile, nameOf } from "./kinds.ts";
import { mentionsOf } from "./mentions.ts";
import { type WorkspaceFile, withText } from "./workspace.ts";

const ORDER = "package.order";
const UNLISTED = 2 ** 30;

const classNameOf = (entry: string): string => entry.replace(/\/$|\.mo$/, "");

/** Sorts paths as a tree shows them: in each folder the package's own file, its classes in their order, then the rest. */
export function inPackageOrder<File extends { path: string; text: string }>(files: File[]): File[] {
  const orders = new Map(
    files.filter(({ path }) => nameOf(path) === ORDER).map(({ path, text }) => [folderOf(path), text.split(/\s+/)]),
  );
  const { compare } = new Intl.Collator("en", { numeric: true });
  const rank = (folder: string, entry: string): number => {
    if (entry === "package.mo") return -1;
    const listed = orders.get(folder)?.indexOf(classNameOf(entry)) ?? -1;
    return listed >= 0 ? listed : UNLISTED + (isModel(entry) ? 0 : entry.endsWith("/") ? 1 : 2);
  };
  const keyed = files.map((file) => ({ file, entries: file.path.split(/(?<=\/)/) }));
  keyed.sort(({ entries: a }, { entries: b }) => {
    const depth = a.findIndex((entry, index) => entry !== b[index]);
    const [folder, first = "", second = ""] = [a.slice(0, depth).join(""), a[depth], b[depth]];
    return rank(folder, first) - rank(folder, second) || compare(first, second);
  });
  return keyed.map(({ file }) => file);
}

/** The folder of the package with this full name, if the files hold it as one. */
function folderOfPackage(files: WorkspaceFile[], name: string): string | undefined {
  const own = files.find((file) => {
    if (!isPackageFile(file.path)) return false;
    const { within, outermost } = mentionsOf(file);
    return [within, outermost[0]].filter(Boolean).join(".") === name;
  });
  return own && folderOf(own.path);
}

/** Where a file that holds one class belongs, if its `within` clause names a folder among `files`. */
export function homeOf(file: WorkspaceFile, files: WorkspaceFile[]): string | undefined {
  if (!isModelica(file.path)) return undefined;
  const { within, outermost, closed } = mentionsOf(file);
  const folder = within && closed && outermost.length === 1 ? folderOfPackage(files, within) : undefined;
  if (folder === undefined) return undefined;
  return `${folder}${outermost[0]}${isPackageFile(file.path) ? "/package.mo" : ".mo"}`;
}

/** The folder that lists a file's class, and the class's name there. */
function listing(path: string | undefined): [order?: string, name?: string] {
  if (path === undefined || !isModelica(path)) return [];
  const entry = isPackageFile(path) ? folderOf(path).slice(0, -1) : path;
  return [folderOf(entry) + ORDER, classNameOf(nameOf(entry))];
}

/** Brings each `package.order` up to date with a file that was added, moved or removed, and changes no other line. */
export function withOrderKept(files: WorkspaceFile[], from?: string, to?: string): WorkspaceFile[] {
  const [[left, oldName], [entered, newName]] = [listing(from), listing(to)];
  return files.map((file) => {
    if (file.path !== left && file.path !== entered) return file;
    const ending = /\r?\n/.exec(file.text)?.[0] ?? "\n";
    const lines = file.text.split(/(?<=\n)/);
    const old = file.path === left ? lines.findIndex((line) => line.trim() === oldName) : -1;
    const added = file.path === entered && !lines.some((line) => line.trim() === newName) ? newName : undefined;
    if (old >= 0 && (left !== entered || oldName !== newName)) {
      lines[old] = added ? (lines[old] ?? "").replace(/\S+/, added) : "";
    } else if (added) lines.push(/[^\n]$/.test(file.text) ? ending : "", added, ending);
    const text = lines.join("");
    return text === file.text ? file : withText(file, text);
  });
}
