export type * from "./animation-types.ts";
export type * from "./derivation-types.ts";
export type * from "./editor-types.ts";
export { loadEngine } from "./engine.ts";
export type * from "./explanation-types.ts";
export type * from "./linear-types.ts";
export type * from "./live-types.ts";
export { MemoryFileSystem } from "./memory-file-system.ts";
export * from "./types.ts";
