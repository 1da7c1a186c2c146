import type { Editor } from "../../../wasm-bindings/api/editor-types.ts";
import { sideEngine } from "./engine.ts";

const assistant = sideEngine(20_000);

/** Puts one of the editor's questions to the engine. */
export async function ask<Question extends keyof Editor>(
  question: Question,
  ...args: Parameters<Editor[Question]>
): Promise<ReturnType<Editor[Question]>> {
  return (await assistant("ask", question, args)) as ReturnType<Editor[Question]>;
}
