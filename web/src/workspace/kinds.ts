export const isModel = (path: string): boolean => /\.(mo|jl|ngpc)$/i.test(path);
export const isTable = (path: string): boolean => /\.(csv|tsv)$/i.test(path);
