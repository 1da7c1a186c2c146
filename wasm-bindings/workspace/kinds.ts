// What kind a file or a library is, which its name mostly tells.

export const MODEL_EXTENSION = /\.(mo|jl|ngpc)$/i;

/** Editors keep their backups in such files and folders, so a project holds them but takes nothing from them. */
export const isHidden = (path: string): boolean => /(^|\/)\.[^./]/.test(path);

export const isModel = (path: string): boolean => MODEL_EXTENSION.test(path) && !isHidden(path);
export const isModelica = (path: string): boolean => /\.mo$/i.test(path) && !isHidden(path);
export const isTable = (path: string): boolean => /\.(csv|tsv)$/i.test(path) && !isHidden(path);
export const isCSource = (path: string): boolean => /\.(c|h|inc)$/i.test(path) && !isHidden(path);
/** A solid for the 3D view. */
export const isPart = (path: string): boolean => /\.(stl|obj|gltf|glb|dxf)$/i.test(path);
/** The Markdown files that any project has are no lessons. */
export const isLesson = (path: string): boolean =>
  /\.md$/i.test(path) && !isHidden(path) && !/^(readme|licen[cs]e|changelog|contributing)\b/i.test(nameOf(path));
export const isPicture = (path: string): boolean => /\.(png|jpe?g|gif|webp|svg)$/i.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

export const SOLUTION_MARKER = /(?:\/\/|#|\/\*|<!--)[ \t]*(begin|end)[ \t_-]*solution\b/i;
export const HIDDEN_LINE = /^[ \t>*-]*hidden[ \t]*:/im;
/** It has a lecturer's solution or hidden checks. */
export const holdsSecrets = ({ path, text }: { path: string; text: string }): boolean =>
  SOLUTION_MARKER.test(text) || (isLesson(path) && HIDDEN_LINE.test(text));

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

/** The small forms in which a site serves the standard library: one to run models with, and one to read. */
export const EDITIONS = ["lean", "documented"] as const;
export type Edition = (typeof EDITIONS)[number];
/** A host might unpack a file that ended in `.gz`. */
export const editionFile = (library: string, edition: Edition): string => `${library}.${edition}.bin`;

/** The built-in library lacks a name, which the full standard library may have. */
export const lacksBuiltIn = ({ code }: { code: string }): boolean => code === "not-built-in";
/** Whether this message may come from a library's being missing. */
export const isUnknownName = (problem: { code: string }): boolean =>
  problem.code === "unknown-name" || lacksBuiltIn(problem);
