import type { Editor } from "../../../wasm-bindings/api/editor-types.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { EngineClient } from "../engine/client.ts";
import { callerOf } from "./engine.ts";

const assistant = new EngineClient();
const PATIENCE_MS = 20_000;

/** Puts one of the editor's questions to the engine, about other texts than the workspace's if `files` are given. */
export async function askAbout<Question extends keyof Editor>(
  files: WorkspaceFile[] | undefined,
  question: Question,
  ...args: Parameters<Editor[Question]>
): Promise<ReturnType<Editor[Question]>> {
  return (await callerOf(assistant, PATIENCE_MS, files)("ask", question, args)) as ReturnType<Editor[Question]>;
}

/** A file of the workspace or of a library, by the name that a model gives it. */
export function readResource(name: string, model: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return callerOf(assistant, PATIENCE_MS)("resource", name, model);
}

export function ask<Question extends keyof Editor>(
  question: Question,
  ...args: Parameters<Editor[Question]>
): Promise<ReturnType<Editor[Question]>> {
  return askAbout(undefined, question, ...args);
}
