import { bytesOfFile } from "../../../wasm-bindings/workspace/bytes.ts";
import { readResource } from "../assistant/ask.ts";
import { files } from "../workspace/state.ts";

function decoded(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

/** Of the workspace's files, the one at this address as seen from `folder`, or else one whose path ends in it. */
function ownFile(address: string, folder: string): Uint8Array | undefined {
  const [, owner = "", rest = address] = /^modelica:\/\/\/?([^/]+)\/(.*)$/i.exec(address) ?? [];
  const path = decoded(rest).replace(/^(\.\.?\/)+/, "");
  const endings = [`/${folder}${path}`, `/${owner.replaceAll(".", "/")}/${path}`, `/${path}`];
  const [file] = endings.flatMap((ending) => files.peek().filter((each) => `/${each.path}`.endsWith(ending)));
  return file && bytesOfFile(file);
}

/** A picture of the workspace, or of a library if a `modelica://` address names one. */
export async function findPicture(address: string, folder = ""): Promise<Uint8Array | undefined> {
  const owner = /^modelica:\/\/\/?([^/]+)\//i.exec(address)?.[1];
  return (owner && (await readResource(address, owner).catch(() => undefined))) || ownFile(address, folder);
}
