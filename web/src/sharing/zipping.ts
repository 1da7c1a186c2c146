import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { download } from "../ui/download.ts";
import { notifyError, notifyWhile } from "../ui/Notices.tsx";

export async function downloadZip(workspace: Workspace): Promise<void> {
  const name = `${workspace.name}.zip`;
  const worker = new Worker(new URL("./pack.ts", import.meta.url), { type: "module" });
  const zip = new Promise<Blob>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message = "check the connection and try again" }) =>
      reject(new Error(`${name} could not be made: ${message}.`));
    worker.postMessage(workspace);
  });
  await notifyWhile(`Packing ${name}…`, zip).then((blob) => download(name, blob), notifyError);
  worker.terminate();
}
