// What the name of a file or a library tells.

export const MODEL_EXTENSION = /\.(mo|jl|ngpc)$/i;

/** Editors keep their backups in such files and folders, so a project holds them but takes nothing from them. */
export const isHidden = (path: string): boolean => /(^|\/)\.[^./]/.test(path);

export const isModel = (path: string): boolean => MODEL_EXTENSION.test(path) && !isHidden(path);
export const isModelica = (path: string): boolean => /\.mo$/i.test(path) && !isHidden(path);
export const isTable = (path: string): boolean => /\.(csv|tsv)$/i.test(path) && !isHidden(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

export const isPackageFile = (path: string): boolean => /(^|\/)package\.mo$/.test(path) && !isHidden(path);
/** What the compiler reads without being told to. */
export const isSource = (path: string): boolean =>
  isModel(path) || (nameOf(path) === "package.order" && !isHidden(path));

/**
 * What the system and version control leave in a folder. An old copy of a repository's store would undo later commits
 * when the download is unpacked over it.
 */
export const isClutter = (path: string): boolean =>
  /(^|\/)((\.git|\.hg|\.svn|__MACOSX)(\/|$)|\._|(\.DS_Store|Thumbs\.db)$)/.test(path);

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
/** With its final slash; empty at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The main package of a library that is named with its version, as in `Modelica 4.1.0`. */
export const packageOf = (library: string): string => library.replace(/ .*/, "");

/** Whether these messages may come from a library's being missing. */
export const lacksClass = (diagnostics: { code: string; message: string }[]): boolean =>
  diagnostics.some(({ code, message }) => code === "unknown-name" || message.startsWith("there is no class"));
