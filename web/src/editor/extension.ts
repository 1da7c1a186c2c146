import { MODEL_EXTENSION } from "../../../wasm-bindings/workspace/kinds.ts";

/** The name that a file should have for this text, if the text is in another language than its name says. */
export function pathFor(path: string, text: string): string | undefined {
  const macro = /^[ \t]*@(model|engeemodel)\s+\S+\s+begin\b/m.exec(text)?.[1];
  const isModelica = /^[ \t]*end[ \t]+\w+[ \t]*;/m.test(text);
  if (Boolean(macro) === isModelica) return undefined;
  const wanted = path.replace(MODEL_EXTENSION, macro ? (macro === "model" ? ".jl" : ".ngpc") : ".mo");
  return wanted === path ? undefined : wanted;
}
