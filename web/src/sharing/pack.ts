// A worker that zips a workspace, since a large package takes seconds.
import { writeArchive } from "../../../wasm-bindings/workspace/archive.ts";
import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";

self.onmessage = ({ data }: MessageEvent<Workspace>): void => {
  self.postMessage(new Blob([writeArchive(data)], { type: "application/zip" }));
};
