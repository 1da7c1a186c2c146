// What the name of a file or a library tells.

export const MODEL_EXTENSION = /\.(mo|jl|ngpc)$/i;

export const isModel = (path: string): boolean => MODEL_EXTENSION.test(path);
export const isModelica = (path: string): boolean => /\.mo$/i.test(path);
export const isTable = (path: string): boolean => /\.(csv|tsv)$/i.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** Whether one of these models names the file, as a table's `fileName` does. */
export function isNamedIn(models: { text: string }[], path: string): boolean {
  const name = path.replace(/^.*\//, "");
  return models.some(({ text }) => text.includes(`${name}"`));
}

/** The main package of a library that is named with its version, as in `Modelica 4.1.0`. */
export const packageOf = (library: string): string => library.replace(/ .*/, "");
