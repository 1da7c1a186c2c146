// What a file holds, by its name.

export const MODEL_EXTENSION = /\.(mo|jl|ngpc)$/i;

export const isModel = (path: string): boolean => MODEL_EXTENSION.test(path);
export const isModelica = (path: string): boolean => /\.mo$/i.test(path);
export const isTable = (path: string): boolean => /\.(csv|tsv)$/i.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);
