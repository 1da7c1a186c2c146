import type { Editor } from "./editor-types.ts";

export function openEditor(send: <Result>(call: string, fields: object) => Result): Editor {
  const ask = <Result>(question: string, fields: object): Result => send("editor", { question, ...fields });
  return {
    complete: (at) => ask("complete", at),
    hover: (at) => ask("hover", at),
    definition: (at) => ask("definition", at),
    references: (at) => ask("references", at),
    rename: (at, newName) => ask("rename", { ...at, newName }),
    outline: (file) => ask("outline", { file }),
    folds: (file) => ask("folds", { file }),
    format: (file) => ask("format", { file }),
    asModia: (file) => ask("asModia", { file }),
    asModelicaClasses: (file) => ask("asModelicaClasses", { file }),
    asModelica: (model) => send("dump", { stage: "flat", model }),
    source: (file) => ask("source", { file }),
    setParameters: (className, parameters) => ask("setParameters", { className, parameters }),
    classes: (className) => ask("classes", { className }),
    search: (query) => ask("search", { query }),
    describe: (className, component) => ask("describe", { className, component }),
    icon: (className) => ask("icon", { className }),
    diagram: (className, options) => ask("diagram", { className, ...options }),
    diagramSvg: (className, options) => ask("diagramSvg", { className, ...options }),
    animation: (className, options) => send("animate", { subject: { className, ...options } }),
    pictures: (className, options, values) => send("animate", { subject: { className, ...options }, values }),
    edit: (className, gesture) => ask("edit", { className, gesture }),
  };
}
